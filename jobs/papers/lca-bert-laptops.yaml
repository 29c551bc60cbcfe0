# LCA-BERT and its baselines.
#   ray-absa experiment jobs/papers/lca-bert-laptops.yaml -o out/lca-bert-laptops
data: [semeval14-laptops-seg]
encoder: google-bert/bert-base-uncased
local_radius: 5
local_context_weight: 0.3
seeds: [1]
runs:
  lca-bert: {architecture: lca-bert}
  bert-spc: {architecture: bert-spc}
  lcf-bert: {architecture: lcf-bert}
