"""Slow, stalled and large uploads, over real sockets."""

import asyncio
import select

import pytest
import requests
from starlette.requests import Request
from starlette.responses import PlainTextResponse

from ray_absa.endpoint import front
from ray_absa.endpoint.admission import PER_REPLICA
from ray_absa.endpoint.bodies import WholeBody
from ray_absa.endpoint.settings import MAX_BODY_BYTES

REST = b'{"texts":[]}'  # of a stalled body


async def measure(scope, receive, send):
    """An app that takes its time to answer with the body's size."""
    body = await Request(scope, receive).body()
    await asyncio.sleep(0.5)
    await PlainTextResponse(str(len(body)))(scope, receive, send)


def status_of(client):
    return int(client.recv(4096).split()[1])


@pytest.mark.parametrize("with_proxy", [False, True])
def test_stalled_uploads_take_no_ones_place(make_app, listen, stall, monkeypatch, with_proxy):
    monkeypatch.setenv(front.REPLICAS, "1")
    app = make_app()
    for middleware in front.middleware() if with_proxy else ():
        app = middleware.cls(app, **middleware.kwargs)
    url = listen(app)
    stalled = [stall(url) for _ in range(PER_REPLICA + 20)]
    assert requests.get(f"{url}/readyz").ok
    assert requests.post(f"{url}/v1/analyze", json={"texts": ["The tea was good."]}).ok
    stalled[-1].sendall(REST)
    assert status_of(stalled[-1]) == 200


def test_a_stalled_upload_is_ended_but_slow_work_is_not(listen, stall):
    url = listen(WholeBody(measure, seconds=0.3))
    assert status_of(stall(url)) == 408
    assert status_of(stall(url, rest=REST)) == 200  # in one packet, which cannot be late


def test_unfinished_uploads_are_bounded_and_the_longest_silent_ends_first(listen, stall):
    url = listen(WholeBody(measure, max_bytes=2500))
    first = stall(url, 1000)
    assert requests.get(url).ok  # by which time the server has read it
    second = stall(url, 1000)
    assert requests.get(url).ok
    assert requests.post(url, data="x" * 1000).text == "1000"
    assert status_of(first) == 408 and not select.select([second], [], [], 0)[0]
    second.sendall(REST)
    assert status_of(second) == 200
    # All the room has come back.
    assert requests.post(url, data="x" * 2500).text == "2500"


def test_a_body_may_be_as_large_as_the_limit(listen):
    url = listen(WholeBody(measure))
    assert requests.post(url, data=b" " * MAX_BODY_BYTES).text == str(MAX_BODY_BYTES)
    assert requests.post(url, data=iter([b" " * MAX_BODY_BYTES, b" "])).status_code == 413


@pytest.mark.parametrize("size", [0, 9, 10])
def test_a_body_reaches_the_replica_in_the_scope_or_outside_it(listen, size):
    url = listen(WholeBody(WholeBody(measure), bytes_in_scope=10))
    assert requests.post(url, data="x" * size).text == str(size)
