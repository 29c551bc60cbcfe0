"""Who may call what. A replica checks this before it reads a body."""

import hashlib
import hmac
import ipaddress
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ray_absa.endpoint.replies import refuse
from ray_absa.endpoint.settings import ADMIN_KEY, API_KEY, key_from
from ray_absa.errors import InputError

# These tell nothing of the model or its use.
OPEN_PATHS = ("/", "/docs", "/openapi.json", "/healthz", "/readyz")
ASSETS_PATH = "/docs-assets"

# Proxies and tunnels add a header whose name holds one of these, as X-Forwarded-For does.
_PROXY_HEADER_PARTS = ("forwarded", "real-ip", "client-ip", "connecting-ip", "x-envoy-")


def is_loopback(host: str | None) -> bool:
    """Return whether `host` is a name or an address of this machine alone."""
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
        """Return the access that the keys in this process's environment give."""
        api_key, admin_key = key_from(API_KEY), key_from(ADMIN_KEY)
        return cls(
            _digest(api_key) if api_key else None,
            _digest(admin_key) if admin_key else None,
            behind_gateway,
        )

    @property
    def is_local_only(self) -> bool:
        """Whether nothing checks clients, so that only this machine may be served."""
        return not (self.api_key or self.behind_gateway)

    def check_host(self, host: str | None) -> None:
        """Raise InputError if listening on `host` would serve other machines unchecked."""
        if self.is_local_only and not is_loopback(host):
            raise InputError(
                f"Other machines can reach {host or 'this address'}, so it needs a key in "
                f"{API_KEY}. If a gateway checks clients, say so with --behind-gateway "
                "(behind_gateway: true in a Serve config)."
            )

    def refusal(self, scope: Scope) -> Response | None:
        """Return the reply that refuses an HTTP request, or None if it may go on."""
        headers = Headers(scope=scope)
        # A web page can point its own name at loopback, and so reach an endpoint without a key.
        if self.is_local_only and not is_loopback(_host_name(headers)):
            return refuse(403, "Without a key, the endpoint answers only under a loopback name.")
        path = scope["path"].removeprefix(scope.get("root_path", "").rstrip("/")) or "/"
        if path in OPEN_PATHS or path.startswith(f"{ASSETS_PATH}/"):
            return None

        key = _sent_key(headers)
        if _matches(key, self.admin_key):
            return None
        if self.api_key and not key:
            return refuse(401, "Send the API key as: Authorization: Bearer KEY.")
        if self.api_key and not _matches(key, self.api_key):
            return refuse(401, "The API key is wrong.")
        if scope["method"] != "PUT":
            return None

        needs_key = f"Replacing a lexicon or the corrections takes the key in {ADMIN_KEY}."
        if self.admin_key or not self.is_local_only:
            return refuse(403, needs_key)
        if _is_forwarded(scope, headers):
            return refuse(403, f"The request came through a proxy. {needs_key}")
        return None


class Guard:
    """ASGI middleware that refuses the requests that `access` does not allow."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._access.refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)


def _is_forwarded(scope: Scope, headers: Headers) -> bool:
    # With a bare `proxy_pass`, nginx adds no header, but most releases speak HTTP/1.0.
    if scope.get("http_version") == "1.0" or "via" in headers:
        return True
    return any(part in name for name in headers for part in _PROXY_HEADER_PARTS)


def _host_name(headers: Headers) -> str:
    """Return the Host header without its port."""
    host = headers.get("host", "localhost").lower()
    has_port = ":" in host and not host.endswith("]")
    return host.rpartition(":")[0] if has_port else host


def _sent_key(headers: Headers) -> str:
    scheme, _, bearer = headers.get("authorization", "").partition(" ")
    return bearer.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")


def _matches(key: str, digest: bytes | None) -> bool:
    return digest is not None and hmac.compare_digest(_digest(key), digest)


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
