# How many of the lexicon's columns ATLX reads (Table 8).
#   ray-absa experiment jobs/papers/atlx-lexicon-width.yaml -o out/atlx-lexicon-width
architecture: atlx
form: published
data: [semeval14-restaurants]
vectors: glove-840b
lexicon: merged
folds: 6
baseline: lexicon_width=3
grid:
  lexicon_width: [1, 2, 3, 4]
