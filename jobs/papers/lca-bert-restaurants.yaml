# LCA-BERT and its baselines.
#   ray-absa experiment jobs/papers/lca-bert-restaurants.yaml -o out/lca-bert-restaurants
data: [semeval14-restaurants-seg]
encoder: google-bert/bert-base-uncased
local_radius: 3
local_context_weight: 0.5
seeds: [1]
runs:
  lca-bert: {architecture: lca-bert}
  bert-spc: {architecture: bert-spc}
  lcf-bert: {architecture: lcf-bert}
