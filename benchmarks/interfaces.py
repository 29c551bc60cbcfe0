"""The time of Python, `predict`, `score` and HTTP on all cores, or that of a longer job.

python benchmarks/interfaces.py [SIZE...]    By default 1 1000 50000, which takes two minutes.
python benchmarks/interfaces.py --job training|adaptation|experiments
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import pandas as pd
import requests
from common import COMMAND, command, long_reviews, serving, short_reviews, timed, write_dump

import ray_absa

PER_REQUEST = 64
CLIENTS = 8
ASPECTS = {"found": None, "given": ["food", "service"]}
VECTORS = "$RAY_ABSA_DATA/vectors/explosion.en_core_web_lg-3.4.0.300d.subset.txt.gz"
ELECTRONICS = ("amazon_*", "bestbuy_*")

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("sizes", nargs="*", type=int, default=[1, 1000, 50_000])
parser.add_argument("--most-long", type=int, default=1000, help="skip larger sizes of long texts")
parser.add_argument("--aspects", nargs="+", choices=list(ASPECTS), default=["found"])
parser.add_argument("--job", choices=["training", "adaptation", "experiments"])
options = parser.parse_args()


def python(texts, aspects):
    return timed(lambda: analyzer.analyze(texts, [aspects] * len(texts)))


def predict(texts, aspects):
    if len(texts) == 1:
        return command("predict", *(f"--aspect={name}" for name in aspects or ()), "--", texts[0])
    return None


def score(texts, aspects):
    with tempfile.TemporaryDirectory() as folder:
        dump = write_dump(Path(folder, "a.jsonl.gz"), ({"text": t, "ask": aspects} for t in texts))
        return command("score", dump, "-o", Path(folder, "out"), "--aspects-column", "ask")


def over_http(url, texts, aspects):
    def ask(first):
        some = texts[first : first + PER_REQUEST]
        body = {"texts": some, "aspects": [aspects] * len(some)}
        requests.post(f"{url}/v1/analyze", json=body).raise_for_status()

    with ThreadPoolExecutor(CLIENTS) as pool:
        return timed(lambda: list(pool.map(ask, range(0, len(texts), PER_REQUEST))))


def report(name, interface, kinds):
    """Print a row for each kind of text, and return the seconds by kind, aspects and size."""
    found = {}
    for (kind, texts), how in product(kinds.items(), options.aspects):
        times = [n <= len(texts) and interface(texts[:n], ASPECTS[how]) for n in options.sizes]
        cells = " | ".join(f"{seconds:.3g} s" if seconds else "" for seconds in times)
        print(f"| {name} | {kind} | {how} | {cells} |", flush=True)
        found |= {(kind, how, n): s for n, s in zip(options.sizes, times, strict=True) if s}
    return found


def time_scoring(_):
    most = max(options.sizes)
    kinds = {"short": short_reviews(most), "long": long_reviews(min(most, options.most_long))}
    print("| Interface | Texts | Aspects | " + " | ".join(f"{n:,}" for n in options.sizes) + " |")
    print("| --- " * (3 + len(options.sizes)) + "|")
    library, _, scoring = (report(each.__name__, each, kinds) for each in (python, predict, score))
    with serving(*COMMAND, "serve") as (_, url):
        report("HTTP", partial(over_http, url), kinds)
    for case in (case for case in library if case[2] == most):
        share = library[case] / scoring[case]
        print(
            f"\n{most:,} {case[0]} texts, aspects {case[1]}: score has {share:.2f} of Python's rate"
        )


def time_training(out):
    seconds = command("train", "semeval14-laptops", "-o", out / "model")
    print(f"Fine-tuning on SemEval14 laptops: {seconds:.0f} s", flush=True)


def time_adaptation(out):
    reviews = (f"$RAY_ABSA_DATA/reviews/{name}.jsonl.gz" for name in ELECTRONICS)
    seconds = command(
        "lexicon", "adapt", *reviews, "--method", "self-seeded", "-o", out / "lexicon.csv"
    )
    print(f"Adapting a lexicon to the electronics reviews: {seconds:.0f} s", flush=True)


def time_experiments(out):
    grid = ["jobs/papers/atlx-lexicon-width.yaml", f"--set=vectors={VECTORS}"]
    tables = []
    for workers in "12":
        seconds = command("experiment", *grid, "-o", out / workers, "--workers", workers)
        tables.append(pd.read_csv(out / workers / "results.csv").drop(columns="seconds"))
        print(f"{len(tables[-1])} cells on {workers} workers: {seconds:.0f} s", flush=True)
    print(f"The same figures: {tables[0].equals(tables[1])}")


analyzer = ray_absa.load(device="cpu")
jobs = {"training": time_training, "adaptation": time_adaptation, "experiments": time_experiments}
with tempfile.TemporaryDirectory() as folder:
    jobs.get(options.job, time_scoring)(Path(folder))
