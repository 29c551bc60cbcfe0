# The baseline, ATLX and its four variants (Table 6), and the form that uses the aspect.
#   ray-absa experiment jobs/papers/atlx-variants.yaml -o out/atlx-variants
architecture: atlx
form: published
data: [semeval14-restaurants]
vectors: glove-840b
lexicon: merged
folds: 6
baseline: at-lstm
runs:
  at-lstm: {architecture: at-lstm}
  atlx:
  variant 1: {variant: 1}
  variant 2: {variant: 2}
  variant 3: {variant: 3}
  variant 4: {variant: 4}
  aspect-aware: {form: aspect-aware}
