# A fast model for your own domain, from your labels and raw reviews. A CPU will do.
#   ray-absa distill jobs/distill.yaml -o my-model
data: [labels.csv]
teacher: {encoder: FacebookAI/roberta-base, epochs: 4, learning_rate: 5.0e-5}
unlabelled:
  - {path: reviews.csv, sentences: 30000}
variations: 5000
contrasts: 3000
student: {encoder: bundled, epochs: 2, batch_tokens: 1024}
