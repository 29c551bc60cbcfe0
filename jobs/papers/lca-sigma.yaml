# The weight of the local-context loss.
#   ray-absa experiment jobs/papers/lca-sigma.yaml -o out/lca-sigma
architecture: lca-mhsa
vectors: glove-840b
seeds: [1]
runs:
  laptops: {data: [semeval14-laptops-seg], local_radius: 5}
  restaurants: {data: [semeval14-restaurants-seg], local_radius: 3}
  twitter: {data: [twitter], local_radius: 5}
grid:
  local_context_weight: [0.0, 0.2, 0.4, 0.6, 0.8]
