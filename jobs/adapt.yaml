# Fit the bundled lexicon to a dump, and to each category. A column of ratings is found by its name.
#   ray-absa run jobs/adapt.yaml --set reviews=my-reviews.csv
reviews: reviews.csv
output: out/lexicon.csv
per_aspect: true
