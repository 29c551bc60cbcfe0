"""Print the figures of docs/languages.md, with the default settings.

python benchmarks/languages.py [PART...]    From the repository's root. By default every part.
"""

import random
import sys
import time
from statistics import fmean, median

import held_back

import ray_absa
from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.finding import finding_metrics
from ray_absa.evaluation.metrics import by_categories
from ray_absa.inference.folder import MULTILINGUAL
from ray_absa.lexicon.enforcement import SIGNS
from ray_absa.text.language import Guess, detect_language, language_name
from ray_absa.text.markup import without_markup

LANGUAGES = ("es", "fr", "de", "pt", "nl", "ru", "tr")
SEMEVAL = ("es", "fr", "nl", "ru", "tr")
REPEATS = 3
RATE_SENTENCES, DUMP_REVIEWS, MOST_OPENINGS = 1000, 10_000, 1500


def load(model=None):
    return ray_absa.load(model, threads=1, device="cpu")


analyzer = load()


def figures(name, judge=analyzer):
    groups = by_categories(judge, read_labelled(name).examples)
    return {measure: f"{100 * value:.1f}" for measure, value in finding_metrics(groups).items()}


def table(header, rows):
    for cells in (header, ["---"] * len(header)):
        print(f"| {' | '.join(cells)} |")
    for cells in rows:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def accuracy():
    def hotels(name, judge=analyzer):
        measured = figures(name, judge)
        return measured["end_to_end_f1"], measured["category_detection_f1"]

    def rows():
        for code in LANGUAGES:
            name = f"semeval16-restaurants-{code}"
            semeval = figures(name)["end_to_end_f1"] if code in SEMEVAL else "none"
            phrases = figures(f"tests/phrases/{code}.absa")["triplet_f1"]
            yield language_name(code), semeval, *hotels(f"m-absa-hotels-{code}"), phrases
        for title, judge in (("English", analyzer), ("English, multilingual", load(MULTILINGUAL))):
            semeval = figures("semeval16-restaurants", judge)["end_to_end_f1"]
            yield title, semeval, *hotels("m-absa-hotels", judge), "none"

    table(["Language", "SemEval16 terms", "Hotel terms", "Hotel categories", "Triplets"], rows())
    print(f"\nMobASA: {figures('mobasa')}")


def against_ratings(rated):
    """Return the count, and the shares whose net verdict opposes and follows the rating."""
    if not rated:
        return 0, "none", "none"
    results = analyzer.analyze([text for text, _ in rated])
    nets = (sum(SIGNS[opinion.polarity] for opinion in result.opinions) for result in results)
    products = [net * sign for net, (_, sign) in zip(nets, rated, strict=True)]
    opposed, agreed = fmean(p < 0 for p in products), fmean(p > 0 for p in products)
    return f"{len(rated):,}", f"{opposed:.1%}", f"{agreed:.1%}"


def short():
    def rows():
        for code in (*LANGUAGES, "en"):
            rated = [(text, sign) for text, sign in held_back.reviews(code) if sign]
            whole = [(text, sign) for text, sign in rated if held_back.is_short(text)]
            openings = list(held_back.short_openings(rated, code))
            random.Random(0).shuffle(openings)
            cells = (*against_ratings(whole), *against_ratings(openings[:MOST_OPENINGS]))
            yield language_name(code), *cells

    shares = ["Opposed", "Agreed"]
    table(["Language", "Whole reviews", *shares, "Openings", *shares], rows())


def seconds(judge, texts):
    started = time.process_time()
    judge.analyze(texts)
    return time.process_time() - started


def rates():
    def sentences(name):
        return [example.text for example in read_labelled(name, "train").examples][:RATE_SENTENCES]

    def rows():
        english = sentences("m-absa-hotels")
        for code in LANGUAGES:
            texts = sentences(f"m-absa-hotels-{code}")
            pairs = [
                (len(english) / seconds(analyzer, english), len(texts) / seconds(analyzer, texts))
                for _ in range(REPEATS)
            ]
            ratio = median(theirs / ours for ours, theirs in pairs)
            longer = fmean(map(len, texts)) / fmean(map(len, english))
            rate = median(rate for _, rate in pairs)
            yield language_name(code), f"{rate:,.0f}", f"{ratio:.2f}", f"{ratio * longer:.2f}"

    table(["Language", "Sentences/s", "Of the English rate", "The same, by character"], rows())


def english():
    """Two whole runs would differ by more than this cost, so its parts are timed alone."""
    texts = random.Random(0).sample([text for text, _ in held_back.reviews("en")], DUMP_REVIEWS)
    plain, languages = [without_markup(text) for text in texts], analyzer.languages
    started = time.process_time()
    guesses = [detect_language(text, languages) for text in plain]
    detection = time.process_time() - started
    others = [text for text, guess in zip(texts, guesses, strict=True) if guess != Guess("en")]
    second, whole = seconds(load(), others), seconds(load(), texts)
    print(f"{len(texts):,} English reviews take {whole:.1f} s.")
    print(f"Detection is {detection / whole:.1%} of that.")
    print(f"Loading the second model and reading {len(others)} reviews is {second / whole:.1%}.")


for part in (accuracy, short, rates, english):
    if part.__name__ in (sys.argv[1:] or [part.__name__]):
        part()
        print(flush=True)
