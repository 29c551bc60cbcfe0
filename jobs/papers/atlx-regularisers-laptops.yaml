# The attention regularisers, with the weights of the authors' code, and the attention's spread.
#   ray-absa experiment jobs/papers/atlx-regularisers-laptops.yaml -o out/atlx-regularisers-laptops
architecture: atlx
form: published
data: [semeval15-laptops]
vectors: glove-840b
lexicon: merged
folds: 6
baseline: at-lstm
runs:
  at-lstm: {architecture: at-lstm}
  atlx:
  at-lstm + std: {architecture: at-lstm, regulariser: std, regulariser_weight: 1.0e-3}
  at-lstm + negative entropy: {architecture: at-lstm, regulariser: negative-entropy, regulariser_weight: 0.025}
  at-lstm + positive entropy: {architecture: at-lstm, regulariser: positive-entropy, regulariser_weight: 0.025}
  atlx + std: {regulariser: std, regulariser_weight: 1.0e-4}
  atlx + negative entropy: {regulariser: negative-entropy, regulariser_weight: 1.0e-3}
