"""One file of input: local, remote, compressed, or inside a zip archive."""

import hashlib
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa
from pyarrow import fs

from ray_absa.errors import InputError

COMPRESSED = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")
READ_ERRORS = (OSError, EOFError, pa.ArrowException, lzma.LZMAError, zipfile.BadZipFile, zlib.error)

_CODECS = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "zstd": re.compile(rb"\x28\xb5\x2f\xfd"),
    "bz2": re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"),
    "xz": re.compile(rb"\xfd7zXZ\x00"),
}
_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class InputFile:
    """A file as it was when it was found."""

    name: str  # as the user would write it
    filesystem: fs.FileSystem
    path: str
    state: tuple[int, ...]  # from `file_state`
    member: zipfile.ZipInfo | None = None  # set if `path` is the archive that holds the file

    @property
    def is_local(self) -> bool:
        """Whether only this machine can read the file."""
        return isinstance(self.filesystem, fs.LocalFileSystem)

    @property
    def size(self) -> int:
        """The bytes of the file as it is stored, or as it comes out of its archive."""
        return self.member.file_size if self.member else self.state[0]

    @cached_property
    def file_name(self) -> str:
        """The last part of the name, in lower case."""
        return PurePosixPath(self.name.lower()).name

    @cached_property
    def suffix(self) -> str:
        """The ending that tells the format, under any compression."""
        path = PurePosixPath(self.file_name if "." in self.file_name else self.path.lower())
        return (path.with_suffix("") if path.suffix in COMPRESSED else path).suffix

    @property
    def partition(self) -> dict[str, str | None]:
        """The columns that Hive and Spark write as folders, such as `shop=north/`."""
        folders = (folder.partition("=") for folder in PurePosixPath(self.name).parent.parts)
        return {
            unquote(column): None if value == _HIVE_NULL else unquote(value)
            for column, equals, value in folders
            if column and equals
        }

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        """Yield the decompressed content."""
        with ExitStack() as stack:
            stream: Any = stack.enter_context(self.open_seekable())
            start = stream.read(10)
            stream.seek(0)
            codec = next((name for name, magic in _CODECS.items() if magic.match(start)), None)
            if codec == "xz":
                stream = stack.enter_context(lzma.open(stream))
            elif codec:
                stream = stack.enter_context(pa.CompressedInputStream(stream, codec))
            yield io.BufferedReader(stream, 1 << 16 if self.is_local else 1 << 20)

    @contextmanager
    def open_seekable(self) -> Iterator[IO[bytes]]:
        """Yield the bytes as they are stored, or as they come out of the archive."""
        with self._open_stored() as file:
            if self.member is None:
                yield file
                return
            archive = zipfile.ZipFile(file)
            try:
                member = archive.open(self.member)
            except RuntimeError as error:  # a password, or a rare kind of compression
                raise InputError(f"Cannot read {self.name}. Unpack the archive first.") from error
            with archive, member:
                yield member

    def fingerprint(self) -> str:
        """Return a value that changes when the content does. A remote file is not fetched."""
        if self.member:
            content = f"{self.member.file_size} bytes with CRC {self.member.CRC:08x}"
        elif self.is_local:
            with open(self.path, "rb") as file:
                content = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        else:
            content = f"{self.state[0]} bytes at {self.state[1]}"
        return f"{content} in {self.partition}" if self.partition else content

    def check_unchanged(self) -> None:
        """Raise InputError if the file has been written to or replaced since it was found."""
        try:
            unchanged = file_state(self.filesystem, self.path) == self.state
        except FileNotFoundError:
            unchanged = False
        if not unchanged:
            raise InputError(
                f"{self.name} changed while it was being read. Score it when it is complete."
            )

    def _open_stored(self) -> Any:
        if self.is_local:  # Arrow cannot open a file whose name is not UTF-8
            return open(self.path, "rb")
        return self.filesystem.open_input_file(self.path)


def file_state(filesystem: fs.FileSystem, path: str) -> tuple[int, ...]:
    """Return a file's size and the times of its last change."""
    if isinstance(filesystem, fs.LocalFileSystem):
        status = os.stat(path)
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return remote_state(filesystem.get_file_info(path))


def remote_state(info: fs.FileInfo) -> tuple[int, ...]:
    """Return `file_state` from an entry of a listing."""
    # S3 lists times in milliseconds, but gives a single object's in whole seconds.
    return info.size, (info.mtime_ns or 0) // 10**9 * 10**9
