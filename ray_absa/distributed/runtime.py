"""Start a private Ray that stays on this machine, or join a cluster.

Ray reads several of these settings when it is imported, so import it inside `ray_runtime`.
"""

import logging
import os
import secrets
import site
import socket
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from ray_absa.errors import InputError

_ALWAYS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",  # a head reports even that it will not report
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, Ray would upload the current folder
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
}
_PRIVATE = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on Linux too: bind to loopback alone
    "RAY_AUTH_MODE": "token",
    "RAY_worker_niceness": "0",
    "RAY_prestart_worker_first_driver": "0",
}
# Parts are small and compressed. A small store keeps the reader from running far ahead.
_STORE_BYTES_PER_CORE = 8 << 20
_LEAST_STORE_BYTES = 80 << 20
_LONGEST_TEMP_PATH = 24  # Ray's sockets lie below it, and their paths may not pass 107 bytes


@contextmanager
def ray_runtime(address: str | None, cores: int) -> Iterator[None]:
    """Ray for the length of the block. One that the caller has started is used as it is."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield
        return
    with ExitStack() as stack:
        stack.enter_context(_environment(_ALWAYS))
        stack.callback(lambda: "ray" in sys.modules and sys.modules["ray"].shutdown())
        if address:
            _join(address)
        else:
            _start_private(cores, stack)
        yield


def _start_private(cores: int, stack: ExitStack) -> None:
    parent = tempfile.gettempdir()
    parent = "/tmp" if len(parent) > _LONGEST_TEMP_PATH and os.name == "posix" else parent
    home = stack.enter_context(
        tempfile.TemporaryDirectory(prefix="absa", dir=parent, ignore_cleanup_errors=True)
    )
    stack.enter_context(_environment(_PRIVATE | {"RAY_AUTH_TOKEN": _token()}))
    import ray
    from ray._private import ray_constants

    # In case Ray was imported before the environment was set.
    stack.callback(setattr, ray_constants, "ENABLE_RAY_CLUSTER", ray_constants.ENABLE_RAY_CLUSTER)
    ray_constants.ENABLE_RAY_CLUSTER = False
    stack.callback(ray.shutdown)

    # Without this file in its home, Ray asks the clouds' metadata addresses where it is running.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
    own_home = Path.home()
    kept = {  # what workers would otherwise look for in the new home
        "AWS_SHARED_CREDENTIALS_FILE": own_home / ".aws/credentials",
        "AWS_CONFIG_FILE": own_home / ".aws/config",
        "PYTHONUSERBASE": Path(site.getuserbase()),
    }
    with _environment({"HOME": home} | {k: os.environ.get(k, str(v)) for k, v in kept.items()}):
        ray.init(
            address="local",
            num_cpus=cores,
            include_dashboard=False,
            object_store_memory=max(_LEAST_STORE_BYTES, cores * _STORE_BYTES_PER_CORE),
            log_to_driver=False,
            logging_level=logging.ERROR,
            _temp_dir=home,
        )


def _join(address: str) -> None:
    if address != "auto":
        host, _, port = address.rpartition(":")
        if "://" in address or not port.isdigit():
            raise InputError(f"--address takes the head node's HOST:PORT, or auto; not {address}.")
        try:  # Ray itself would keep trying for minutes
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        except (OSError, OverflowError) as error:
            raise InputError(f"No Ray cluster answers at {address}: {error}") from error
    import ray

    try:
        ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, RuntimeError, ray.exceptions.RayError) as error:
        raise InputError(f"Cannot join the Ray cluster at {address}: {error}") from error


@cache
def _token() -> str:
    """One for the process, because Ray remembers the first that it reads."""
    return os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex(32)


@contextmanager
def _environment(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
