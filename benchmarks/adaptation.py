"""What an adapted lexicon gains: on ratings, and on the laptop test set and gold lexicon.

python benchmarks/adaptation.py [MODEL] [--only ratings|electronics] [--reviews N]

The ratings part learns a lexicon from four fifths of a file's reviews and scores the other fifth
with it, five times over, so every review's rating is unseen.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

import numpy as np

import ray_absa
from ray_absa.adaptation.changes import Changes
from ray_absa.adaptation.evaluation import evaluate_lexicon
from ray_absa.adaptation.evidence import Scored
from ray_absa.adaptation.ratings import Comparison, moods, net_verdict, scaled
from ray_absa.adaptation.self_seeded import adapt_self_seeded
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.adaptation.usage import with_usage
from ray_absa.adaptation.words import train_vectors
from ray_absa.datasets.catalog import public_path
from ray_absa.datasets.sets import read_labelled
from ray_absa.inference.loading import Setup
from ray_absa.jobs.adapt_input import read_dump, sources_of, stored_sentences
from ray_absa.lexicon.files import read_lexicon

RATED = ("en_games", "en_apps_banking", "en_musical_instruments")
ELECTRONICS = [
    "$RAY_ABSA_DATA/reviews/amazon_*.jsonl.gz",
    "$RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz",
]
PHONES = "$RAY_ABSA_DATA/reviews/amazon_cell_phones.jsonl.gz"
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
        sample = read_dump(sources_of(spec), spec, sentences := Path(folder, "sentences.jsonl"))
        vectors = train_vectors(stored_sentences(sentences), spec)
    _, texts, ratings = zip(*sample, strict=True)
    setup = Setup.of(options.model).for_dump(texts)
    suggested = Changes(setup.lexicon, adapt_self_seeded(setup.lexicon, vectors))
    analyzer = setup.load(threads=1)
    reviews = [Scored(t, r.opinions) for t, r in zip(texts, analyzer.analyze(texts), strict=True)]
    ratings, folds = scaled(ratings), np.arange(len(texts)) % FOLDS

    after = np.zeros(len(texts))
    for fold in range(FOLDS):
        seen = [reviews[n] for n in np.flatnonzero(folds != fold)]
        lexicon = with_usage(suggested, seen, ratings[folds != fold], spec).after
        results = analyzer.using(lexicon, None).analyze(texts[fold::FOLDS])
        after[fold::FOLDS] = [net_verdict(result.opinions) for result in results]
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

        def adapted(name, **settings):
            settings |= {"reviews": PHONES, "output": f"{folder}/{name}", "model": options.model}
            settings |= {"categories": "laptop", "per_aspect": True, "vectors": vectors_file}
            return ray_absa.run(
                settings | {"sample": options.electronics_reviews, "engine": "local"}
            )

        enforced = adapted("own.csv").enforced
        before, after = map(laptop_accuracy, (None, f"{folder}/own.csv"))
        print(f"SemEval14 laptops: {before:.1%} before, {after:.1%} after")
        print(*(entry.describe() for entry in enforced), sep="\n", flush=True)
        lexicon = adapted("table.csv", lexicon=str(public_path("bao-lexicons", "merged"))).after
    figures = evaluate_lexicon(lexicon, read_lexicon(public_path("bao-lexicons", "gold")))
    print(f"Gold lexicon, from the authors' table: {figures['all']['ternary_accuracy']:.1%}")


if options.only != "electronics":
    measure_ratings()
if options.only != "ratings":
    measure_electronics()
