"""Files that are here or on shared storage: s3://, gs://, hdfs:// and Arrow's other systems."""

import hashlib
import os
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO
from urllib.parse import quote, urlsplit

import pyarrow as pa
from filelock import FileLock, Timeout
from pyarrow import fs

from ray_absa.errors import InputError
from ray_absa.storage.paths import expand

_LOCK = ".ray-absa-lock"
_LEASE_SECONDS = 2  # between renewals; after four missed ones, the holder is taken for dead
_TRANSFERS = 32


@dataclass(frozen=True)
class StoragePath:
    """A file or folder. Its printed form never holds the credentials of the URL it came from."""

    filesystem: fs.FileSystem
    path: str
    scheme: str = ""
    origin: str = field(default="", repr=False, compare=False)

    @classmethod
    def of(cls, location: "str | Path | StoragePath") -> "StoragePath":
        if isinstance(location, StoragePath):
            return location
        location = expand(location)
        scheme, mark, _ = location.partition("://")
        if not mark:
            return cls(fs.LocalFileSystem(), Path(location).resolve().as_posix())
        try:
            filesystem, path = fs.FileSystem.from_uri(location)
        except (OSError, pa.ArrowException) as error:
            cause = str(error).replace(location, "it")
            raise InputError(f"Cannot open the {scheme}:// location: {cause}") from None
        return cls(filesystem, path.rstrip("/"), "" if scheme == "file" else scheme, location)

    def __str__(self) -> str:
        return self.path if self.is_local else f"{self.scheme}://{self.path}"

    def __truediv__(self, name: str) -> "StoragePath":
        return self._at(f"{self.path}/{name}")

    @property
    def is_local(self) -> bool:
        return not self.scheme

    @property
    def url(self) -> str:
        """What opens this place again, with any credentials and options. Never print it."""
        if self.is_local:
            return self.path
        return urlsplit(self.origin)._replace(path=quote(self.path.partition("/")[2])).geturl()

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def parent(self) -> "StoragePath":
        return self._at(str(PurePosixPath(self.path).parent))

    def exists(self) -> bool:
        return bool(self.filesystem.get_file_info(self.path).type != fs.FileType.NotFound)

    def is_file(self) -> bool:
        return bool(self.filesystem.get_file_info(self.path).is_file)

    def children(self) -> list["StoragePath"]:
        return [self._at(info.path) for info in self._below(recursive=False)]

    def mkdir(self) -> None:
        if self.is_local:
            Path(self.path).mkdir(parents=True, exist_ok=True)
        else:
            self.filesystem.create_dir(self.path)

    def read_bytes(self) -> bytes:
        with self.filesystem.open_input_stream(self.path, compression=None) as file:
            return bytes(file.read())

    def write_bytes(self, content: bytes) -> None:
        with self.replacing() as file:
            file.write(content)

    def write_text(self, text: str) -> None:
        self.write_bytes(text.encode())

    @contextmanager
    def replacing(self) -> Iterator[IO[bytes]]:
        """Write a file that takes its name only when it is whole and stored."""
        if not self.is_local:
            with TemporaryFile() as file:
                yield file
                file.seek(0)
                self._upload(file)
            return
        partial = Path(self.parent.path, f".{self.name}.partial")
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.path)
        finally:
            partial.unlink(missing_ok=True)

    def copy_from(self, source: Path) -> None:
        with source.open("rb") as content, self.replacing() as file:
            shutil.copyfileobj(content, file)

    def remove(self) -> None:
        if self.is_file():
            self.filesystem.delete_file(self.path)
        elif self.exists():
            self.filesystem.delete_dir(self.path)

    def move_to(self, target: "StoragePath") -> None:
        """On an object store a folder moves file by file. After a break, move it again."""
        if self.is_local or self.is_file():
            self.filesystem.move(self.path, target.path)
            return
        target.mkdir()
        with ThreadPoolExecutor(_TRANSFERS) as pool:
            list(pool.map(lambda child: child.move_to(target / child.name), self.children()))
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
        with FileLock(copy.parent / _LOCK), TemporaryDirectory(dir=cache) as staging:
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
    def locked(self) -> Iterator[None]:
        """Make this folder, and keep other runs out of it. A dead run's lock does not count."""
        if self.is_file():
            raise InputError(f"The output must be a folder, and {self} is a file.")
        self.mkdir()
        with ExitStack() as stack:
            try:
                lock = self / _LOCK
                stack.enter_context(
                    FileLock(lock.path, blocking=False) if self.is_local else _leased(lock)
                )
            except Timeout:
                raise InputError(f"Another run is writing to {self}.") from None
            yield

    def _at(self, path: str) -> "StoragePath":
        return replace(self, path=path)

    def _below(self, recursive: bool) -> list[fs.FileInfo]:
        selector = fs.FileSelector(self.path, allow_not_found=True, recursive=recursive)
        return sorted(self.filesystem.get_file_info(selector), key=lambda info: info.path)

    def _upload(self, content: IO[bytes]) -> None:
        # Arrow completes an upload even when it is cut short by an error.
        partial = self.parent / f".{self.name}.partial"
        with self.filesystem.open_output_stream(partial.path, compression=None) as stream:
            shutil.copyfileobj(content, stream, 1 << 20)
        partial.move_to(self)


@contextmanager
def _leased(lease: StoragePath) -> Iterator[None]:
    """Object stores have no locks, so the holder keeps rewriting a file while it lives."""

    def holder() -> bytes:
        with suppress(FileNotFoundError):
            return lease.read_bytes()
        return b""

    def renew() -> None:
        with lease.filesystem.open_output_stream(lease.path) as stream:
            stream.write(owner + secrets.token_bytes(8))

    def keep() -> None:
        while not released.wait(_LEASE_SECONDS):
            with suppress(OSError):
                renew()

    owner, released = secrets.token_bytes(8), threading.Event()
    if seen := holder():
        time.sleep(4 * _LEASE_SECONDS)
        if holder() not in (seen, b""):
            raise Timeout(str(lease))
    renew()
    time.sleep(_LEASE_SECONDS / 4)  # of two runs that start together, the later write wins
    if not holder().startswith(owner):
        raise Timeout(str(lease))
    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        released.set()
        keeper.join()
        lease.remove()
