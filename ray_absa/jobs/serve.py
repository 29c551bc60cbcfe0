"""Run the endpoint on a private Ray until it is told to stop."""

import http.client
import logging
import secrets
import signal
import socket
import threading
from contextlib import closing, suppress

from ray_absa.distributed.runtime import environment, ray_runtime
from ray_absa.endpoint.front import DRAIN_KEY, DRAIN_PATH, ONLY_APP, PROXY_VARIABLES, REPLICAS
from ray_absa.endpoint.guard import Access
from ray_absa.endpoint.service import ServedFiles
from ray_absa.endpoint.settings import ServeSettings
from ray_absa.errors import InputError
from ray_absa.inference.devices import available_cores

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 120
_SERVE_VARIABLES = {
    "RAY_SERVE_LOG_TO_STDERR": "0",
    # On a busy machine the proxy takes longer to start than Serve's own 5 seconds.
    "RAY_SERVE_PROXY_READY_CHECK_TIMEOUT_S": "60",
    # A replica scores on a thread of its own, so Serve's extra event loops would only add delay.
    "RAY_SERVE_RUN_USER_CODE_IN_SEPARATE_THREAD": "0",
    "RAY_SERVE_RUN_ROUTER_IN_SEPARATE_LOOP": "0",
}
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(settings: ServeSettings, host: str, port: int) -> None:
    """Serve on `host` and `port` until SIGINT or SIGTERM, then answer the requests in flight."""
    Access.from_environment(settings.behind_gateway).check_host(host)
    files = ServedFiles.read(settings)
    _check_free(host, port)

    drain_key, stop = secrets.token_hex(16), threading.Event()
    variables = {
        **PROXY_VARIABLES,
        **_SERVE_VARIABLES,
        DRAIN_KEY: drain_key,
        ONLY_APP: "1",
        REPLICAS: str(settings.max_replicas),
    }
    log.info("Starting Ray.")
    with environment(variables), ray_runtime(None, max(available_cores(), settings.max_replicas)):
        from ray_absa.distributed import serving  # imports Ray, which reads the environment

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        serving.start(settings, files, host, port)
        log.info("Serving on http://%s:%d", f"[{host}]" if ":" in host else host, port)
        stop.wait()
        log.info("Finishing the requests in flight.")
        _drain(_LOOPBACK_OF.get(host, host), port, drain_key)


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not port:
            raise OSError("a port is from 1 to 65535")
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error


def _drain(host: str, port: int, key: str) -> None:
    """Wait for the requests in flight. Serve would drop those that still wait for a replica."""
    connection = http.client.HTTPConnection(host, port, timeout=_DRAIN_SECONDS)
    with suppress(OSError), closing(connection):
        connection.request("POST", DRAIN_PATH, headers={"x-drain-key": key})
        connection.getresponse()
