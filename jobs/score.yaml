# Score a dump. The keys are the options of `ray-absa score`.
#   ray-absa run jobs/score.yaml
#   ray-absa submit jobs/score.yaml --address URL --set inputs=s3://shop/reviews/ -o s3://shop/scored
inputs: examples/reviews.csv
output: out/scored
group_by: restaurant
date_column: date
