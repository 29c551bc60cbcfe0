"""Each interface beside the yardstick, on all cores, by kind and number of texts.

python benchmarks/interfaces.py [SIZE...]    By default 1 1000 50000, which takes over an hour.
"""

import subprocess
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

import requests
from common import COMMAND, long_reviews, serving, short_reviews, timed, write_dump, yardstick

import ray_absa

PER_REQUEST = 256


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
    def ask():
        for first in range(0, len(texts), PER_REQUEST):
            some = texts[first : first + PER_REQUEST]
            body = {"texts": some, "aspects": [aspects] * len(some)}
            requests.post(f"{url}/v1/analyze", json=body).raise_for_status()

    return timed(ask)


def command(*arguments):
    return timed(lambda: subprocess.run([*COMMAND, *arguments], check=True, capture_output=True))


def report(name, interface):
    for (kind, texts), aspects in product(kinds.items(), (None, ["food", "service"])):
        times = (interface(texts[:size], aspects) for size in sizes)
        cells = " | ".join(f"{seconds:.3g} s" if seconds else "" for seconds in times)
        print(f"| {name} | {kind} | {'given' if aspects else 'found'} | {cells} |", flush=True)


sizes = list(map(int, sys.argv[1:])) or [1, 1000, 50_000]
kinds = {"short": short_reviews(max(sizes)), "long": long_reviews(max(sizes))}
analyzer = ray_absa.load(device="cpu")
print(f"Yardstick: {yardstick():.1f} pairs/s\n")
print("| Interface | Texts | Aspects | " + " | ".join(f"{size:,}" for size in sizes) + " |")
print("| --- " * (3 + len(sizes)) + "|")
for interface in (python, predict, score):
    report(interface.__name__, interface)
with serving(*COMMAND, "serve") as (_, url):
    report("HTTP, one client", partial(over_http, url))
