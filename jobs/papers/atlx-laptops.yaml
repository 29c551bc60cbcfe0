# The baseline and ATLX on the SemEval15 laptop attributes (Table 7).
#   ray-absa experiment jobs/papers/atlx-laptops.yaml -o out/atlx-laptops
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
  aspect-aware: {form: aspect-aware}
