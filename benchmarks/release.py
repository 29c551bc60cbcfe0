"""Time the Analyzer of whichever ray-absa is on the path. speed.py runs one for each release.

Each line of input is a JSON list of texts, and each line of output the seconds that they took.
"""

import json
import sys
import time

import ray_absa

for line in sys.stdin:
    texts = json.loads(line)
    analyzer = ray_absa.load(threads=1, device="cpu")  # a new one remembers no word
    started = time.perf_counter()
    analyzer.analyze(texts)
    print(time.perf_counter() - started, flush=True)
