# ATLX with each aspect lexicon (Table 11). Bring electronics reviews.
#   ray-absa experiment jobs/papers/atlx-aspect-lexicons.yaml -o out/atlx-aspect-lexicons
architecture: atlx
form: published
data: [semeval15-laptops]
vectors: glove-840b
lexicon: merged
folds: 6
prepare:
  add:
    method: add
    lexicon: merged
    reviews: &electronics
      - $RAY_ABSA_DATA/reviews/amazon_*.jsonl.gz
      - $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz
  mean: {method: mean, lexicon: merged, reviews: *electronics}
  concatenate: {method: concatenate, lexicon: merged, reviews: *electronics}
baseline: generic
runs:
  generic:
  add: {lexicon: add}
  mean: {lexicon: mean}
  concatenate: {lexicon: concatenate}
