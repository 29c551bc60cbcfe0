"""What tests of several packages share, other than fixtures."""

import os
import re
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from hypothesis import strategies as st
from pyarrow import parquet

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "ray_absa"]


# A network of its own, with nothing but loopback.
ISOLATED = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "-"]


def needs(*command):
    if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"cannot run {shlex.join(command)}")


def wait_for(condition, seconds=200):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def titled(parent, pattern):
    """The processes below `parent` whose command line matches."""
    found = []
    for process in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if re.search(pattern, " ".join(process.cmdline())):
                found.append(process)
    return found


@contextmanager
def started(*command, **options):
    """A process that ends with the block, as does all that it started."""
    # A shell's background job ignores Ctrl-C, and so would its children.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    process = psutil.Popen(list(map(str, command)), start_new_session=True, **options)
    try:
        yield process
    finally:
        own = [p for p in psutil.process_iter() if session_of(p) == process.pid]
        with suppress(psutil.NoSuchProcess):
            own += process.children(recursive=True)
        for member in own:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


def session_of(process):
    with suppress(OSError):
        return os.getsid(process.pid)


class Gate:
    """Holds the work of the processes that a test starts, so that it can interrupt them midway.

    A unit of work is a part to score, a model to fit, or a batch of the endpoint's.
    """

    def __init__(self, folder):
        self._folder = folder
        paths = filter(None, [str(ROOT / "tests/gate"), os.environ.get("PYTHONPATH")])
        self.variables = {"TEST_GATE": str(folder), "PYTHONPATH": os.pathsep.join(paths)}

    @contextmanager
    def shut(self, after=0):
        """Let `after` units through, and hold the others until the block ends."""
        self.allow(after)
        (self._folder / "shut").touch()
        try:
            yield
        finally:
            for file in list(self._folder.iterdir()):
                file.unlink(missing_ok=True)

    def allow(self, units):
        for _ in range(units):
            (self._folder / f"ticket-{secrets.token_hex(8)}").touch()

    def held(self):
        """The processes that wait at the gate."""
        found = set()
        for mark in self._folder.glob("held-*"):
            with suppress(psutil.NoSuchProcess):
                found.add(psutil.Process(int(mark.name.removeprefix("held-"))))
        return set(filter(is_alive, found))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


TERMS = {"zip": "build", "seam": "build", "sleeve": "fit", "collar": "fit"}
WORDS = {"great": "positive", "lovely": "positive", "awful": "negative", "poor": "negative"}
OPENINGS = ["the", "this", "my", "its", "that", "our"]


def run(*arguments, prefix=(), **options):
    command = [*prefix, *COMMAND, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=400, **options)
    assert "Traceback" not in result.stderr, result.stderr
    return result


def scored_rows(output):
    return parquet.read_table(Path(output) / "scores").to_pylist()


def verdicts(result, kind="term"):
    assert result.error is None
    return [(o.aspect, o.polarity) for o in result.opinions if o.kind == kind]


PIECES = [
    "tea",
    " ",
    ". ",
    "!",
    "\n",
    "<br />",
    "<b>",
    "&amp;",
    "&#39;",
    "e\u0301",
    "😀",
    "'s",
    "<",
    "A",
]
messy_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
