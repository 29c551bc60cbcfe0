"""`ray-absa serve` on Ray, on loopback. What needs no Ray is tested beside this file."""

import http.client
import json
import os
import select
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
import requests

from helpers import COMMAND, free_port, is_alive, run, started, titled, wait_for
from ray_absa.endpoint.admission import PER_REPLICA
from ray_absa.endpoint.settings import MAX_BODY_BYTES

KEY, ADMIN = "a-key-for-the-tests", "another-key-for-the-tests"
MIXED = "The food is great but the service is awful."
LONG = [f"The soup number {n} was lovely, but our waiter was slow. " * 10 for n in range(60)]


@dataclass
class Server:
    process: object
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def ask(self, method, path, key=KEY, headers=None, **options):
        headers = {"Authorization": f"Bearer {key}"} | (headers or {})
        return requests.request(method, self.url + path, headers=headers, timeout=120, **options)

    def analyze(self, texts, **fields):
        return self.ask("POST", "/v1/analyze", json={"texts": texts, **fields})

    def send(self, texts):
        """Send a request without waiting for its reply, and return the connection."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
        connection.request("POST", "/v1/analyze", json.dumps({"texts": texts}), headers)
        return connection

    def catch_up(self):
        """Return when the server has taken in all that was sent: it does so in order."""
        for _ in range(3):
            assert self.ask("GET", "/healthz").ok

    def replicas(self):
        return titled(self.process, "^ray::ServeReplica")


def any_answered(connections):
    return bool(select.select([each.sock for each in connections], [], [], 0)[0])


@pytest.fixture(scope="module")
def server(gate, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("serve"), free_port()
    (folder / "odd.csv").write_text("word,value\nzorpy,1\n")
    command = [*COMMAND, "serve", "--port", port, "--named-lexicon", f"odd={folder / 'odd.csv'}"]
    command += ["--max-replicas", "2", "--downscale-seconds", "4"]
    keys = os.environ | {"RAY_ABSA_API_KEY": KEY, "RAY_ABSA_ADMIN_KEY": ADMIN}
    log = folder / "log"
    with log.open("w") as file, started(*command, env=keys, stdout=file, stderr=file) as process:
        wait_for(lambda: "Serving on" in log.read_text() or not is_alive(process))
        assert is_alive(process), log.read_text()
        yield Server(process, port, log)


@contextmanager
def load_on(server, analyzer, clients=8):
    """Clients that each check that a reply is the right one for its request."""
    stop, statuses = threading.Event(), []

    def client(number):
        texts = [" " * number + "The tea was lovely. " * 20]
        expected = [result.to_dict() for result in analyzer.analyze(texts)]
        while not stop.is_set():
            reply = server.analyze(texts)
            statuses.append(reply.status_code)
            assert not reply.ok or reply.json()["results"] == expected

    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, number) for number in range(clients)]
        try:
            yield statuses
        finally:
            stop.set()
        for future in running:
            future.result()


def test_stalled_uploads_neither_turn_others_away_nor_add_replicas(server, stall):
    key = f"Authorization: Bearer {KEY}\r\n"
    stalled = [stall(server.url, headers=key) for _ in range(2 * PER_REPLICA + 10)]
    deadline = time.monotonic() + 6  # a load that lasts three seconds adds a replica
    while time.monotonic() < deadline:
        assert server.analyze([MIXED]).ok
        time.sleep(0.5)
    assert len(server.replicas()) == 1
    stalled[0].sendall(b'{"texts":[]}')
    assert stalled[0].recv(12) == b"HTTP/1.1 200"


def test_results_equal_the_librarys(server, analyzer):
    texts = [
        MIXED,
        "",
        None,
        "😀 \ud83d good tea",
        "good tea",
        "Das Essen war kalt und nicht gut.",
        MIXED,
    ]
    aspects = [None] * 4 + [["soup"], None, [{"start": 4, "end": 8}, {"term": "service"}, "price"]]
    reply = server.analyze(texts + LONG, aspects=aspects + [None] * len(LONG)).json()
    expected = analyzer.analyze(texts + LONG, aspects + [None] * len(LONG))
    assert reply["results"] == [result.to_dict() for result in expected]
    assert (reply["model"]["name"], reply["lexicon"]["name"]) == ("bundled", "default")
    assert server.ask("GET", "/v1/model").json()["categories"] == analyzer.categories
    assert server.analyze([]).json()["results"] == []


def test_a_large_body_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("POST", "/v1/analyze", headers={"Content-Length": str(10**10)})
    assert connection.getresponse().status == 413
    connection.close()
    without_a_length = (b" " * MAX_BODY_BYTES for _ in range(3))
    assert server.ask("POST", "/v1/analyze", data=without_a_length).status_code == 413


def test_keys(server, monkeypatch):
    for path in ("/v1/model", "/metrics"):
        assert server.ask("GET", path, key="wrong").status_code == 401
    for path in ("/", "/docs", "/docs-assets/swagger-ui-bundle.js", "/healthz", "/readyz"):
        assert requests.get(server.url + path).ok
    assert server.ask("PUT", "/v1/overrides", data="word,polarity").status_code == 403

    monkeypatch.delenv("RAY_ABSA_API_KEY", raising=False)
    assert "RAY_ABSA_API_KEY" in run("serve", "--host", "0.0.0.0").stderr
    assert "Cannot listen" in run("serve", "--port", server.port).stderr


def test_a_huge_request_does_not_hold_up_small_ones(server, gate):
    with ExitStack() as stack:
        with gate.shut():
            huge = stack.enter_context(closing(server.send(LONG * 4)))  # over 32 slices
            wait_for(gate.held)
            small = stack.enter_context(closing(server.send([MIXED])))
            server.catch_up()
            gate.allow(8)
            assert small.getresponse().status == 200 and not any_answered([huge])
        assert huge.getresponse().status == 200


def test_scaling_swapping_and_a_killed_replica_under_load(server, gate, analyzer):
    def zorpy(**fields):
        reply = server.analyze(["The soup was zorpy."], aspects=[["soup"]], **fields)
        if reply.status_code == 503:  # it went to a replica that had been killed
            return None
        reply = reply.json()
        return reply["results"][0]["opinions"][0], reply["lexicon"], reply["overrides"]

    def put(path, content):
        return server.ask("PUT", path, key=ADMIN, data=content)

    old = zorpy(lexicon="odd")
    with load_on(server, analyzer) as statuses:
        with gate.shut():
            wait_for(lambda: len(server.replicas()) == 2)
        assert put("/v1/lexicons/odd", "word,value\nzorpy,-1").ok
        refused = put("/v1/lexicons/odd", "word,value\nzorpy,7")
        assert refused.status_code == 422 and "line 2" in refused.text
        assert put("/v1/overrides", "word,polarity\nzorpy,negative").ok
        new = zorpy(lexicon="odd")
        assert new[0]["polarity"] == "negative" and new[1] != old[1] and new[2]
        assert all(zorpy(lexicon="odd") == new for _ in range(10))
        assert set(statuses) == {200}

        # The actor that holds the uploads gets them back from the replicas.
        (store,) = titled(server.process, "^ray::_UploadStores")
        store.kill()
        assert put("/v1/lexicons/more", "word,value\nzorpy,1").ok
        wait_for(lambda: server.analyze([MIXED], lexicon="more").ok)
        replicas = server.replicas()
        for replica in replicas:
            with suppress(psutil.NoSuchProcess):
                replica.kill()
        wait_for(lambda: not any(map(is_alive, replicas)))
        assert wait_for(lambda: zorpy(lexicon="odd")) == new
    assert set(statuses) <= {200, 503}
    wait_for(lambda: len(server.replicas()) == 1)
    metrics = wait_for(
        lambda: "ray_absa_texts" in (text := server.ask("GET", "/metrics").text) and text
    )
    assert "ray_serve_num_http_requests_total" in metrics


def test_overload_is_refused_quickly(server, gate):
    clients, room = 260, 2 * PER_REPLICA
    with ThreadPoolExecutor(clients) as pool, gate.shut():
        asked = [pool.submit(server.analyze, [MIXED]) for _ in range(clients)]
        wait_for(lambda: sum(each.done() for each in asked) >= clients - room)
    replies = [each.result() for each in asked]
    assert {reply.status_code for reply in replies} == {200, 429}
    assert all(reply.ok or reply.headers["Retry-After"] for reply in replies)


def test_stopping_finishes_the_requests_in_flight(server, gate, stall):
    stall(server.url)  # which is not waited for
    children = server.process.children(recursive=True)
    options = titled(server.process, "--log_dir=")[0].cmdline()
    logs = Path(next(each for each in options if each.startswith("--log_dir=")).partition("=")[2])
    written = b"".join(path.read_bytes() for path in logs.rglob("*") if path.is_file())
    assert not any(secret.encode() in written for secret in (KEY, ADMIN, "soup", "zorpy"))
    with ExitStack() as stack:
        with gate.shut():
            asked = [stack.enter_context(closing(server.send(LONG[:2]))) for _ in range(45)]
            server.catch_up()
            server.process.send_signal(signal.SIGTERM)
            wait_for(lambda: server.ask("GET", "/healthz").status_code == 503)
            assert not any_answered(asked)
        assert {each.getresponse().status for each in asked} == {200}
    assert server.process.wait(55) == 0  # a stalled upload would last 60 seconds
    wait_for(lambda: not any(map(is_alive, children)), 60)
    assert "Traceback" not in server.log.read_text()


GPU_REPLICAS = """
from unittest.mock import Mock
from ray_absa.distributed import resources, serving

for name in ("serve", "serve_host", "metrics", "SharedUploads", "Service"):
    setattr(serving, name, Mock())
resources.has_real_gpus = lambda: True
for gpus in (0, 0.5):
    serving.Endpoint(Mock(), Mock(), gpus)
    print(serving.Service.call_args.args[1])
"""


def test_a_replica_that_holds_a_real_gpu_asks_for_it():
    # In another process, since Ray reads its settings when it is first imported.
    devices = subprocess.check_output([sys.executable, "-c", GPU_REPLICAS], text=True)
    assert devices.split() == ["cpu", "cuda"]
