# A restaurant model from permissively licensed parts alone: MAMS and MiniLM (Apache-2.0), VADER (MIT).
#   ray-absa data download mams-terms mams-categories
#   ray-absa train jobs/permissive.yaml -o my-model
encoder: sentence-transformers/all-MiniLM-L6-v2
data:
  - mams-terms
  - {source: mams-categories, rename: {staff: service, place: ambience, menu: food}}
epochs: 4
