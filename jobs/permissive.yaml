# A model from permissively licensed parts alone: DMASTE (MIT), MAMS (Apache-2.0), this project's
# model-labelled reviews (MIT), MiniLM (Apache-2.0) and VADER (MIT). About 15 minutes on one core.
#   ray-absa data download mams-terms mams-categories dmaste-electronics dmaste-fashion dmaste-beauty dmaste-home
#   ray-absa train jobs/permissive.yaml -o my-model
data:
  - dmaste-electronics
  - dmaste-fashion
  - dmaste-beauty
  - dmaste-home
  - mams-terms
  - source: mams-categories
    rename: {staff: service, place: ambience, menu: food}
    selects: false
  - {source: data/model-labelled/apps-and-services.absa, selects: false}
  - {source: data/model-labelled/goods-and-games.absa, selects: false}
  - {source: data/model-labelled/harder-kinds.absa, selects: false}
  - {source: data/model-labelled/long-apps-and-services.absa, selects: false}
  - {source: data/model-labelled/long-travel-and-work.absa, selects: false}
  - {source: data/model-labelled/other-subjects.absa, selects: false}
  - {source: data/model-labelled/travel-and-work.absa, selects: false}
repeats: {mams-terms: 0.5, mams-categories: 0.3}
encoder: sentence-transformers/all-MiniLM-L6-v2
topic_encoder: sentence-transformers/all-MiniLM-L6-v2
layers: 4
frozen_layers: 0
categories: built-in
epochs: 4
batch_tokens: 1024
learning_rate: 2.5e-4
hide_opinion_words: 0.04
