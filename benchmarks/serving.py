"""The endpoint with default settings: rates, latencies, and overload.

python benchmarks/serving.py [--latency-only]    It takes a minute and a half.
"""

import asyncio
import http.client
import json
import select
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from common import COMMAND, restaurant_pairs, serving, timed

import ray_absa

SECONDS = 4
OVERLOAD_SECONDS = 15
STALLED = 96
TURN = 10  # requests to one server before the next has its turn
SHORT = {"texts": ["The food is great but the service is awful."]}

sentences, _ = restaurant_pairs()
requests = cycle({"texts": sentences[n : n + 32]} for n in range(0, len(sentences) - 31, 32))


def lone_latencies(*urls, count=200):
    """For each server, the milliseconds of one short review at a time.

    The servers take turns, so that other work on the machine slows them alike.
    """
    connections = [http.client.HTTPConnection(url.removeprefix("http://")) for url in urls]

    def ask(connection):
        body = json.dumps(SHORT).encode()
        connection.request("POST", "/v1/analyze", body, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        assert reply.read() and reply.status == 200

    turns = [
        [[timed(partial(ask, connection)) for _ in range(TURN)] for connection in connections]
        for _ in range(count // TURN)
    ]
    return 1000 * np.hstack(turns)


@contextmanager
def stalled_uploads(url):
    """Keep uploads open that send one byte of their body, and no more."""
    with ExitStack() as stack:
        sockets = []
        for _ in range(STALLED):
            connection = http.client.HTTPConnection(url.removeprefix("http://"))
            stack.callback(connection.close)
            connection.request("POST", "/v1/analyze", b"{", {"Content-Length": "1000"})
            sockets.append(connection.sock)
        yield
        assert not select.select(sockets, [], [], 0)[0], "The server ended an upload."


def compare_latency(url):
    """Print the latency of one short review beside that of an empty deployment."""
    with serving(sys.executable, Path(__file__).with_name("empty_deployment.py")) as (_, empty_url):
        lone_latencies(url, empty_url, count=50)  # to warm up
        rounds = {"alone": [], f"with {STALLED} stalled uploads": []}
        alone, beside_uploads = rounds.values()
        for _ in range(8):  # each is well under the minute that an upload may take
            alone.append(lone_latencies(url, empty_url, count=50))
            with stalled_uploads(url):
                beside_uploads.append(lone_latencies(url, empty_url, count=50))
    for name, times in rounds.items():
        ours, empty = np.median(np.hstack(times), axis=1)
        print(
            f"One short review, {name}: {ours:.2f} ms, "
            f"{ours / empty:.2f} times the empty {empty:.2f} ms"
        )
    print(f"Load average: {psutil.getloadavg()[0]:.1f}", flush=True)


async def post(client, url, body):
    started = time.perf_counter()
    async with client.post(f"{url}/v1/analyze", json=body) as reply:
        await reply.read()
        return reply.status, time.perf_counter() - started


async def closed_loop(url, clients, bodies):
    """Requests a second, and p50 and p99 in milliseconds."""
    started, replies = time.perf_counter(), []

    async def keep_asking(client):
        while time.perf_counter() - started < SECONDS:
            replies.append(await post(client, url, next(bodies)))

    async with aiohttp.ClientSession() as client:
        await asyncio.gather(*(keep_asking(client) for _ in range(clients)))
    statuses, waits = zip(*replies, strict=True)
    assert set(statuses) == {200}
    return len(waits) / (time.perf_counter() - started), *1000 * np.percentile(waits, [50, 99])


async def overload(url, server, rate):
    memory, tasks, started = [], [], time.perf_counter()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=1000)) as client:
        while (now := time.perf_counter() - started) < OVERLOAD_SECONDS:
            while len(tasks) < now * rate:
                tasks.append(asyncio.create_task(post(client, url, next(requests))))
            if now > 4 + 5 * len(memory):
                family = psutil.Process(server.pid).children(recursive=True)
                memory.append(round(sum(p.memory_full_info().pss for p in family) / 1e6))
            await asyncio.sleep(0.01)
        stopped = time.perf_counter()
        replies = await asyncio.gather(*tasks)
        emptied = time.perf_counter() - stopped
    refusal = 1000 * np.median([wait for status, wait in replies if status != 200])
    print(f"Overload at {rate:.0f} requests/s: {dict(Counter(status for status, _ in replies))}")
    print(f"  the longest wait is {max(wait for _, wait in replies):.1f} s")
    print(f"  refusals take {refusal:.0f} ms; MB every 5 s {memory}; idle after {emptied:.1f} s")


with serving(*COMMAND, "serve") as (server, url):
    compare_latency(url)
    if "--latency-only" in sys.argv:
        raise SystemExit
    analyzer = ray_absa.load(threads=1, device="cpu")
    alone = len(sentences) / min(timed(lambda: analyzer.analyze(sentences)) for _ in range(3))
    print(f"One-thread Analyzer: {alone:,.0f} sentences/s")
    rates = {}
    singles = cycle({"texts": [sentence]} for sentence in sentences)
    for size, bodies in ((32, requests), (1, singles)):
        for clients in (1, 8, 64):
            rate, p50, p99 = asyncio.run(closed_loop(url, clients, bodies))
            rates[size, clients] = rate
            print(
                f"{size} a request, {clients} clients: {size * rate:,.0f} sentences/s "
                f"({size * rate / alone:.2f} of the Analyzer), p50 {p50:.0f} ms, p99 {p99:.0f} ms",
                flush=True,
            )
    asyncio.run(overload(url, server, 5 * rates[32, 64]))
    print(f"  then one short review: {np.median(lone_latencies(url)):.2f} ms")
