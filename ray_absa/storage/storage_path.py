"""Files that are here or on shared storage: s3://, gs://, hdfs:// and Arrow's other systems."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import quote, unquote

import pyarrow as pa
from filelock import FileLock, Timeout
from pyarrow import fs

from ray_absa.errors import InputError
from ray_absa.storage.lease import check_lease, leased
from ray_absa.storage.paths import expand, split_url
from ray_absa.storage.scratch import scratch_folder

PARTIAL_SUFFIX = ".ray-absa-partial"
TRANSFERS = 32  # at once, since an object store takes a while over each file

_LOCK = ".ray-absa-lock"
_OBJECT_STORES = ("s3", "gs", "gcs", "abfs", "abfss")
_LARGEST_COPY = 5 * 10**9  # bytes that S3 will copy in one request


@dataclass(frozen=True)
class StoragePath:
    """A file or folder. Its printed form never holds the credentials of the URL it came from."""

    filesystem: fs.FileSystem
    path: str
    scheme: str = ""
    origin: str = field(default="", repr=False, compare=False)
    # The start of `path` that Arrow took from the URL's host, such as a bucket.
    _root: str = field(default="", repr=False, compare=False)

    @classmethod
    def of(cls, location: "str | Path | StoragePath") -> "StoragePath":
        """Open a path or a URL, in which a space may be written as itself or as `%20`."""
        if isinstance(location, StoragePath):
            return location
        location = expand(location)
        scheme, mark, _ = location.partition("://")
        if not mark:
            return cls(fs.LocalFileSystem(), Path(location).resolve().as_posix())
        host, below, options = split_url(location)
        below = unquote(below).rstrip("/")
        url = host + quote(below) + options
        try:
            filesystem, path = fs.FileSystem.from_uri(url)
        except (OSError, pa.ArrowException) as error:
            cause = str(error).replace(url, "it")
            raise InputError(f"Cannot open the {scheme}:// location: {cause}") from None
        path = path.rstrip("/")
        root = path.removesuffix(below.lstrip("/")).rstrip("/")
        return cls(filesystem, path, "" if scheme == "file" else scheme, location, root)

    def __str__(self) -> str:
        return self.path if self.is_local else f"{self.scheme}://{self.path}"

    def __truediv__(self, name: str) -> "StoragePath":
        return self._at(f"{self.path}/{name}")

    @property
    def is_local(self) -> bool:
        """Whether it is on this machine's disks."""
        return not self.scheme

    @property
    def is_object(self) -> bool:
        """Whether it is on an object store, which has no real folders and cannot rename."""
        return self.scheme in _OBJECT_STORES

    @property
    def url(self) -> str:
        """What opens this path again, with any credentials and options. Never print it."""
        if self.is_local:
            return self.path
        host, _, options = split_url(self.origin)
        return f"{host}/{quote(self.path.removeprefix(self._root).lstrip('/'))}{options}"

    @property
    def name(self) -> str:
        """The last part of the path."""
        return PurePosixPath(self.path).name

    @property
    def parent(self) -> "StoragePath":
        """The folder that holds it."""
        return self._at(str(PurePosixPath(self.path).parent))

    def exists(self) -> bool:
        """Return whether there is a file or a folder here."""
        return bool(self._info().type != fs.FileType.NotFound)

    def is_file(self) -> bool:
        """Return whether there is a file here."""
        return bool(self._info().is_file)

    def _info(self) -> fs.FileInfo:
        try:
            return self.filesystem.get_file_info(self.path)
        except UnicodeEncodeError:
            name = os.fsencode(str(self)).decode(errors="replace")
            raise InputError(f"The path {name} is not UTF-8. Rename it, or use another.") from None

    def children(self) -> list["StoragePath"]:
        """The files and folders in this folder, sorted. A missing folder has none."""
        return [self._at(info.path) for info in self._below(recursive=False)]

    def file_names(self) -> list[str]:
        """The relative paths of the files at any depth. Links to folders are not followed."""
        if self.is_local:
            found = (Path(top, name) for top, _, names in os.walk(self.path) for name in names)
            return sorted(file.relative_to(self.path).as_posix() for file in found)
        files = (info.path for info in self._below(recursive=True) if info.is_file)
        return [file.removeprefix(f"{self.path}/") for file in files]

    def mkdir(self) -> None:
        """Make this folder. On an object store, a folder exists once it holds a file."""
        if self.is_local:
            Path(self.path).mkdir(parents=True, exist_ok=True)
        # On S3, Arrow would ask about the whole bucket, which a policy may forbid.
        elif not self.is_object:
            self.filesystem.create_dir(self.path)

    def touch(self) -> None:
        """Make an empty file here, and the folders above it."""
        self._check_lease()
        self.parent.mkdir()
        self.filesystem.open_output_stream(self.path, compression=None).close()

    def sha256(self) -> str:
        """The digest of this file's content, in hexadecimal."""
        digest = hashlib.sha256()
        with self.filesystem.open_input_stream(self.path, compression=None) as file:
            while chunk := file.read(1 << 20):
                digest.update(chunk)
        return digest.hexdigest()

    def read_bytes(self) -> bytes:
        """Return the file's content as it is stored."""
        with self.filesystem.open_input_stream(self.path, compression=None) as file:
            return bytes(file.read())

    def write_bytes(self, content: bytes) -> None:
        """Replace the file by `content`, all at once."""
        with self.replacing() as file:
            file.write(content)

    def write_text(self, text: str) -> None:
        """Replace the file by `text` in UTF-8, all at once."""
        self.write_bytes(text.encode())

    @contextmanager
    def replacing(self) -> Iterator[IO[bytes]]:
        """Write a file that takes its name only when it is whole and stored."""
        if not self.is_local:
            with scratch_folder() as folder:
                with (folder / "upload").open("w+b") as file:
                    yield file
                self._upload(folder / "upload")
            return
        partial = Path(self._partial().path)
        try:
            with partial.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.path)
        finally:
            partial.unlink(missing_ok=True)

    def copy_from(self, source: Path) -> None:
        """Replace the file by a copy of the local file `source`, all at once."""
        with source.open("rb") as content, self.replacing() as file:
            shutil.copyfileobj(content, file)

    def remove(self) -> None:
        """Delete this file or folder, whoever wrote it. For an output, use `OwnedFiles`."""
        self._check_lease()
        if self.is_file():
            self.filesystem.delete_file(self.path)
        elif self.exists():
            self.filesystem.delete_dir(self.path)

    def remove_empty_folders(self) -> None:
        """Delete this folder if there is no file in it, at any depth."""
        if self.is_local:
            for folder, _, _ in os.walk(self.path, topdown=False):
                if not os.listdir(folder):
                    os.rmdir(folder)
        elif not self.is_file() and not self.file_names():
            self.remove()

    def move_to(self, target: "StoragePath") -> None:
        """On an object store a folder moves file by file. After a break, move it again."""
        target._check_lease()
        if not self.is_object:
            self.filesystem.move(self.path, target.path)
            return
        info = self.filesystem.get_file_info(self.path)
        if not info.is_file:
            with ThreadPoolExecutor(TRANSFERS) as pool:
                list(pool.map(lambda child: child.move_to(target / child.name), self.children()))
        elif info.size <= _LARGEST_COPY:
            self.filesystem.copy_file(self.path, target.path)  # Azure Blob has no move
        else:
            content = self.filesystem.open_input_stream(self.path, compression=None)
            with content, target.replacing() as file:
                shutil.copyfileobj(content, file, 1 << 24)
        self.remove()

    def local_copy(self) -> Path:
        """The path itself or, if it is remote, a copy that each machine fetches once."""
        if self.is_local:
            return Path(self.path)
        itself = self.filesystem.get_file_info(self.path)
        files = [itself] if itself.is_file else [f for f in self._below(True) if f.is_file]
        if not files:
            raise InputError(f"There is nothing at {self}.")
        state = repr([str(self), *((file.path, file.size, file.mtime_ns) for file in files)])
        cache = Path(
            os.environ.get("XDG_CACHE_HOME") or "~/.cache", "ray-absa/fetched"
        ).expanduser()
        copy = cache / hashlib.sha256(state.encode()).hexdigest()[:16] / self.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(copy.parent / _LOCK), scratch_folder(cache) as staging:
            if not copy.exists():
                for file in files:
                    below = PurePosixPath(file.path).relative_to(self.path)
                    if ".." in below.parts:
                        raise InputError(f"{self} holds {below}, which leads out of it.")
                    target = Path(staging, self.name, below)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    fs.copy_files(file.path, str(target), source_filesystem=self.filesystem)
                Path(staging, self.name).rename(copy)
        return copy

    @contextmanager
    def locked(self, *also: "StoragePath") -> Iterator[None]:
        """Make this folder, and keep other runs out of it. A dead run's lock does not count.

        A remote lock can be lost, by a long pause. From then on, each write by this process to
        the folder, or to the folders in `also`, raises InputError.
        """
        if self.is_file():
            raise InputError(f"The output must be a folder, and {self} is a file.")
        self.mkdir()
        lock, folders = (self / _LOCK).path, [folder.path for folder in (self, *also)]
        with ExitStack() as stack:
            try:
                if self.is_local:
                    stack.enter_context(FileLock(lock, blocking=False))
                else:
                    stack.enter_context(leased(self.filesystem, lock, folders))
            except (Timeout, BlockingIOError):
                raise InputError(f"Another run is writing to {self}.") from None
            yield

    def _at(self, path: str) -> "StoragePath":
        return replace(self, path=path)

    def _below(self, recursive: bool) -> list[fs.FileInfo]:
        selector = fs.FileSelector(self.path, allow_not_found=True, recursive=recursive)
        return sorted(self.filesystem.get_file_info(selector), key=lambda info: info.path)

    def _partial(self) -> "StoragePath":
        return self.parent / f".{self.name}{PARTIAL_SUFFIX}"

    def _check_lease(self) -> None:
        if not self.is_local:
            check_lease(self.path)

    def _upload(self, source: Path) -> None:
        self._check_lease()
        # An object appears only when its upload is complete. Other systems need a rename.
        target = self if self.is_object else self._partial()
        # Arrow completes a stream that is closed early. Ctrl-C cannot cut this one call short.
        fs.copy_files(str(source), target.path, destination_filesystem=self.filesystem)
        if target is not self:
            target.move_to(self)
