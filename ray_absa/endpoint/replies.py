"""JSON replies, and those that refuse a request."""

import json

from starlette.responses import Response

_RETRY = {"Retry-After": "1"}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    429: _RETRY,
    503: _RETRY,
}


def to_json(value: object) -> str:
    """Return compact JSON. It is ASCII, as a text may hold half an emoji, which UTF-8 cannot."""
    return json.dumps(value, separators=(",", ":"))


def refuse(status: int, detail: str) -> Response:
    """Return a reply with this status, its usual headers, and `detail` as the cause."""
    return Response(to_json({"detail": detail}), status, _HEADERS.get(status), "application/json")
