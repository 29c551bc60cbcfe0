"""Turn paths, folders, globs and URLs into files."""

import glob
import hashlib
import io
import logging
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import pyarrow as pa
from pyarrow import fs

from ray_absa.errors import InputError
from ray_absa.storage.paths import expand, shown

log = logging.getLogger(__name__)

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
JSON = (".json", ".jsonl", ".ndjson")
DELIMITED = (".csv", ".tsv", ".tab")
_KNOWN = (*WORKBOOKS, *PARQUET, *JSON, *DELIMITED, ".txt")
_COMPRESSED = (".gz", ".gzip", ".zst", ".zstd", ".bz2")
_MAGIC = {b"\x1f\x8b": "gzip", b"\x28\xb5\x2f\xfd": "zstd", b"BZh91AY": "bz2"}
_NOT_DATA = (".", "_", "~$", "readme", "license", "licence")


@dataclass(frozen=True)
class InputFile:
    name: str  # as the user would write it
    filesystem: fs.FileSystem
    path: str
    size: int
    modified: int | None

    @property
    def is_local(self) -> bool:
        return isinstance(self.filesystem, fs.LocalFileSystem)

    @property
    def suffix(self) -> str:
        """The one that tells the format, under any compression."""
        path = PurePosixPath(self.path.lower())
        return (path.with_suffix("") if path.suffix in _COMPRESSED else path).suffix

    def open(self) -> io.BufferedReader:
        """The decompressed content."""
        with self.open_seekable() as file:
            start = file.read(8)
        compression = next((c for magic, c in _MAGIC.items() if start.startswith(magic)), None)
        return io.BufferedReader(self.filesystem.open_input_stream(self.path, compression), 1 << 16)

    def open_seekable(self) -> pa.NativeFile:
        return self.filesystem.open_input_file(self.path)

    def fingerprint(self) -> str:
        """Changes when the content does. A remote file is not fetched twice just for this."""
        if not self.is_local:
            return f"{self.size} bytes at {self.modified}"
        with open(self.path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def find_files(
    inputs: Sequence[str | Path], is_output: Callable[[Path], bool] = lambda _: False
) -> list[InputFile]:
    """Each file once, in order. Folders and globs pass over the run's own output."""
    files: dict[str, InputFile] = {}
    for name in map(expand, inputs):
        try:
            found = _remote(name, is_output) if "://" in name else _local(name, is_output)
        except (OSError, pa.ArrowException) as error:
            cause = str(error).replace(name, "it")
            raise InputError(f"Cannot read {shown(name)}: {cause}") from None
        if not found:
            raise InputError(f"There is no file of reviews at {shown(name)}.")
        for file in found:
            files.setdefault(file.path, file)
    return list(files.values())


def _local(name: str, is_output: Callable[[Path], bool]) -> list[InputFile]:
    def file(name: str) -> InputFile:
        path = Path(name).resolve()
        return InputFile(name, fs.LocalFileSystem(), str(path), path.stat().st_size, None)

    if os.path.isfile(name):
        if is_output(Path(name).resolve()):
            raise InputError(f"{name} is where the output would go. Choose another output folder.")
        return [file(name)]
    if os.path.isdir(name):
        pattern = os.path.join(glob.escape(name), "**")
    elif os.path.exists(name):
        raise InputError(f"{name} is a pipe or a device. Save it to a file, which can be reread.")
    else:
        pattern = name
    files = [
        file(path) for path in sorted(glob.glob(pattern, recursive=True)) if os.path.isfile(path)
    ]
    files = [file for file in files if not is_output(Path(file.path))]
    return _data_files(files) if os.path.isdir(name) else files


def _remote(url: str, is_output: Callable[[Path], bool]) -> list[InputFile]:
    location, mark, options = url.partition("?")
    fixed = (
        location.partition("*")[0].rpartition("/")[0] if "*" in location else location.rstrip("/")
    )
    filesystem, root = fs.FileSystem.from_uri(fixed + mark + options)
    scheme = url.partition("://")[0]

    def file(info: fs.FileInfo) -> InputFile:
        # Made from the path, because the URL may hold credentials.
        return InputFile(f"{scheme}://{info.path}", filesystem, info.path, info.size, info.mtime_ns)

    if (info := filesystem.get_file_info(root)).is_file:
        return [file(info)]
    below = filesystem.get_file_info(fs.FileSelector(root, allow_not_found=True, recursive=True))
    files = [file(info) for info in sorted(below, key=lambda info: info.path) if info.is_file]
    files = [file for file in files if not is_output(Path(file.path))]
    if "*" not in location:
        return _data_files(files)
    pattern = root + location.removeprefix(fixed)
    return [
        file
        for file in files
        if fnmatchcase(file.path, pattern.replace("**/", "*"))
        and ("**" in pattern or file.path.count("/") == pattern.count("/"))
    ]


def _data_files(files: Iterable[InputFile]) -> list[InputFile]:
    """The files of a folder that hold data, by their names."""
    kept = []
    for file in files:
        path = PurePosixPath(file.path.lower())
        if (file.suffix in _KNOWN or path.suffix in _COMPRESSED) and not path.name.startswith(
            _NOT_DATA
        ):
            kept.append(file)
        else:
            log.warning("Skipping %s, which is not named like a file of reviews.", file.name)
    return kept
