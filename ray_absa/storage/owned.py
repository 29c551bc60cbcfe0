"""The record of the files that ray-absa wrote in a folder. Only those are replaced or deleted.

A file is ours while it has a name and a content that we recorded. So a copied folder is still
ours, and a file that someone has edited, or has put under one of our names, is not.

The record is a hidden folder with an empty file, `NAME.DIGEST`, for each file. An entry is made
before its file, so a killed run leaves nothing unrecorded. No entry is ever rewritten, so threads
and machines can write different files at once.
"""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from ray_absa.errors import InputError
from ray_absa.storage.storage_path import PARTIAL_SUFFIX, TRANSFERS, StoragePath

RECORD = ".ray-absa-files"

_DIGEST_LENGTH = 20
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class OwnedFiles:
    """What ray-absa wrote in `folder`. A name is a path below it, such as `scores/a.parquet`."""

    def __init__(self, folder: StoragePath) -> None:
        self.folder = folder
        self._record = folder / RECORD

    def has_record(self) -> bool:
        """Whether anything is recorded. Releases before the record existed left none."""
        return bool(self._entries())

    def recorded(self) -> set[str]:
        """The names in the record, whether or not their files are still there and unchanged."""
        return set(self._entries())

    def owns(self, name: str) -> bool:
        """Whether `name` is a file with a content that we wrote there. Reads the file."""
        return (self.folder / name).is_file() and self._entry(name, self._digest(name)).is_file()

    def adopt(self, names: Iterable[str]) -> None:
        """Record, as they are now, files that an earlier release wrote. Skips missing ones."""
        present = [name for name in names if (self.folder / name).is_file()]
        self._each(lambda name: self._entry(name, self._digest(name)).touch(), present)

    def check_free(self, *names: str) -> None:
        """Raise InputError unless each of `names` is absent, or a file of ours."""
        for name in names:
            if (self.folder / name).exists() and not self.owns(name):
                raise InputError(
                    f"{self.folder / name} was not written by ray-absa, or has been changed "
                    "since, and would be replaced. Move it away, or choose another output."
                )

    @contextmanager
    def replacing(self, name: str) -> Iterator[IO[bytes]]:
        """Write and record a file, as `StoragePath.replacing` does. Refuses another's file."""
        target = self.folder / name
        self.check_free(name)
        target.parent.mkdir()
        with target.replacing() as file:
            yield file
            self.check_free(name)  # writing may have taken long
            earlier = self._digest(name) if target.is_file() else None
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
            self._entry(name, digest).touch()
        if earlier and earlier != digest:
            self._entry(name, earlier).remove()

    def write(self, name: str, content: bytes | str) -> None:
        """Write and record a whole file. Text is stored as UTF-8."""
        with self.replacing(name) as file:
            file.write(content.encode() if isinstance(content, str) else content)

    def copy_from(self, source: Path, name: str) -> None:
        """Write and record a copy of the local file `source`."""
        with source.open("rb") as content, self.replacing(name) as file:
            shutil.copyfileobj(content, file)

    def remove(self, *names: str) -> None:
        """Delete our files at or below `names`, and the folders that this empties. Others stay."""
        entries = self._entries()

        def remove_if_ours(name: str) -> None:
            if name.endswith(PARTIAL_SUFFIX) or (name in entries and self.owns(name)):
                (self.folder / name).remove()

        for name in names:
            self._each(remove_if_ours, self._files_at(name))
            self._forget(name, entries)

    def move(self, source: str, target: str) -> None:
        """Move the recorded files at or below `source` to `target`. After a break, move again."""
        entries = self._entries()

        def move_one(name: str) -> None:
            moved = target + name.removeprefix(source)
            self.check_free(moved)
            for digest in entries[name]:
                self._entry(moved, digest).touch()
            (self.folder / moved).parent.mkdir()
            (self.folder / name).move_to(self.folder / moved)

        self._each(move_one, [name for name in self._files_at(source) if name in entries])
        self.remove(source)

    def _forget(self, top: str, entries: dict[str, list[str]]) -> None:
        below = [name for name in entries if f"{name}/".startswith(f"{top}/")]
        self._each(StoragePath.remove, [self._entry(n, d) for n in below for d in entries[n]])
        for folder in (self.folder / top, self._record / top):
            with suppress(OSError):
                folder.remove_empty_folders()

    def _entry(self, name: str, digest: str) -> StoragePath:
        return self._record / f"{name}.{digest[:_DIGEST_LENGTH]}"

    def _entries(self) -> dict[str, list[str]]:
        """The digests that each recorded name may have: two, if a replacement was broken off."""
        entries = defaultdict(list)
        for entry in self._record.file_names():
            name, _, digest = entry.rpartition(".")
            entries[name].append(digest)
        return dict(entries)

    def _digest(self, name: str) -> str:
        return (self.folder / name).sha256()

    def _files_at(self, name: str) -> list[str]:
        path = self.folder / name
        return [name] if path.is_file() else [f"{name}/{below}" for below in path.file_names()]

    @staticmethod
    def _each(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
        with ThreadPoolExecutor(TRANSFERS) as pool:
            return list(pool.map(function, items))
