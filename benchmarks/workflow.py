"""The CPU time of DataFrames and `Scorer`, and of a folder of small files.

python benchmarks/workflow.py

All run in one process with one model thread, so other work on the machine matters little.
"""

import tempfile
import time
from pathlib import Path

import pandas as pd
import pyarrow as pa
from common import short_reviews, write_dump

import ray_absa

FILES = 2000
LOCAL = {"engine": "local", "workers": 1, "device": "cpu", "categories": "restaurant"}


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def rates(folder):
    analyzer = ray_absa.load(threads=1, device="cpu", categories="restaurant")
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


def small_files(folder):
    rows = pd.DataFrame({"text": short_reviews(FILES)}).rename_axis("id")
    rows.to_csv(folder / "all.csv")
    (folder / "each").mkdir()
    for number in rows.index:
        rows.loc[[number]].to_csv(folder / f"each/{number}.csv")
    one = cpu_seconds(lambda: ray_absa.score(folder / "all.csv", folder / "one", **LOCAL))
    many = cpu_seconds(lambda: ray_absa.score(folder / "each", folder / "many", **LOCAL))
    print(f"Each of {FILES:,} files adds {1000 * (many - one) / FILES:.1f} ms")


with tempfile.TemporaryDirectory() as folder:
    rates(Path(folder))
    small_files(Path(folder))
