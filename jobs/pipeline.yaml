# Adapt a lexicon to a dump, score the dump with it, and draw the report by product.
#   ray-absa submit jobs/pipeline.yaml --address URL
# Submitted again after a break, it keeps the lexicon and resumes the scoring.
steps:
  - reviews: &dump s3://shop/reviews/
    output: &lexicon s3://shop/lexicon.csv
  - inputs: *dump
    lexicon: *lexicon
    keep: [product]
    output: &scored s3://shop/scored
  - job: report
    output: *scored
    group_by: product
