"""The yardstick, and the inputs that the benchmarks share. They read RAY_ABSA_DATA."""

import gzip
import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice

from ray_absa.datasets.sets import read_labelled
from ray_absa.readers.dumps import review_sentences
from ray_absa.storage.paths import expand

COMMAND = [sys.executable, "-m", "ray_absa"]
YELP = expand("$RAY_ABSA_DATA/reviews/yelp_restaurants.jsonl.gz")


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*arguments):
    """The seconds that a ray-absa command takes."""
    return timed(lambda: subprocess.run([*COMMAND, *arguments], check=True, capture_output=True))


def restaurant_pairs():
    """The sentences of the SemEval14 restaurant test set that have terms, and their spans."""
    asked = (
        (example.text, [{"start": t.start, "end": t.end} for t in example.terms if t.polarity])
        for example in read_labelled("semeval14-restaurants").examples
    )
    return zip(*((text, spans) for text, spans in asked if spans), strict=True)


def yardstick(device="cpu"):
    """Pairs a second: bert-base-uncased in float32, a pass a pair, sorted batches of 16."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(1)
    name = "google-bert/bert-base-uncased"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=3).eval()
    model.to(device)
    pairs = [
        (text, text[span["start"] : span["end"]])
        for text, spans in zip(*restaurant_pairs(), strict=True)
        for span in spans
    ]

    def score(pairs):
        rows = [tokenizer(*pair) for pair in pairs]
        rows.sort(key=lambda row: len(row["input_ids"]))
        with torch.inference_mode():
            for first in range(0, len(rows), 16):
                batch = tokenizer.pad(rows[first : first + 16], return_tensors="pt")
                model(**batch.to(device)).logits.softmax(-1).cpu()

    score(pairs[:16])
    return len(pairs) / timed(lambda: score(pairs))


def short_reviews(count):
    """Distinct sentences of 15 to 70 characters, from every file of reviews."""
    found = {}
    for sentence in review_sentences([YELP, "$RAY_ABSA_DATA/reviews/*.jsonl.gz"], None):
        if 15 <= len(sentence) <= 70:
            found[sentence] = None
        if len(found) == count:
            return list(found)
    raise SystemExit(f"There are only {len(found):,} short sentences.")


def long_reviews(count):
    with gzip.open(YELP, "rt") as file:
        return [json.loads(line)["text"] for line in islice(file, count)]


def write_dump(path, rows):
    with gzip.open(path, "wt", compresslevel=3) as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


@contextmanager
def serving(*command):
    """Start a server that takes --port and says when it is up. Yields its process and URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen([*command, "--port", str(port)], stderr=subprocess.PIPE, text=True)
    try:
        if not any("Serving on" in line for line in process.stderr):
            raise SystemExit("The server did not start.")
        yield process, f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.communicate()
