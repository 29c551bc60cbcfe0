"""Analyzer on a GPU, and how far its answers are from the CPU's. It needs no Ray.

python benchmarks/gpu.py [SIZE...]    By default 1 1000 50000.
"""

import sys

from common import long_reviews, restaurant_pairs, short_reviews, timed, yardstick

import ray_absa


def probabilities(results):
    return [p for result in results for o in result.opinions for p in o.probabilities.values()]


def largest_gap(left, right):
    return max(abs(a - b) for a, b in zip(probabilities(left), probabilities(right), strict=True))


analyzer = ray_absa.load(device="cuda")
texts, spans = restaurant_pairs()
together, base = analyzer.analyze(texts, spans), yardstick("cuda")
rate = sum(map(len, spans)) / timed(lambda: analyzer.analyze(texts, spans))
print(f"Yardstick on the GPU: {base:,.0f} pairs/s. Analyzer: {rate:,.0f}")

on_cpu = ray_absa.load(device="cpu").analyze(texts, spans)
pairs = [zip(a.opinions, b.opinions, strict=True) for a, b in zip(together, on_cpu, strict=True)]
same = [a.polarity == b.polarity for pair in pairs for a, b in pair]
print(f"The same verdict as the CPU: {sum(same):,} of {len(same):,}")
alone = [analyzer.analyze([texts[n]], [spans[n]])[0] for n in range(200)]
print(f"Neighbours move a probability by at most {largest_gap(alone, together[:200]):.4f}")

sizes = list(map(int, sys.argv[1:])) or [1, 1000, 50_000]
for kind, reviews in (("short", short_reviews), ("long", long_reviews)):
    texts = reviews(max(sizes))
    for size in sizes:
        seconds = timed(lambda: analyzer.analyze(texts[:size]))  # noqa: B023
        print(f"{min(size, len(texts)):,} {kind}: {seconds:.3g} s", flush=True)
