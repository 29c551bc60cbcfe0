# LCA-BERT on Laptop with other optimiser settings than the paper's. Choose among them on dev.
#   ray-absa experiment jobs/papers/lca-bert-settings.yaml -o out/lca-bert-settings
architecture: lca-bert
data: [semeval14-laptops-seg]
encoder: google-bert/bert-base-uncased
local_radius: 5
local_context_weight: 0.3
seeds: [1]
runs:
  paper:
  no dropout: {dropout: 0}
  no SPC: {spc: false}
  decay: {warmup: 0.1, learning_rate: 3.0e-5}
  faster decay: {warmup: 0.1, learning_rate: 5.0e-5}
  longer decay: {warmup: 0.1, epochs: 8}
