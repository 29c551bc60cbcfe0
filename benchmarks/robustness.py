"""Accuracy away from home, under contrast, with a flipped lexicon, and with corrections.

python benchmarks/robustness.py [MODEL] [--adapted LEXICON...]    From the repository's root.
"""

import argparse
import glob
import random
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean

import ray_absa
from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.metrics import judge_given, polarity_metrics
from ray_absa.inference.loading import Setup
from ray_absa.storage.paths import expand
from ray_absa.training.corpus import gather
from ray_absa.training.spec import OnePassSpec

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("model", nargs="?")
parser.add_argument("--adapted", nargs="*", default=[], help="lexicons adapted to electronics")
options = parser.parse_args()

MODEL = options.model
OPPOSITE = {"positive": "negative", "negative": "positive"}
# Joining words that are rare in the training text.
DISTRACTIONS = ("{other}, whereas {own}", "{own}, yet {other}", "Even if {other}, {own}")
OTHERS = {
    "positive": ("the wallpaper deserves praise", "I adored the packaging", "parking is a breeze"),
    "negative": ("the wallpaper deserves scorn", "I loathed the packaging", "parking is a pain"),
}
# None of these words or patterns was used to develop corrections. The known ones are turned round.
CORRECTED = {
    "positive": ("bussin", "zorplish", "wicked", "filthy", "deadly", "off the chain", "nasty"),
    "negative": ("cheugy", "janky", "glorpy", "special", "cute", "a hot mess", "interesting"),
}
TERMS = ("keyboard", "risotto", "battery", "waitress", "camera")
PLAIN = ("I found the {t} {w}.", "Their {t} looked {w} to me.", "Honestly, the {t} is just {w}!")
NEGATED = ("The {t} wasn't {w}.", "I would not call the {t} {w}.", "The {t} is never {w}.")
MIXED = ("While the price is {o}, the {t} is {w}.", "The {t} seems {w}, yet the price is {o}.")

analyzer = ray_absa.load(MODEL)


def accuracy(examples, judge=analyzer):
    metrics = polarity_metrics(judge_given(judge, examples))
    return f"{metrics['accuracy']:.1%} of {metrics['count']:,}"


def distracted(example, draw):
    (term,) = example.terms
    own = example.text[: max(term.end, len(example.text.rstrip(".! ")))]
    other = draw.choice(OTHERS[OPPOSITE[term.polarity]])
    text = draw.choice(DISTRACTIONS).format(own=own, other=other)
    shift = text.index(own)
    moved = replace(term, start=term.start + shift, end=term.end + shift)
    return replace(example, text=text + ".", terms=(moved,))


files = sorted(glob.glob(expand("$RAY_ABSA_DATA/hu_liu/*/[!R]*.txt")))
products = [example for path in files for example in read_labelled(path).examples]
print(f"Hu and Liu's products: {accuracy(products)}")
polar = [(v.opinion.probabilities, v.gold) for v in judge_given(analyzer, products) if v.opinion]
print(f"  two-way, as they have no neutral: {fmean(p[g] > p[OPPOSITE[g]] for p, g in polar):.1%}")

dev = gather(OnePassSpec(data=["semeval14-restaurants", "semeval14-laptops"], dev_share=0.08)).dev
single = [
    replace(example, categories=())
    for example in dev["semeval14-restaurants"] + dev["semeval14-laptops"]
    if len(example.terms) == 1 and example.terms[0].polarity in OPPOSITE
]
draw = random.Random(1)
contrasted = [distracted(example, draw) for example in single for _ in range(3)]
print(f"Dev, one polar term: {accuracy(single)}; beside its opposite: {accuracy(contrasted)}")

lexicon = Setup.of(MODEL).lexicon
flipped = analyzer.using(lexicon.changed({key: -v for key, v in lexicon.means().items()}), None)
for name in ("semeval14-restaurants", "semeval14-laptops"):
    terms = [replace(example, categories=()) for example in read_labelled(name).examples]
    print(f"{name} terms: {accuracy(terms)}; lexicon flipped: {accuracy(terms, flipped)}")

laptops = {
    name: read_labelled(name).examples for name in ("semeval14-laptops", "semeval15-laptops")
}
for path in (None, *options.adapted):
    judge = ray_absa.load(MODEL, lexicon=path)
    figures = (f"{name} {accuracy(examples, judge)}" for name, examples in laptops.items())
    print(
        f"{path or 'Its own lexicon'}: {'; '.join(figures)}; products {accuracy(products, judge)}"
    )

with tempfile.TemporaryDirectory() as folder:
    rows = (f"{word},{polarity}\n" for polarity, words in CORRECTED.items() for word in words)
    (overrides := Path(folder, "overrides.csv")).write_text("word,polarity\n" + "".join(rows))
    corrected = ray_absa.load(MODEL, overrides=overrides)
for name, patterns in (("plain", PLAIN), ("negated", NEGATED), ("mixed", MIXED)):
    followed = []
    for polarity, words in CORRECTED.items():
        other = "outrageous" if polarity == "positive" else "fair"
        expected = [OPPOSITE[polarity] if name == "negated" else polarity]
        if name == "mixed":
            expected.append(OPPOSITE[polarity])
        for pattern, term, word in product(patterns, TERMS, words):
            asked = [term, "price"][: len(expected)]
            (result,) = corrected.analyze([pattern.format(t=term, w=word, o=other)], [asked])
            followed.append([opinion.polarity for opinion in result.opinions] == expected)
    print(f"Corrections followed in {name} sentences: {fmean(followed):.1%} of {len(followed)}")
