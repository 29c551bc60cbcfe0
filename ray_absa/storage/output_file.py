"""The output of a command that writes one file."""

from collections.abc import Callable
from pathlib import Path

from ray_absa.errors import InputError
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath


class OutputFile:
    """A file to write. Opening it refuses, before any work, one that may not be replaced.

    `is_earlier_result` recognises a file of a release that kept no record of what it wrote.
    """

    def __init__(
        self,
        location: str | Path,
        *,
        overwrite: bool,
        is_earlier_result: Callable[[StoragePath], bool] = lambda _: False,
    ) -> None:
        self.path = StoragePath.of(location)
        self._owned, name = OwnedFiles(self.path.parent), self.path.name
        if not self.path.exists():
            return
        if not (overwrite and self.path.is_file()):
            raise InputError(f"{self.path} exists. Pass --overwrite to replace an earlier result.")
        if name not in self._owned.recorded() and is_earlier_result(self.path):
            self._owned.adopt([name])
        self._owned.check_free(name)

    def write(self, content: bytes | str) -> None:
        """Write and record the file."""
        self._owned.write(self.path.name, content)
