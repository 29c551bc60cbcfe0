# LCA-LSTM, LCA-MHSA and the plain LSTM.
#   ray-absa experiment jobs/papers/lca-restaurants.yaml -o out/lca-restaurants
data: [semeval14-restaurants-seg]
vectors: glove-840b
local_radius: 3
local_context_weight: 0.2
seeds: [1, 2, 3]
baseline: lstm
runs:
  lstm: {architecture: lstm}
  lca-lstm: {architecture: lca-lstm}
  lca-mhsa: {architecture: lca-mhsa}
