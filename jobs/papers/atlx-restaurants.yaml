# ATLX as published, on the SemEval14 restaurant categories.
#   ray-absa experiment jobs/papers/atlx-restaurants.yaml -o out/atlx-restaurants
architecture: atlx
form: published
data: [semeval14-restaurants]
vectors: glove-840b
lexicon: merged
folds: 6
