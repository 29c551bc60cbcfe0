# LCA-BERT without each of its parts, and on an encoder adapted to electronics reviews.
#   ray-absa experiment jobs/papers/lca-ablations.yaml -o out/lca-ablations
architecture: lca-bert
data: [semeval14-laptops-seg]
encoder: &encoder sentence-transformers/all-MiniLM-L6-v2
learning_rate: 1.0e-4
local_radius: 5
local_context_weight: 0.3
seeds: [1]
prepare:
  adapted:
    architecture: masked-language-model
    encoder: *encoder
    batch_tokens: 4096
    learning_rate: 2.0e-4
    unlabelled:
      - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, sentences: 8000}
      - {path: $RAY_ABSA_DATA/reviews/amazon_tablets.jsonl.gz, sentences: 100000}
runs:
  whole:
  no LCE: {lce: false}
  no LCP: {lcp: false}
  no CDM: {cdm: false}
  no SPC: {spc: false}
  domain-adapted: {encoder: adapted}
