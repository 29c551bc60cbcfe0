"""Start a private Ray that stays on this machine, or join a cluster.

Ray reads several of these settings when it is imported, so import it inside `ray_runtime`.
"""

import logging
import os
import secrets
import signal
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from ray_absa.distributed.internals import loopback_only, temp_dir_option
from ray_absa.errors import InputError
from ray_absa.storage.scratch import scratch_folder

_ALWAYS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",  # a head reports even that it will not report
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, Ray would upload the current folder
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
    "RAY_CHDIR_TO_TRIAL_DIR": "0",  # so that a spec's relative paths hold on the workers
    "RAY_TRAIN_HEALTH_CHECK_INTERVAL_S": "0.5",
    "RAY_AIR_NEW_OUTPUT": "0",  # the new one prints a table even when told to be silent
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",
    "TUNE_DISABLE_SIGINT_HANDLER": "1",
    "TUNE_GLOBAL_CHECKPOINT_S": "5",
}
_PRIVATE = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on Linux too: bind to loopback alone
    "RAY_AUTH_MODE": "token",
    "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    "RAY_worker_niceness": "0",
    "RAY_prestart_worker_first_driver": "0",
}
# Parts are small and compressed. A small store keeps the reader from running far ahead.
_STORE_BYTES_PER_CORE = 8 << 20
_LEAST_STORE_BYTES = 80 << 20
_LONGEST_TEMP_PATH = 16  # Ray's sockets lie below it, and their paths may not pass 107 bytes


@contextmanager
def ray_runtime(address: str | None, cores: int) -> Iterator[None]:
    """Join the cluster at `address`, or start a private Ray with `cores`, for the block.

    A Ray that the caller has started is used as it is.
    """
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield
        return
    with ExitStack() as stack:
        stack.enter_context(environment(_ALWAYS))
        restore_sigterm = _sigterm_restorer()
        stack.callback(restore_sigterm)
        stack.callback(_shut_down)
        if address:
            _join(address)
        else:
            _start_private(cores, stack)
        restore_sigterm()
        yield


def quiet_ray() -> None:
    """Silence Ray's loggers. Its libraries set theirs up when imported, so call this after."""
    jobs = (".dashboard.modules.job.sdk", ".dashboard.modules.dashboard_sdk")
    for library in ("", ".data", ".serve", ".train", ".tune", *jobs):
        logging.getLogger(f"ray{library}").setLevel(logging.CRITICAL)


def ray_failure(error: BaseException) -> InputError:
    """Return an error that gives the last line of Ray's, without its traceback."""
    cause = str(error).strip().splitlines()[-1]
    return InputError(f"Ray could not finish: {cause}\nThe same command resumes.")


def private_home(stack: ExitStack) -> str:
    """Return the folder to start a private Ray in, and to give it as its HOME.

    While `stack` lasts, such a Ray stays on this machine. Afterwards, even if this process is
    killed, its processes are ended and the folder is deleted.
    """
    import psutil

    from ray_absa.distributed import janitor

    parent = tempfile.gettempdir()
    if len(parent) > _LONGEST_TEMP_PATH and os.name == "posix":
        parent = "/tmp"
    home = stack.enter_context(scratch_folder(parent))
    watcher = subprocess.Popen(
        [sys.executable, "-P", janitor.__file__, str(os.getpid()), str(home.parent)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # so that a signal to this process's group spares it
    )
    stack.callback(watcher.wait)
    stack.callback(watcher.kill)
    stack.enter_context(environment(_ALWAYS | _PRIVATE | {"RAY_AUTH_TOKEN": _token()}))
    stack.enter_context(environment({"PYTHONUSERBASE": site.getuserbase()}))
    stack.enter_context(loopback_only())

    def stop() -> None:
        # A worker now and then deadlocks as it exits, when Ray has already let go of it.
        processes = janitor.ray_processes(psutil.Process(), str(home))
        _shut_down()
        janitor.kill_all(processes)

    stack.callback(stop)
    # Without this file in its home, Ray asks the clouds' metadata addresses where it is running.
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    return str(home)


def _start_private(cores: int, stack: ExitStack) -> None:
    home = private_home(stack)
    import ray

    workers = {"env_vars": {"HOME": str(Path.home())}}  # for their credentials and caches
    with environment({"HOME": home}):
        ray.init(
            address="local",
            num_cpus=cores,
            include_dashboard=False,
            object_store_memory=max(_LEAST_STORE_BYTES, cores * _STORE_BYTES_PER_CORE),
            log_to_driver=False,
            logging_level=logging.ERROR,
            runtime_env=workers,
            **temp_dir_option(home),
        )


def _shut_down() -> None:
    if ray := sys.modules.get("ray"):
        ray.shutdown()


def _sigterm_restorer() -> Callable[[], None]:
    """Ray takes over SIGTERM as it starts, and would print a native stack dump."""
    handler = signal.getsignal(signal.SIGTERM)

    def restore() -> None:
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)

    return restore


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
def environment(values: Mapping[str, str]) -> Iterator[None]:
    """Set the environment variables `values` for the length of the block."""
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
