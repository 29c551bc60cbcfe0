# More and more of the lexicon words that occur in the corpus (Figure 3).
#   ray-absa experiment jobs/papers/atlx-lexicon-size.yaml -o out/atlx-lexicon-size
architecture: atlx
form: published
data: [semeval14-restaurants]
vectors: glove-840b
lexicon: merged
folds: 6
baseline: lexicon_size=0
grid:
  lexicon_size: [0, 200, 400, 600, 800, 1000, 1200]
