# Adapt a lexicon to a dump, score the dump with it, and draw the report by product.
#   ray-absa submit jobs/pipeline.yaml --address URL
# The ratings are found by their column's name. Give `categories` to both steps, or to neither.
# Submitted again after a break, it keeps the lexicon and resumes the scoring.
steps:
  - reviews: &dump s3://shop/reviews/
    per_aspect: true
    output: &lexicon s3://shop/lexicon.csv
  - inputs: *dump
    lexicon: *lexicon
    keep: [product]
    output: &scored s3://shop/scored
  - job: report
    output: *scored
    group_by: product
