"""Models' figures on the public test sets, side by side.

python benchmarks/accuracy.py [MODEL...]    By default the bundled model.
"""

import sys
from functools import cache
from statistics import fmean

import ray_absa
from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.metrics import evaluate

DMASTE = ("dmaste-electronics", "dmaste-fashion", "dmaste-beauty", "dmaste-home")
UNSEEN = ("dmaste-grocery", "dmaste-office")
MEMD = ("memd-restaurant", "memd-laptop", "memd-hotel", "memd-clothing")
ROWS = [
    ("Polar terms, DMASTE's four trained domains", "polar_term_f1", DMASTE),
    ("Polar terms, grocery and office", "polar_term_f1", UNSEEN),
    ("Polar terms, MEMD's four", "polar_term_f1", MEMD),
    ("Triplets, DMASTE's four trained domains", "triplet_f1", DMASTE),
    ("Triplets, grocery and office", "triplet_f1", UNSEEN),
    ("Triplets, MEMD's four", "triplet_f1", MEMD),
    ("Exact triplets, ASTE-V2 14res", "exact_triplet_f1", ["aste-14res"]),
    ("Exact triplets, ASTE-V2 14lap", "exact_triplet_f1", ["aste-14lap"]),
    ("Term accuracy, SemEval14 restaurants", "term_accuracy", ["semeval14-restaurants"]),
    ("Term accuracy, SemEval14 laptops", "term_accuracy", ["semeval14-laptops"]),
    ("Term accuracy, MAMS", "term_accuracy", ["mams-terms"]),
    ("Exact terms, SemEval14 restaurants", "span_f1", ["semeval14-restaurants"]),
    ("Exact terms, SemEval14 laptops", "span_f1", ["semeval14-laptops"]),
    ("Category accuracy, SemEval14", "category_accuracy", ["semeval14-restaurants"]),
    ("Category accuracy, SemEval15 laptops", "category_accuracy", ["semeval15-laptops"]),
    ("Category and polarity, FABSA", "category_polarity_f1", ["fabsa"]),
    ("Unseen categories, SentiHood", "category_detection_f1", ["sentihood"]),
    ("Unseen categories, Steam", "category_detection_f1", ["steam-aspects"]),
]


@cache
def figures(model, name):
    return evaluate(ray_absa.load(model), read_labelled(name).examples)


models = sys.argv[1:] or ["bundled"]
print("| Test | " + " | ".join(models) + " |\n" + "| --- " * (1 + len(models)) + "|")
for title, measure, names in ROWS:
    means = (fmean(figures(model, name).get(measure, 0) for name in names) for model in models)
    print(f"| {title} | " + " | ".join(f"{100 * mean:.1f}" for mean in means) + " |", flush=True)
