"""What an adapted lexicon gains: on ratings, and on the laptop test set and gold lexicon.

python benchmarks/adaptation.py [MODEL] [--only ratings|electronics] [--reviews N]

The ratings part scores each file once. It then learns enforced entries from four fifths of the
reviews and applies them to the other fifth, five times over, so every review is tested unseen.
It leaves out the hints from word vectors, which `lexicon adapt` includes in its own test.
"""

import argparse
import copy
import tempfile
from pathlib import Path
from statistics import fmean

import numpy as np

import ray_absa
from ray_absa.adaptation.evaluation import evaluate_lexicon
from ray_absa.adaptation.evidence import Scored, candidates, gather
from ray_absa.adaptation.learning import enforcing, learn
from ray_absa.adaptation.ratings import Comparison, moods, net_verdict, scaled
from ray_absa.adaptation.self_seeded import adapt_self_seeded
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.adaptation.words import train_vectors
from ray_absa.datasets.catalog import public_path
from ray_absa.datasets.sets import read_labelled
from ray_absa.datasets.vectors import read_vectors
from ray_absa.inference.loading import Setup
from ray_absa.jobs.adapt_input import read_dump, sources_of, stored_sentences
from ray_absa.lexicon.enforcement import Enforcer
from ray_absa.lexicon.files import read_lexicon
from ray_absa.records import Analysis
from ray_absa.text.document import Document

RATED = ("en_games", "en_apps_banking", "en_musical_instruments")
ELECTRONICS = [
    "$RAY_ABSA_DATA/reviews/amazon_*.jsonl.gz",
    "$RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz",
]
FOLDS = 5

parser = argparse.ArgumentParser()
parser.add_argument("model", nargs="?")
parser.add_argument("--only", choices=["ratings", "electronics"])
parser.add_argument("--reviews", type=int, default=10_000, help="the most to score of a file")
parser.add_argument("--electronics-reviews", type=int, default=30_000, help="the most to score")
parser.add_argument("--vectors", help="a file that keeps the electronics vectors between runs")
options = parser.parse_args()


def cross_validated(name):
    path = f"$RAY_ABSA_DATA/reviews-by-domain/{name}.jsonl.gz"
    spec = AdaptSpec(reviews=[path], sample=options.reviews)
    with tempfile.TemporaryDirectory() as folder:
        sample = read_dump(sources_of(spec), spec, Path(folder, "sentences.jsonl"))
    _, texts, ratings = zip(*sample, strict=True)
    setup = Setup.of(options.model).for_dump(texts)
    results = setup.load(threads=1).analyze(texts)
    reviews = [Scored(text, result.opinions) for text, result in zip(texts, results, strict=True)]
    ratings, folds = scaled(ratings), np.arange(len(texts)) % FOLDS

    after = np.zeros(len(texts))
    for fold in range(FOLDS):
        seen = [reviews[n] for n in np.flatnonzero(folds != fold)]
        entries = learn(gather(seen, candidates(seen)), ratings[folds != fold], per_aspect=False)
        enforcer = Enforcer(enforcing(setup.lexicon, entries))
        for n in np.flatnonzero(folds == fold):
            result = Analysis(copy.deepcopy(reviews[n].opinions))
            enforcer.apply(Document(texts[n]), result)
            after[n] = net_verdict(result.opinions)
    before = np.array([net_verdict(review.opinions) for review in reviews])
    return Comparison.of(before, after, moods(ratings))


def measure_ratings():
    gains = []
    for name in RATED:
        c = cross_validated(name)
        pairs = (
            (c.before, c.after),
            (c.before_shifted, c.after),
            (c.before_shifted, c.after_shifted),
        )
        gains.append([1 - after / before for before, after in pairs])
        print(
            f"{name} ({c.happy:,} happy, {c.unhappy:,} unhappy): {c.before:.2%} before, "
            f"{c.after:.2%} after (difference ± {c.margin:.2%}); with the best shift "
            f"{c.before_shifted:.2%} and {c.after_shifted:.2%}",
            flush=True,
        )
    plain, over_shift, both_shifted = map(fmean, zip(*gains, strict=True))
    print(
        f"Mean gain: {plain:+.1%}; over the best shift {over_shift:+.1%}; "
        f"with both shifted {both_shifted:+.1%}",
        flush=True,
    )


def laptop_accuracy(lexicon):
    examples = read_labelled("semeval14-laptops").examples
    terms = [[term for term in example.terms if term.polarity] for example in examples]
    spans = [[{"start": term.start, "end": term.end} for term in each] for each in terms]
    analyzer = ray_absa.load(options.model, lexicon=lexicon, threads=1)
    results = analyzer.analyze([example.text for example in examples], spans)
    return fmean(
        opinion.polarity == term.polarity
        for result, each in zip(results, terms, strict=True)
        for opinion, term in zip(result.opinions, each, strict=True)
    )


def measure_electronics():
    with tempfile.TemporaryDirectory() as folder:
        vectors_file = options.vectors or f"{folder}/vectors.txt"
        if not Path(vectors_file).exists():
            spec, sentences = AdaptSpec(reviews=ELECTRONICS), Path(folder, "sentences.jsonl")
            read_dump(sources_of(spec), spec, sentences)
            train_vectors(stored_sentences(sentences), spec).save_word2vec_format(vectors_file)
        vectors = read_vectors(vectors_file)
        changes = ray_absa.run(
            {
                "reviews": "$RAY_ABSA_DATA/reviews/amazon_cell_phones.jsonl.gz",
                "output": (output := f"{folder}/lexicon.csv"),
                "model": options.model,
                "categories": "laptop",
                "per_aspect": True,
                "vectors": vectors_file,
                "sample": options.electronics_reviews,
                "engine": "local",
            }
        )
        print(
            f"SemEval14 laptops: {laptop_accuracy(None):.1%} before, {laptop_accuracy(output):.1%} "
            f"after, with {len(changes.enforced)} enforced entries",
            flush=True,
        )
        print(*(entry.describe() for entry in changes.enforced), sep="\n")
    table = adapt_self_seeded(read_lexicon(public_path("bao-lexicons", "merged")), vectors)
    gold = read_lexicon(public_path("bao-lexicons", "gold"))
    for name, lexicon in (("hints", table), ("all entries", enforcing(table, changes.enforced))):
        accuracy = evaluate_lexicon(lexicon, gold)["all"]["ternary_accuracy"]
        print(f"Gold lexicon, from the authors' table, with {name}: {accuracy:.1%}")


if options.only != "electronics":
    measure_ratings()
if options.only != "ratings":
    measure_electronics()
