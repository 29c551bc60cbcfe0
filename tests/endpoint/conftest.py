"""The endpoint's app in this process, without Ray."""

import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn

from ray_absa.endpoint.api import build_api
from ray_absa.endpoint.guard import Access
from ray_absa.endpoint.service import ServedFiles, Service
from ray_absa.endpoint.settings import ADMIN_KEY, API_KEY, ServeSettings


class OneReplica:
    """A cluster that is one service."""

    def __init__(self, service):
        self._service, self._uploads = service, {}

    async def publish(self, name, content):
        self._uploads[name] = content
        await asyncio.to_thread(self._service.use_uploads, self._uploads)

    async def metrics(self):
        return ""


def _app(api_key="", admin_key="", **options):
    settings = ServeSettings.of(options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(API_KEY, api_key)
        patch.setenv(ADMIN_KEY, admin_key)
        access = Access.from_environment(settings.behind_gateway)
    service = Service(ServedFiles.read(settings), "cpu")
    return build_api(service, OneReplica(service), access)


@contextmanager
def _listening(app):
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, loop="asyncio"))
    with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@pytest.fixture(scope="session")
def make_app():
    """Takes the two keys and the fields of ServeSettings, and gives an ASGI app."""
    return _app


@pytest.fixture(scope="module")
def listen():
    """Takes an ASGI app, serves it on loopback, and gives its URL."""
    with ExitStack() as stack:
        yield lambda app: stack.enter_context(_listening(app))


@pytest.fixture
def stall():
    """Takes a URL, and gives a socket that has sent `sent` bytes of a longer body to it."""
    with ExitStack() as stack:

        def stall(url, sent=1, headers="", rest=b""):
            port = int(url.rpartition(":")[2])
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
            head = f"POST /v1/analyze HTTP/1.1\r\nHost: localhost\r\n{headers}"
            head += f"Content-Type: application/json\r\nContent-Length: {sent + 12}\r\n\r\n"
            client.sendall(head.encode() + b" " * sent + rest)
            return client

        yield stall
