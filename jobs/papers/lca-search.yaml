# A search over the loss weight and the radius, on dev folds.
#   ray-absa tune jobs/papers/lca-search.yaml -o out/lca-search
architecture: lca-lstm
data: [semeval14-laptops-seg]
vectors: glove-840b
folds: 3
trials: 20
search:
  local_context_weight: {low: 0.0, high: 0.9}
  local_radius: {low: 1, high: 7}
