"""Described categories: with examples, with a few labels, beside bart-large-mnli, and their cost.

python benchmarks/categories.py [PART...]    From the repository's root. By default every part.
"""

import csv
import gzip
import json
import random
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import fmean, median

from common import long_reviews, timed

import ray_absa
from ray_absa.datasets.held_out import HeldOut
from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.finding import f1, finding_metrics
from ray_absa.inference.categories import builtin_categories, builtin_domains
from ray_absa.storage.paths import expand
from ray_absa.text.markup import without_markup
from ray_absa.training.unlabelled import is_held_back

TRAIN, TEST = (read_labelled("sentihood", split).examples for split in ("train", "test"))
DESCRIBED = dict(TEST[0].descriptions)
BART_TEXTS = 150
SUBRATED_REVIEWS = 3000
# The categories that reviewers rate themselves, and the names of those ratings.
SUBRATINGS = {
    "airline": {
        "seat": "seat_comfort",
        "staff": "cabin_staff",
        "food": "food_beverages",
        "entertainment": "entertainment",
        "price": "value_for_money",
    },
    "hotel": {name: name for name in ("rooms", "cleanliness", "location", "service")}
    | {"price": "value"},
}

analyzer = ray_absa.load(threads=1, device="cpu")


def category_f1(judge, examples=TEST):
    return 100 * finding_metrics([(judge, examples)])["category_detection_f1"]


def examples():
    def with_examples(count, seed):
        texts = [e for e in random.Random(seed).sample(TRAIN, len(TRAIN)) if e.categories]
        return {
            name: {
                "description": description,
                "examples": [e.text for e in texts if name in {c.name for c in e.categories}][
                    :count
                ],
            }
            for name, description in DESCRIBED.items()
        }

    for count in (0, 3, 8, 32):
        lists = [with_examples(count, seed) for seed in range(3 if count else 1)]
        mean = fmean(category_f1(analyzer.with_categories(each)) for each in lists)
        print(f"SentiHood, {count} examples a category: F1 {mean:.1f}", flush=True)


def labels():
    rows = [(e.text, c.name, c.polarity) for e in TRAIN for c in e.categories]
    texts = list(dict.fromkeys(text for text, _, _ in rows))
    order = {text: n for n, text in enumerate(random.Random(1).sample(texts, len(texts)))}
    rows.sort(key=lambda row: order[row[0]])
    for count in (40, 400):
        with tempfile.TemporaryDirectory() as folder:
            path, output = Path(folder, "labels.csv"), f"{folder}/model"
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([("text", "category", "polarity"), *rows[:count]])
            ray_absa.run({"data": [str(path)], "categories": DESCRIBED, "output": output})
            trained = ray_absa.load(output)
            method = trained.config.provenance["cross_validation"]["method"]
            print(f"SentiHood, train on {count} rows: F1 {category_f1(trained):.1f}, by {method}")


def bart():
    import rivals  # torch is slow to import

    some = random.Random(1).sample(TEST, BART_TEXTS)
    texts = [example.text for example in some]
    names = {f"{name}: {words}": name for name, words in DESCRIBED.items()}
    classify, results = rivals.bart(list(names)), []
    seconds = timed(lambda: results.extend(classify(texts)))
    gold = {(n, label.name) for n, example in enumerate(some) for label in example.categories}
    scores = {
        (n, names[label]): score for n, each in enumerate(results) for label, score in each.items()
    }
    by_threshold = {
        t: 100 * f1(gold, {pair for pair, score in scores.items() if score > t / 100})
        for t in range(5, 100)
    }
    print(
        f"bart-large-mnli: F1 {by_threshold[50]:.1f}, and {max(by_threshold.values()):.1f} at its "
        f"best threshold; {len(texts) / seconds:.2f} texts/s"
    )
    ours = analyzer.with_categories(DESCRIBED)
    rate = len(texts) / timed(lambda: ours.analyze(texts))
    print(f"ray-absa, on the same texts: F1 {category_f1(ours, some):.1f}; {rate:,.0f} texts/s")


def subratings():
    seen = HeldOut()
    seen.add(e.text for e in read_labelled("data/model-labelled/real-reviews.standoff").examples)
    for domain, rated in SUBRATINGS.items():
        with gzip.open(expand(f"$RAY_ABSA_DATA/reviews-by-domain/en_{domain}s.jsonl.gz")) as file:
            rows = [row for row in map(json.loads, file) if row.get("subratings")]
        rows = [row for row in rows if is_held_back(without_markup(row["text"]))]
        random.Random(1).shuffle(rows)
        rows = list(islice((row for row in rows if row["text"] not in seen), SUBRATED_REVIEWS))
        results = analyzer.with_categories(domain).analyze([row["text"] for row in rows])
        agreed = []
        for row, result in zip(rows, results, strict=True):
            votes = Counter((o.aspect, o.polarity) for o in result.opinions if o.kind == "category")
            for name, key in rated.items():
                net, rating = (
                    votes[name, "positive"] - votes[name, "negative"],
                    row["subratings"].get(key),
                )
                if net and rating in (1, 2, 4, 5):
                    agreed.append((net > 0) == (rating > 3))
        print(
            f"{domain}: {fmean(agreed):.1%} of {len(agreed):,} verdicts agree with the sub-rating"
        )


def cost():
    every = {c.name: c for domain in builtin_domains() for c in builtin_categories(domain)}
    one, fifty = (analyzer.with_categories(list(every.values())[:count]) for count in (1, 50))
    reviews = long_reviews(150)
    times = [[timed(lambda a=a: a.analyze(reviews)) for a in (one, fifty)] for _ in range(6)]
    print(f"Fifty categories take {median(b / a for a, b in times[1:]) - 1:+.1%} time over one")


for part in (examples, labels, bart, subratings, cost):
    if part.__name__ in (sys.argv[1:] or [part.__name__]):
        part()
