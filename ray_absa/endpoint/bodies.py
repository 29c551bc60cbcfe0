"""Receive a request's whole body before the request goes any further.

A slow or stalled upload then holds nothing but its own bytes: it does not count as load, and takes
no other client's place.
"""

import asyncio

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ray_absa.endpoint.replies import refuse
from ray_absa.endpoint.settings import MAX_BODY_BYTES

_UPLOAD_SECONDS = 60
_MAX_UNFINISHED_BYTES = 256 << 20
_BODY = "ray_absa.body"  # its key in a scope
_TOO_LARGE = f"The body is over the limit of {MAX_BODY_BYTES:,} bytes."


class WholeBody:
    """ASGI middleware that passes a body on in one piece, or refuses it as too large or slow.

    If unfinished bodies hold over `max_bytes` in all, those that have been silent longest end.
    A body of under `bytes_in_scope` travels in the scope, where only a second `WholeBody` finds it.
    Serve's proxy sends the scope along with a request, while a replica must call back for a body.
    """

    def __init__(
        self,
        app: ASGIApp,
        seconds: float = _UPLOAD_SECONDS,
        max_bytes: int = _MAX_UNFINISHED_BYTES,
        bytes_in_scope: int = 0,
    ) -> None:
        self._app, self._seconds, self._max_bytes = app, seconds, max_bytes
        self._bytes_in_scope = bytes_in_scope
        # The size of each unfinished body, by its deadline. The longest silent comes first.
        self._unfinished: dict[asyncio.Timeout, int] = {}
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        try:
            unread = [scope[_BODY] if _BODY in scope else await self._read(scope, receive)]
        except HTTPException as error:
            await refuse(error.status_code, error.detail)(scope, receive, send)
            return
        except ClientDisconnect:
            return
        if len(unread[0]) < self._bytes_in_scope:
            scope = {**scope, _BODY: unread.pop()}

        async def replay() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        await self._app(scope, replay, send)

    async def _read(self, scope: Scope, receive: Receive) -> bytes:
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and float(declared) > MAX_BODY_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        body, deadline = bytearray(), asyncio.timeout(self._seconds)
        try:
            async with deadline:
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > MAX_BODY_BYTES:
                        raise HTTPException(413, _TOO_LARGE)
                    self._hold(deadline, len(body))
        except TimeoutError:
            raise HTTPException(408, "The body arrived too slowly. Send it again.") from None
        finally:
            self._release(deadline)
        return bytes(body)

    def _hold(self, deadline: asyncio.Timeout, size: int) -> None:
        self._release(deadline)
        self._unfinished[deadline] = size
        self._held_bytes += size
        while self._held_bytes > self._max_bytes:
            longest_silent = next(iter(self._unfinished))
            self._release(longest_silent)
            if not longest_silent.expired():
                longest_silent.reschedule(0)

    def _release(self, deadline: asyncio.Timeout) -> None:
        self._held_bytes -= self._unfinished.pop(deadline, 0)
