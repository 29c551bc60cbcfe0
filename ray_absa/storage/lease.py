"""A lock for object stores, which have none: the holder keeps rewriting a file while it lives."""

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from pyarrow import fs

from ray_absa.background import in_background
from ray_absa.errors import InputError

RENEWAL_SECONDS = 2.0
# Counted in renewals. A holder doubts its lease before any other run may take it.
_DOUBTED_AFTER = 3
_TAKEN_AFTER = 4

_held: list["_Lease"] = []


@contextmanager
def leased(filesystem: fs.FileSystem, path: str, folders: Sequence[str]) -> Iterator[None]:
    """Hold the lease in the file `path`. `check_lease` then guards the writes to `folders`.

    Raises BlockingIOError if a live run holds it.
    """
    lease = _Lease(filesystem, path, folders)

    def keep_renewing(released: threading.Event) -> None:
        while not released.wait(RENEWAL_SECONDS):
            with suppress(OSError):  # the next write will try again, and report it
                lease.renew()

    lease.acquire()
    _held.append(lease)
    try:
        with in_background(keep_renewing):
            yield
    finally:
        _held.remove(lease)
        with suppress(OSError):  # a lease that stays behind runs out by itself
            lease.release()


def check_lease(path: str) -> None:
    """Raise InputError if this process has lost a lease that guards `path`."""
    for lease in _held.copy():
        if any(f"{path}/".startswith(f"{folder}/") for folder in lease.folders):
            lease.check()


class _Lease:
    def __init__(self, filesystem: fs.FileSystem, path: str, folders: Sequence[str]) -> None:
        self.folders = folders
        self._filesystem, self._path = filesystem, path
        self._owner = secrets.token_bytes(8)
        self._renewed_at = 0.0
        self._is_lost = False
        self._renewing = threading.Lock()

    def acquire(self) -> None:
        if seen := self._read():
            time.sleep(_TAKEN_AFTER * RENEWAL_SECONDS)
            if self._read() not in (seen, b""):
                raise BlockingIOError
        self._write()
        if self._is_lost:
            raise BlockingIOError

    def renew(self) -> None:
        with self._renewing:
            if self._is_ours():
                self._write()

    def check(self) -> None:
        if self._is_in_doubt():
            self.renew()
        if self._is_lost:
            raise InputError(
                f"Another run took over {self.folders[0]} while this one was paused or cut off "
                "from it. This one has stopped writing."
            )

    def release(self) -> None:
        if self._is_ours():
            self._filesystem.delete_file(self._path)

    def _is_in_doubt(self) -> bool:
        # The monotonic clock would miss the time that a machine spends asleep.
        return abs(time.time() - self._renewed_at) > _DOUBTED_AFTER * RENEWAL_SECONDS

    def _is_ours(self) -> bool:
        if not self._read().startswith(self._owner):
            self._is_lost = True
        return not self._is_lost

    def _read(self) -> bytes:
        with suppress(FileNotFoundError), self._filesystem.open_input_stream(self._path) as file:
            return bytes(file.read())
        return b""

    def _write(self) -> None:
        started = time.time()
        with self._filesystem.open_output_stream(self._path) as stream:
            stream.write(self._owner + secrets.token_bytes(8))
        if self._is_in_doubt():
            # Another run may be claiming the lease just now. The later write wins.
            time.sleep(RENEWAL_SECONDS / 4)
            self._is_ours()
        self._renewed_at = started
