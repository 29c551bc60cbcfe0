"""The output folder. Work stays under `_unfinished` until all of it is done."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
from filelock import FileLock, Timeout
from pyarrow import parquet

from ray_absa.errors import InputError
from ray_absa.scoring.parts import Part

FORMAT_VERSION = 1
SCORES = "scores"
SUMMARY = "summary.json"
REPORT = "report.html"

_RUN = ".ray-absa-run.json"  # what the folder's results depend on; also marks it as ours
_LOCK = ".ray-absa-lock"
_UNFINISHED = "_unfinished"
_RESULTS = (SUMMARY, REPORT, "opinions.csv", "opinions.jsonl", SCORES, _UNFINISHED)
_BATCH_BYTES = 16 << 20


class OutputFolder:
    def __init__(self, path: str | Path) -> None:
        if "://" in str(path) or Path(path).is_file():
            raise InputError(f"The output must be a local or mounted folder, and {path} is not.")
        self.path = Path(path).expanduser()
        self.unfinished = self.path / _UNFINISHED

    @property
    def is_finished(self) -> bool:
        return (self.path / SUMMARY).exists() and (self.path / SCORES).is_dir()

    @property
    def scores(self) -> Path:
        return self.path / SCORES if self.is_finished else self.unfinished / SCORES

    def holds(self, path: Path) -> bool:
        """Whether a file is among the results, which a run may replace."""
        return any(path.is_relative_to((self.path / name).resolve()) for name in _RESULTS)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system releases the lock when its holder dies, so it is never stale."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / _LOCK).acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is writing to {self.path}.") from None
        with lock:
            yield

    def begin(self, identity: dict[str, Any], *, overwrite: bool) -> None:
        """Start a run, or go on with the same one. Any other is refused."""
        identity = json.loads(json.dumps(identity))
        marker = self.path / _RUN
        existing = [name for name in _RESULTS if (self.path / name).exists()]
        if existing and not marker.exists():
            raise InputError(
                f"{self.path / existing[0]} was not written by ray-absa, and would be replaced. "
                "Choose another output folder."
            )
        if existing and not overwrite:
            earlier = json.loads(marker.read_bytes())
            if changed := [key for key in identity if identity[key] != earlier.get(key)]:
                raise InputError(
                    f"{self.path} holds a run with other {' and '.join(changed)}. Choose another "
                    "output folder, or pass --overwrite to discard that run."
                )
        else:
            for path in (self.path / name for name in existing):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            with replacing(marker) as file:
                file.write(json.dumps(identity).encode())
        if not self.is_finished:
            self.unfinished.mkdir(exist_ok=True)
            if (self.path / SCORES).is_dir():  # broken off while the results were being moved
                (self.path / SCORES).rename(self.scores)
            self.scores.mkdir(exist_ok=True)

    def stored_parts(self) -> list[Path]:
        return sorted(self.scores.glob("part-*.parquet"))

    def store(self, part: Part) -> None:
        with replacing(self.scores / f"{part.name}.parquet") as file:
            file.write(part.content)

    def batches(self, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        """The scored rows in input order, a bounded amount at a time."""
        tables, size = [], 0
        for path in self.stored_parts():
            try:
                tables.append(parquet.ParquetFile(path).read(columns, use_threads=False))
            except pa.ArrowException as error:
                raise InputError(f"{path} is damaged: {error}") from error
            size += tables[-1].nbytes
            if size >= _BATCH_BYTES:
                yield pa.concat_tables(tables).combine_chunks()
                tables, size = [], 0
        if tables:
            yield pa.concat_tables(tables).combine_chunks()

    def finish(self, summary: dict[str, Any], report: str) -> None:
        """The summary comes last: a folder that has one is complete."""
        (self.unfinished / REPORT).write_text(report, encoding="utf-8")
        self.scores.rename(self.path / SCORES)
        for path in self.unfinished.iterdir():
            path.replace(self.path / path.name)
        self.unfinished.rmdir()
        with replacing(self.path / SUMMARY) as file:
            file.write(json.dumps(summary, indent=2).encode() + b"\n")

    def summary(self) -> dict[str, Any]:
        if not self.is_finished:
            state = "an unfinished run" if self.unfinished.exists() else "no scored dump"
            raise InputError(f"{self.path} holds {state}. Run ray-absa score to the end first.")
        summary: dict[str, Any] = json.loads((self.path / SUMMARY).read_bytes())
        if summary["format_version"] > FORMAT_VERSION:
            raise InputError(f"{self.path} was written by a newer ray-absa. Upgrade to read it.")
        return summary


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that takes its name only when it is whole and on the disk."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
