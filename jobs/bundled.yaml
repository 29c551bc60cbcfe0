# Rebuilds the bundled model, on a GPU:  ray-absa distill jobs/bundled.yaml -o my-model
data:
  - semeval14-restaurants
  - semeval14-laptops
  - semeval15-laptops
  # MAMS marks terms and categories by other rules than SemEval, so it teaches polarity alone.
  - {source: mams-terms, finds_terms: false}
  - source: mams-categories
    finds_categories: false
    rename: {staff: service}
    categories: [food, service, ambience, price]
    selects: false
  - {source: oats-hotels, categories: [general, service, food, price], sample: 2500, selects: false}
  - {source: oats-groceries, categories: [general, food, price], sample: 2500, selects: false}
  - {source: oats-courses, categories: [general, quality], sample: 1200, selects: false}
hold_out: ["$RAY_ABSA_DATA/hu_liu/*/[!R]*.txt", tests/user_cases.jsonl]
dev_share: 0.08

pretraining: {batch_tokens: 16384, learning_rate: 5.0e-5}
teacher:
  encoder: FacebookAI/roberta-large
  head_width: 256
  epochs: 5
  batch_tokens: 1536
  learning_rate: 2.0e-5
  head_learning_rate: 3.0e-4
  warmup: 0.1
  hide_opinion_words: 0.02
  int8: false
teachers: 3

unlabelled:
  - {path: $RAY_ABSA_DATA/reviews/yelp_restaurants.jsonl.gz, domain: restaurant, sentences: 250000, terms: "not stated; Yelp has its own dataset terms"}
  - {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 230000, terms: "not stated; Yelp has its own dataset terms"}
  - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, domain: laptop, sentences: 10000}
  - {path: $RAY_ABSA_DATA/reviews/amazon_tablets.jsonl.gz, domain: laptop, sentences: 250000}
  - {path: $RAY_ABSA_DATA/reviews/amazon_cell_phones.jsonl.gz, domain: laptop, sentences: 70000}
  - {path: $RAY_ABSA_DATA/reviews/amazon_electronics_blitzer.jsonl.gz, domain: laptop, sentences: 30000}
variations: 300000
contrasts: 50000
fragments: 15000

student:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  layers: 4
  dropout: 0.05
  epochs: 6
  batch_tokens: 32768
  learning_rate: 5.0e-4
  head_learning_rate: 2.0e-3
  hide_opinion_words: 0.04
labelled_repeats: 1

polish:
  model_labelled: 900000
  labelled_repeats: 6
  contrasts: 50000
  fragments: 15000
  changes: {epochs: 4, learning_rate: 3.0e-4, head_learning_rate: 6.0e-4, dropout: 0.1}
