"""`analyze_frame` and `Scorer` against `analyze` and `score`, and an append against a first run.

python benchmarks/workflow.py rates
python benchmarks/workflow.py append 500000 [--replay]

Times are CPU seconds of one process with one model thread. With --replay, the first run repeats
the results of 2,000 reviews in place of running the model, and the model's time is added at its
measured rate. The append always runs the model.
"""

import random
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pyarrow as pa
from common import short_reviews, write_dump

import ray_absa

LOCAL = {"engine": "local", "workers": 1, "device": "cpu", "categories": "restaurant"}


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def rates(folder, analyzer):
    frame = pd.DataFrame({"text": short_reviews(4000)})
    dump = write_dump(folder / "a.jsonl.gz", frame.to_dict("records"))
    batches = pa.Table.from_pandas(frame).to_batches(1024)

    def through_scorer():
        scorer = ray_absa.Scorer(device="cpu", categories="restaurant")
        for batch in batches:
            scorer({"text": batch["text"].to_numpy(zero_copy_only=False)})

    works = {
        "analyze": lambda: analyzer.analyze(frame["text"]),
        "analyze_frame": lambda: analyzer.analyze_frame(frame, "text"),
        "score": lambda: ray_absa.score(dump, folder / "out", overwrite=True, **LOCAL),
        "Scorer": through_scorer,
    }
    rounds = [{name: cpu_seconds(work) for name, work in works.items()} for _ in range(2)]
    best = {name: min(each[name] for each in rounds) for name in works}
    for name, other in (("analyze_frame", "analyze"), ("Scorer", "score")):
        print(f"{name} runs at {best[other] / best[name]:.2f} of the rate of {other}")


def append(folder, analyzer, count, replay):
    texts = short_reviews(3000 if replay else count + 1000)
    old, new = texts[:-1000], texts[-1000:]
    draw = random.Random(0)

    def rows(texts, ids, days):
        for number in ids:
            day = date(2025, 1, 1) + timedelta(draw.choice(days))
            yield {"id": number, "text": texts[number % len(texts)], "date": str(day)}

    first = write_dump(folder / "first.jsonl.gz", rows(old, range(count), range(358)))
    # Ten of the week's reviews are edits of stored ones.
    ids = [*draw.sample(range(count), 10), *range(count, count + 990)]
    week = write_dump(folder / "week.jsonl.gz", rows(new, ids, range(358, 365)))
    out = folder / "out"
    if replay:
        known = {}
        model = cpu_seconds(
            lambda: known.update(zip(old, analyzer.analyze(old, clauses=True), strict=True))
        )
        with patch.object(type(analyzer), "analyze", lambda _, t, *a, **k: [known[x] for x in t]):
            rest = cpu_seconds(lambda: ray_absa.score(first, out, **LOCAL))
        whole = rest + model * count / len(old)
        print(f"First run: {rest:.0f} s without the model, which reads {len(old) / model:,.0f}/s")
    else:
        whole = cpu_seconds(lambda: ray_absa.score(first, out, **LOCAL))
    added = cpu_seconds(lambda: ray_absa.score(week, out, append=True, **LOCAL))
    print(f"{count:,} reviews: {whole:.0f} s. 1,000 more: {added:.1f} s, or {added / whole:.3f}")


with tempfile.TemporaryDirectory() as folder:
    analyzer = ray_absa.load(threads=1, device="cpu", categories="restaurant")
    if sys.argv[1] == "rates":
        rates(Path(folder), analyzer)
    else:
        append(Path(folder), analyzer, int(sys.argv[2]), "--replay" in sys.argv)
