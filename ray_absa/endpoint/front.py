"""Middleware for Serve's proxy, which would otherwise hold any body while a request waits."""

import asyncio
import hmac
import os

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ray_absa.endpoint.admission import PER_REPLICA, Admission
from ray_absa.endpoint.bodies import WholeBody
from ray_absa.endpoint.replies import refuse

DRAIN_PATH = "/-/drain"
DRAIN_KEY = "RAY_ABSA_DRAIN_KEY"  # set by `ray-absa serve`, which alone may drain
REPLICAS = "RAY_ABSA_MAX_REPLICAS"  # bounds the requests that one proxy holds
ONLY_APP = "RAY_ABSA_ONLY_APP"  # set if the proxy serves no other application
PROXY_VARIABLES = {"RAY_SERVE_HTTP_PROXY_CALLBACK_IMPORT_PATH": f"{__name__}.middleware"}
_DEFAULT_REPLICAS = 16
_BYTES_IN_SCOPE = 64_000  # Ray would put a much larger request in its object store


def middleware() -> list[Middleware]:
    """Return the proxy's middleware, innermost first, as Serve applies it."""
    limit = PER_REPLICA * int(os.environ.get(REPLICAS, _DEFAULT_REPLICAS))
    in_scope = _BYTES_IN_SCOPE if os.environ.get(ONLY_APP) else 0
    return [
        Middleware(Drain),
        Middleware(Admission, limit=limit),
        Middleware(WholeBody, bytes_in_scope=in_scope),
    ]


class Drain:
    """ASGI middleware that answers 503 when the endpoint is stopping, or has lost a replica.

    A request for `DRAIN_PATH` turns new requests away, and is answered when the others have been.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._in_flight = 0
        self._closing = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif scope["path"] == DRAIN_PATH and _may_drain(Headers(scope=scope)):
            self._closing = True
            while self._in_flight:
                await asyncio.sleep(0.05)
            await Response()(scope, receive, send)
        elif self._closing:
            await refuse(503, "The endpoint is shutting down.")(scope, receive, send)
        else:
            self._in_flight += 1
            try:
                await self._pass_on(scope, receive, send)
            finally:
                self._in_flight -= 1

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        answered = False

        async def send_and_note(message: Message) -> None:
            nonlocal answered
            answered = True
            await send(message)

        await self._app(scope, receive, send_and_note)
        if not answered:  # a replica died under the request, which would read as a 500
            await refuse(503, "The replica was lost. Try again.")(scope, receive, send)


def _may_drain(headers: Headers) -> bool:
    key = os.environ.get(DRAIN_KEY, "").encode()
    return bool(key) and hmac.compare_digest(key, headers.get("x-drain-key", "").encode())
