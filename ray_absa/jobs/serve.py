"""Run the endpoint on a private Ray until it is told to stop."""

import http.client
import logging
import secrets
import signal
import socket
import threading
from contextlib import closing, suppress

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import environment, quiet_ray, ray_failure, ray_runtime
from ray_absa.endpoint.front import DRAIN_KEY, DRAIN_PATH, PROXY_VARIABLES, REPLICAS
from ray_absa.endpoint.guard import Access
from ray_absa.endpoint.settings import ServeSettings
from ray_absa.errors import InputError
from ray_absa.inference.loading import Setup
from ray_absa.inference.runtime import available_cores
from ray_absa.lexicon.files import read_lexicon

log = logging.getLogger(__name__)

_REQUEST_SECONDS = 300
_DRAIN_SECONDS = 120
_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(settings: ServeSettings, host: str, port: int) -> None:
    """Returns after SIGINT or SIGTERM, once the requests in flight are answered."""
    Access.from_environment(settings.behind_gateway).check_host(host)
    Setup.of(settings.model, settings.lexicon, settings.overrides, settings.categories)
    for path in settings.lexicons.values():
        read_lexicon(path)
    _check_free(host, port)

    key, stop = secrets.token_hex(16), threading.Event()
    variables = PROXY_VARIABLES | {DRAIN_KEY: key, "RAY_SERVE_LOG_TO_STDERR": "0"}
    variables[REPLICAS] = str(settings.max_replicas)
    log.info("Starting Ray.")
    with environment(variables), ray_runtime(None, max(available_cores(), settings.max_replicas)):
        from ray import serve

        from ray_absa.distributed.serving import application

        quiet_ray()
        Resources(None, max(settings.min_replicas, 1), settings.gpus_per_replica).count()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        try:
            options = {"host": host, "port": port, "request_timeout_s": _REQUEST_SECONDS}
            serve.start(http_options=options, logging_config={"enable_access_log": False})
            quiet_ray()
            serve.run(application(settings.model_dump()), name="ray-absa")
            log.info("Serving on http://%s:%d", f"[{host}]" if ":" in host else host, port)
            stop.wait()
            log.info("Finishing the requests in flight.")
            _drain(_EVERY_INTERFACE.get(host, host), port, key)
        except RuntimeError as error:
            raise ray_failure(error) from error


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not port:
            raise OSError("a port is from 1 to 65535")
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error


def _drain(host: str, port: int, key: str) -> None:
    """Serve's own shutdown would drop the requests that still wait for a replica."""
    connection = http.client.HTTPConnection(host, port, timeout=_DRAIN_SECONDS)
    with suppress(OSError), closing(connection):
        connection.request("POST", DRAIN_PATH, headers={"x-drain-key": key})
        connection.getresponse()
