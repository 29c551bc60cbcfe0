# Rebuilds the bundled model:  ray-absa distill jobs/bundled.yaml -o my-model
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
    sample: 1200
    selects: false
  - {source: oats-hotels, categories: [general, service, food, price], sample: 1200, selects: false}
  - {source: oats-groceries, categories: [general, food, price], sample: 1200, selects: false}
  - {source: oats-courses, categories: [general, quality], sample: 600, selects: false}
hold_out: ["$RAY_ABSA_DATA/hu_liu/*/[!R]*.txt", tests/user_cases.jsonl]
dev_share: 0.08

teacher:
  encoder: FacebookAI/roberta-base
  frozen_layers: 3
  head_width: 256
  epochs: 3
  batch_tokens: 640
  learning_rate: 5.0e-5
  head_learning_rate: 5.0e-4
  hide_opinion_words: 0.03

unlabelled:
  - {path: $RAY_ABSA_DATA/reviews/yelp_restaurants.jsonl.gz, domain: restaurant, sentences: 22000, terms: "not stated; Yelp has its own dataset terms"}
  - {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 18000, terms: "not stated; Yelp has its own dataset terms"}
  - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, domain: laptop, sentences: 8000}
  - {path: $RAY_ABSA_DATA/reviews/amazon_tablets.jsonl.gz, domain: laptop, sentences: 18000}
  - {path: $RAY_ABSA_DATA/reviews/amazon_cell_phones.jsonl.gz, domain: laptop, sentences: 8000}
  - {path: $RAY_ABSA_DATA/reviews/amazon_electronics_blitzer.jsonl.gz, domain: laptop, sentences: 10000}
contrasts: 14000

student:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  dropout: 0
  epochs: 2
  batch_tokens: 1024
  learning_rate: 2.0e-4

polish:
  model_labelled: 26000
  contrasts: 3000
  fragments: 4000
  neutral_odds: 0.4
  changes: {epochs: 1, learning_rate: 8.0e-5, hide_opinion_words: 0.05}
