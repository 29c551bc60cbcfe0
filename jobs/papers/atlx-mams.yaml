# Both forms on MAMS, where each sentence has aspects of different polarity.
#   ray-absa experiment jobs/papers/atlx-mams.yaml -o out/atlx-mams
architecture: atlx
data: [mams-categories]
vectors: glove-840b
lexicon: merged
folds: 6
baseline: published
runs:
  published: {form: published}
  aspect-aware:
