"""Refuse at once what cannot be answered soon.

Serve's own limits do not hold under overload: it retries a request that a full replica turned
away, and does not count it as queued meanwhile, so the waiting ones pile up for minutes.
"""

from starlette.types import ASGIApp, Receive, Scope, Send

from ray_absa.endpoint.replies import refuse

PER_REPLICA = 96


class Admission:
    """ASGI middleware that answers 429 while `limit` analyses are in progress.

    Other routes always pass. Put it inside `WholeBody`, so that an upload does not count.
    """

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self._app, self._limit = app, limit
        self._in_progress = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith("/v1/analyze"):
            await self._app(scope, receive, send)
        elif self._in_progress >= self._limit:
            await refuse(429, "The endpoint is overloaded. Try again.")(scope, receive, send)
        else:
            self._in_progress += 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._in_progress -= 1
