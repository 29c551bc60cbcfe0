# Fit the bundled lexicon to a domain, and to each category. It needs a million words or so.
#   ray-absa run jobs/adapt.yaml --set reviews=my-reviews.csv
reviews: reviews.csv
output: out/lexicon.csv
per_aspect: true
