"""Temporary folders that do not outlive a killed run for ever."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "absa"  # short, because Ray's socket paths lie below it
_LOCK = ".ray-absa-lock"
_MARKER = ".ray-absa-scratch"


@contextmanager
def scratch_folder(parent: str | Path | None = None) -> Iterator[Path]:
    """Yield an empty folder below `parent`, by default the system's, and delete it afterwards.

    The folders that killed runs left there are deleted first.
    """
    parent = Path(parent or tempfile.gettempdir())
    for marker in parent.glob(f"{_PREFIX}*/{_MARKER}"):
        with suppress(OSError), FileLock(marker.with_name(_LOCK), blocking=False):
            shutil.rmtree(marker.parent)
    holder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    try:
        with FileLock(holder / _LOCK):
            (holder / _MARKER).touch()  # only now, so that no other run finds it unlocked
            (holder / "d").mkdir()
            yield holder / "d"
    finally:
        shutil.rmtree(holder, ignore_errors=True)
