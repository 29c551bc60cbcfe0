"""Analyzer beside the yardstick, one thread each; then `predict` from cold, and corrections.

python benchmarks/speed.py [MODEL]    Also compares the bundled model with MODEL on whole reviews.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import COMMAND, long_reviews, restaurant_pairs, short_reviews, timed, yardstick

import ray_absa
from ray_absa.inference.folder import BUNDLED
from ray_absa.lexicon.files import read_lexicon

REPEATS = 5


def seconds(texts, aspects=None, **options):
    """A new Analyzer each time, so that it remembers no word from the last."""
    analyzer = ray_absa.load(threads=1, device="cpu", **options)
    return timed(lambda: analyzer.analyze(texts, aspects))


texts, spans = restaurant_pairs()
pairs, base = sum(map(len, spans)), yardstick()
print(f"Yardstick: {base:.1f} pairs/s, on {pairs} pairs in {len(texts)} sentences")
for name, aspects in (("spans given", spans), ("finding the aspects", None)):
    rate = pairs / median(seconds(texts, aspects) for _ in range(REPEATS))
    print(f"Analyzer, {name}: {rate:,.0f} pairs/s, {rate / base:.1f} times the yardstick")

predict = [*COMMAND, "predict", "The food is great but the service is awful."]
starts = [
    timed(lambda: subprocess.run(predict, check=True, capture_output=True)) for _ in range(REPEATS)
]
print(f"predict from a cold start: median {median(starts):.2f} s, slowest {max(starts):.2f} s")

with tempfile.TemporaryDirectory() as folder:
    lexicon, overrides = BUNDLED / "lexicon.csv", Path(folder, "overrides.csv")
    words = [(w, v) for (w, _), v in read_lexicon(lexicon).means().items() if w.isalpha()][::7]
    rows = (f"{word},{'negative' if value > 0 else 'positive'}\n" for word, value in words[:1000])
    overrides.write_text("word,polarity\n" + "".join(rows))
    reviews = long_reviews(150)
    both = [
        (seconds(reviews), seconds(reviews, lexicon=lexicon, overrides=overrides))
        for _ in range(REPEATS)
    ]
    plain, corrected = map(median, zip(*both, strict=True))
    print(f"Whole Yelp reviews: {len(reviews) / plain:.0f} a second")
    print(f"With a lexicon and 1,000 corrections: {corrected / plain - 1:+.1%} time")

for other in sys.argv[1:]:
    for name, reviews in (("long", long_reviews(150)), ("short", short_reviews(2000))):
        ratios = [seconds(reviews, model=other) / seconds(reviews) for _ in range(REPEATS)]
        print(f"On {name} reviews, it has {median(ratios):.2f} of the rate of {other}")
