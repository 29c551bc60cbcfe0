# Fine-tune the bundled model on your own labels.
#   ray-absa run jobs/fine-tune.yaml --set data.0=my-labels.csv
data: [labels.csv]
output: out/model
epochs: 5
workers: 1  # more make the fit data-parallel; add gpus_per_worker for GPUs
