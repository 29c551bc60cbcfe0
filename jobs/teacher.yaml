# A large one-pass model, for those who have a GPU and want the last points of accuracy.
#   ray-absa train jobs/teacher.yaml -o my-teacher
# Score with it, or name it as the `teacher` of a distill spec.
data:
  - semeval14-restaurants
  - semeval14-laptops
  - semeval16-laptops
  - {source: mams-terms, finds_terms: false}
  - source: mams-categories
    finds_categories: false
    rename: {staff: service}
    categories: [food, service, ambience, price]
encoder: FacebookAI/roberta-large
head_width: 256
epochs: 5
batch_tokens: 1536
learning_rate: 2.0e-5
head_learning_rate: 3.0e-4
warmup: 0.1
hide_opinion_words: 0.02
int8: false
