# The gold lexicon, with a share of its entries made wrong (Figure 12).
#   ray-absa experiment jobs/papers/atlx-lexicon-noise.yaml -o out/atlx-lexicon-noise
architecture: atlx
form: published
data: [semeval15-laptops]
vectors: glove-840b
lexicon: $RAY_ABSA_DATA/lexicons/bao/lexicon_table_dalx_15_gold_v2.csv
folds: 6
baseline: lexicon_noise=0.0
grid:
  lexicon_noise: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
