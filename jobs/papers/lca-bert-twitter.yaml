# LCA-BERT and its baselines.
#   ray-absa experiment jobs/papers/lca-bert-twitter.yaml -o out/lca-bert-twitter
data: [twitter]
encoder: google-bert/bert-base-uncased
local_radius: 5
local_context_weight: 0.5
seeds: [1]
runs:
  lca-bert: {architecture: lca-bert}
  bert-spc: {architecture: bert-spc}
  lcf-bert: {architecture: lcf-bert}
