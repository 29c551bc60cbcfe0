# ATLX with no, the generic, each domain and the gold lexicon (Table 10). Bring electronics reviews.
#   ray-absa experiment jobs/papers/atlx-domain-lexicons.yaml -o out/atlx-domain-lexicons
architecture: atlx
form: published
data: [semeval15-laptops]
vectors: glove-840b
lexicon: merged
folds: 6
prepare:
  binary:
    method: binary
    lexicon: merged
    reviews: &electronics
      - $RAY_ABSA_DATA/reviews/amazon_*.jsonl.gz
      - $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz
  ternary: {method: ternary, lexicon: merged, reviews: *electronics}
  self-seeded: {method: self-seeded, lexicon: merged, reviews: *electronics}
baseline: generic
runs:
  none: {architecture: at-lstm}
  generic:
  binary: {lexicon: binary}
  ternary: {lexicon: ternary}
  self-seeded: {lexicon: self-seeded}
  gold: {lexicon: $RAY_ABSA_DATA/lexicons/bao/lexicon_table_dalx_15_gold_v2.csv}
