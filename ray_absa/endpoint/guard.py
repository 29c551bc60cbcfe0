"""Who may call what, and how much they may send. Both are checked before a body is read."""

import hashlib
import hmac
import ipaddress
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ray_absa.endpoint.settings import ADMIN_KEY, API_KEY, MAX_BODY_BYTES, key_from
from ray_absa.errors import InputError

# These tell nothing of the model or its use.
OPEN_PATHS = ("/", "/docs", "/openapi.json", "/healthz", "/readyz")
TOO_LARGE = f"The body is over the limit of {MAX_BODY_BYTES:,} bytes."


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address((host or "").strip("[]")).is_loopback
    return host == "localhost"


@dataclass(frozen=True)
class Access:
    """Holds the keys' digests alone, since Ray stores and shows a deployment's arguments."""

    api_key: bytes | None
    admin_key: bytes | None
    behind_gateway: bool

    @classmethod
    def from_environment(cls, behind_gateway: bool) -> "Access":
        api_key, admin_key = (
            _digest(k) if (k := key_from(v)) else None for v in (API_KEY, ADMIN_KEY)
        )
        return cls(api_key, admin_key, behind_gateway)

    def check_host(self, host: str | None) -> None:
        if not (is_loopback(host) or self.api_key or self.behind_gateway):
            raise InputError(
                f"Other machines can reach {host or 'this address'}, so it needs a key in "
                f"{API_KEY}. If a gateway checks clients, say so with --behind-gateway "
                "(behind_gateway: true in a Serve config)."
            )

    def refusal(self, method: str, path: str, headers: Headers) -> tuple[int, str] | None:
        only_local = not (self.api_key or self.behind_gateway)
        host = headers.get("host", "localhost").lower()
        host = host if host.endswith("]") or ":" not in host else host.rpartition(":")[0]
        # A web page can point its own name at loopback, and so reach an endpoint without a key.
        if only_local and not is_loopback(host):
            return 403, "Without a key, the endpoint answers only under a loopback name."
        if path in OPEN_PATHS:
            return None
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        given = _digest(
            bearer.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
        )
        is_admin, is_client = (
            key is not None and hmac.compare_digest(given, key)
            for key in (self.admin_key, self.api_key)
        )
        if self.api_key and not (is_admin or is_client):
            return 401, "Send the API key as: Authorization: Bearer KEY."
        if method == "PUT" and not is_admin and (self.admin_key or not only_local):
            return 403, f"Replacing a lexicon or the corrections takes the key in {ADMIN_KEY}."
        return None


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        path = scope["path"].removeprefix(scope.get("root_path", "").rstrip("/")) or "/"
        refusal = self._access.refusal(scope["method"], path, headers)
        if refusal or declares_too_much(headers):
            await refuse(*refusal or (413, TOO_LARGE))(scope, receive, send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413, TOO_LARGE)
            return message

        await self._app(scope, counted, send)


def declares_too_much(headers: Headers) -> bool:
    length = headers.get("content-length", "")
    return length.isdecimal() and float(length) > MAX_BODY_BYTES


def refuse(status: int, detail: str) -> JSONResponse:
    later = {"Retry-After": "1"}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: later, 503: later}.get(status)
    return JSONResponse({"detail": detail}, status, headers)


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
