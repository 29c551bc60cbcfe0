"""Middleware for Serve's proxy, which would otherwise hold any body while a request waits."""

import asyncio
import hmac
import os

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ray_absa.endpoint.admission import PER_REPLICA, Admission
from ray_absa.endpoint.guard import TOO_LARGE, declares_too_much, refuse
from ray_absa.endpoint.settings import MAX_BODY_BYTES

DRAIN_PATH = "/-/drain"
DRAIN_KEY = "RAY_ABSA_DRAIN_KEY"  # set by `ray-absa serve`, which alone may drain
REPLICAS = "RAY_ABSA_MAX_REPLICAS"  # bounds the requests that one proxy holds
PROXY_VARIABLES = {"RAY_SERVE_HTTP_PROXY_CALLBACK_IMPORT_PATH": f"{__name__}.middleware"}
_DEFAULT_REPLICAS = 16
_UPLOAD_SECONDS = 60  # a stalled upload would keep its place among the admitted for ever


def middleware() -> list[Middleware]:
    limit = PER_REPLICA * int(os.environ.get(REPLICAS, _DEFAULT_REPLICAS))
    return [Middleware(Front), Middleware(Admission, limit=limit)]


class Front:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._in_flight = 0
        self._closing = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if scope["path"] == DRAIN_PATH and _may_drain(headers):
            self._closing = True
            while self._in_flight:
                await asyncio.sleep(0.05)
            await Response()(scope, receive, send)
        elif self._closing:
            await refuse(503, "The endpoint is shutting down.")(scope, receive, send)
        elif declares_too_much(headers):
            await refuse(413, TOO_LARGE)(scope, receive, send)
        else:
            self._in_flight += 1
            try:
                await self._pass_on(scope, _capped(receive), send)
            finally:
                self._in_flight -= 1

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        answered, body = False, _TimedBody(receive)

        async def noting(message: Message) -> None:
            nonlocal answered
            if answered or not body.stalled:
                answered = True
                await send(message)

        await self._app(scope, body, noting)
        if answered:
            return
        if body.stalled:
            await refuse(408, f"The body took over {_UPLOAD_SECONDS} s.")(scope, receive, send)
        else:  # as when a replica dies under the request, which would read as a 500
            await refuse(503, "The replica was lost. Try again.")(scope, receive, send)


class _TimedBody:
    """Tells Serve that a client has gone, if its body does not arrive in time."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._deadline: float | None = asyncio.get_running_loop().time() + _UPLOAD_SECONDS
        self.stalled = False

    async def __call__(self) -> Message:
        try:
            async with asyncio.timeout_at(self._deadline):
                message = await self._receive()
        except TimeoutError:
            self.stalled = True
            return {"type": "http.disconnect"}
        if not message.get("more_body"):
            self._deadline = None
        return message


def _may_drain(headers: Headers) -> bool:
    key = os.environ.get(DRAIN_KEY, "").encode()
    return bool(key) and hmac.compare_digest(key, headers.get("x-drain-key", "").encode())


def _capped(receive: Receive) -> Receive:
    """Pass on just enough of a body without a length for the replica to refuse it."""
    received = 0

    async def capped() -> Message:
        nonlocal received
        message = await receive()
        while received > MAX_BODY_BYTES and message["type"] == "http.request":
            message = await receive()
        received += len(message.get("body", b""))
        return message

    return capped
