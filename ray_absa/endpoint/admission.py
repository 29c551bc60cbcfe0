"""Refuse at once what cannot be answered soon.

Serve's own limits do not hold under overload: it retries a request that a full replica turned
away, and does not count it as queued meanwhile, so the waiting ones pile up for minutes.
"""

from starlette.types import ASGIApp, Receive, Scope, Send

from ray_absa.endpoint.guard import refuse

PER_REPLICA = 96


class Admission:
    """ASGI middleware. Health checks and replacements always pass."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self._app, self._room = app, limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith("/v1/analyze"):
            await self._app(scope, receive, send)
        elif not self._room:
            await refuse(429, "The endpoint is overloaded. Try again.")(scope, receive, send)
        else:
            self._room -= 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._room += 1
