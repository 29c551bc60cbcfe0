"""`score` on one gzip file of 50,000 short reviews and one of 500,000, and its serial steps.

python benchmarks/scaling.py
"""

import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil
from common import COMMAND, YELP, short_reviews, timed, write_dump
from pyarrow import parquet

import ray_absa
from ray_absa.readers.dumps import Columns, plan_sources
from ray_absa.readers.files import find_files
from ray_absa.report.redrawing import redraw
from ray_absa.scoring.parts import Work


def score(dump, out):
    """Seconds, the peak proportional memory of all its processes, and each worker's CPU time."""
    started, peak, workers = time.perf_counter(), 0, {}
    driver = psutil.Popen([*COMMAND, "score", dump, "-o", out], stdout=DEVNULL, stderr=DEVNULL)
    while driver.poll() is None:
        with suppress(psutil.Error):
            processes = [driver, *driver.children(recursive=True)]
            peak = max(peak, sum(process.memory_full_info().pss for process in processes))
            scorers = (p for p in processes if "MapWorker" in "".join(p.cmdline()))
            workers |= {p.pid: round(p.cpu_times().user) for p in scorers}
        with suppress(psutil.TimeoutExpired):
            driver.wait(3)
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


texts = short_reviews(500_000)
random.Random(1).shuffle(texts)
analyzer = ray_absa.load(threads=1, device="cpu")
alone = 20_000 / timed(lambda: analyzer.analyze(texts[:20_000]))
print(f"One-thread Analyzer: {alone:,.0f} short reviews/s", flush=True)

with tempfile.TemporaryDirectory() as folder:
    runs = []
    for count in (50_000, 500_000):
        dump = write_dump(Path(folder, f"{count}.jsonl.gz"), ({"text": t} for t in texts[:count]))
        out = Path(folder, str(count))
        runs.append(score(dump, out))
        assert sum(parquet.read_metadata(path).num_rows for path in out.glob("scores/*")) == count
        seconds, peak, workers = runs[-1]
        print(
            f"{count:,}: {seconds:.0f} s, {peak / 1e6:,.0f} MB, workers' CPU s {workers}",
            flush=True,
        )
    small, large = runs
    print(f"Ratios: time {large[0] / small[0]:.1f}, memory {large[1] / small[1]:.2f}")
    steady = steady_rate(out)
    print(f"Steady: {steady:,.0f} reviews/s, {steady / alone:.2f} times the Analyzer")
    print(
        f"Reading one file: {reading_rate(dump):,.0f} short, {reading_rate(YELP):,.0f} Yelp rows/s"
    )
    print(f"Totalling the report: {count / timed(lambda: redraw(out)):,.0f} short reviews/s")
