# A search over the entropy weight and the lexicon width, on dev folds.
#   ray-absa tune jobs/papers/atlx-search.yaml -o out/atlx-search
architecture: atlx
data: [semeval14-restaurants]
vectors: glove-840b
lexicon: merged
folds: 3
regulariser: negative-entropy
trials: 20
search:
  regulariser_weight: {low: 1.0e-4, high: 0.5, log: true}
  lexicon_width: {low: 1, high: 4}
