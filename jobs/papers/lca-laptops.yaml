# LCA-LSTM, LCA-MHSA and the plain LSTM.
#   ray-absa experiment jobs/papers/lca-laptops.yaml -o out/lca-laptops
data: [semeval14-laptops-seg]
vectors: glove-840b
local_radius: 5
local_context_weight: 0.4
seeds: [1, 2, 3]
baseline: lstm
runs:
  lstm: {architecture: lstm}
  lca-lstm: {architecture: lca-lstm}
  lca-mhsa: {architecture: lca-mhsa}
