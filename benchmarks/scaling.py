"""`score` on Ray, on a gzip file of short reviews and one ten times as large; then an append.

python benchmarks/scaling.py [REVIEWS]    The larger size: by default 500000, which takes 4 minutes.
"""

import random
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from subprocess import DEVNULL

import psutil
from common import COMMAND, YELP, short_reviews, timed, write_dump
from pyarrow import parquet

import ray_absa
from ray_absa.readers.dumps import Columns, plan_sources
from ray_absa.readers.files import find_files
from ray_absa.scoring.parts import Work

LARGE = int(sys.argv[1]) if sys.argv[1:] else 500_000
WEEK = 1000
EDITS = 10  # of the week's reviews replace stored ones


def score(dump, out, *options):
    """Seconds, the peak proportional memory of all its processes, and each worker's CPU time."""
    started, peak, workers = time.perf_counter(), 0, {}
    command = [*COMMAND, "score", dump, "-o", out, *options]
    driver = psutil.Popen(command, stdout=DEVNULL, stderr=DEVNULL)
    while driver.poll() is None:
        with suppress(psutil.Error):
            processes = [driver, *driver.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in processes))
            scorers = (p for p in processes if "MapWorker" in "".join(p.cmdline()))
            workers |= {p.pid: round(p.cpu_times().user) for p in scorers}
        with suppress(psutil.TimeoutExpired):
            driver.wait(3)
    assert driver.returncode == 0, command
    return time.perf_counter() - started, peak, list(workers.values())


def steady_rate(out):
    """Over the middle four fifths of the parts, by when each was stored."""
    parts = sorted(out.glob("scores/*"), key=lambda path: path.stat().st_mtime)
    middle = parts[len(parts) // 10 : len(parts) * 9 // 10]
    rows = sum(parquet.read_metadata(path).num_rows for path in middle[1:])
    return rows / (middle[-1].stat().st_mtime - middle[0].stat().st_mtime)


def reading_rate(dump):
    sources, rows = list(enumerate(plan_sources(find_files([dump]), Columns()))), []
    seconds = timed(lambda: rows.extend(part.rows for part in Work(dict(sources)).parts()))
    return sum(rows) / seconds


def rows(ids, texts, days):
    for number, text in zip(ids, texts, strict=False):
        day = date(2025, 1, 1) + timedelta(draw.choice(days))
        yield {"id": number, "text": text, "date": str(day)}


def stored_rows(out):
    return sum(parquet.read_metadata(path).num_rows for path in out.glob("scores/*"))


draw, texts = random.Random(1), short_reviews(LARGE + WEEK)
draw.shuffle(texts)
analyzer = ray_absa.load(threads=1, device="cpu")
alone = 8000 / timed(lambda: analyzer.analyze(texts[:8000]))
print(f"One-thread Analyzer: {alone:,.0f} short reviews/s", flush=True)

with tempfile.TemporaryDirectory() as name:
    folder, runs = Path(name), []
    few = write_dump(folder / "few.jsonl.gz", rows(range(10), texts, range(358)))
    here, on_ray = (score(few, folder / each, "--engine", each)[0] for each in ("local", "ray"))
    print(f"Starting and stopping Ray adds {on_ray - here:.1f} s", flush=True)

    for count in (LARGE // 10, LARGE):
        dump = write_dump(folder / f"{count}.jsonl.gz", rows(range(count), texts, range(358)))
        out = folder / str(count)
        runs.append(score(dump, out, "--engine", "ray"))
        assert stored_rows(out) == count
        seconds, peak, workers = runs[-1]
        print(
            f"{count:,}: {seconds:.0f} s, {peak / 1e6:,.0f} MB, workers' CPU s {workers}",
            flush=True,
        )
    small, large = runs
    print(f"Ratios: time {large[0] / small[0]:.1f}, memory {large[1] / small[1]:.2f}")
    steady = steady_rate(out)
    print(f"Steady: {steady:,.0f} reviews/s, {steady / alone:.2f} times the Analyzer", flush=True)

    ids = [*draw.sample(range(LARGE), EDITS), *range(LARGE, LARGE + WEEK - EDITS)]
    week = write_dump(folder / "week.jsonl.gz", rows(ids, texts[LARGE:], range(358, 365)))
    seconds = score(week, out, "--append")[0]
    assert stored_rows(out) == LARGE + WEEK - EDITS
    print(f"Appending {WEEK:,}: {seconds:.1f} s, or {seconds / large[0]:.3f} of the first run")

    short = reading_rate(dump)
    print(f"Reading one file: {short:,.0f} short, {reading_rate(YELP):,.0f} Yelp rows/s")
