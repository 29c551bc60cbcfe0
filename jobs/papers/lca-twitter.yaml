# LCA-LSTM, LCA-MHSA and the plain LSTM.
#   ray-absa experiment jobs/papers/lca-twitter.yaml -o out/lca-twitter
data: [twitter]
vectors: glove-840b
local_radius: 5
local_context_weight: 0.6
seeds: [1, 2, 3]
baseline: lstm
runs:
  lstm: {architecture: lstm}
  lca-lstm: {architecture: lca-lstm}
  lca-mhsa: {architecture: lca-mhsa}
