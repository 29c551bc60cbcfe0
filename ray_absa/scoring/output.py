"""The output folder. Work stays under `_unfinished` until all of it is done."""

import json
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePath
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from ray_absa.errors import InputError
from ray_absa.scoring.parts import Part
from ray_absa.storage.storage_path import StoragePath

FORMAT_VERSION = 1
SCORES = "scores"
SUMMARY = "summary.json"
REPORT = "report.html"

_RUN = ".ray-absa-run.json"  # what the folder's results depend on; also marks it as ours
_UNFINISHED = "_unfinished"
_RESULTS = (SUMMARY, REPORT, "opinions.csv", "opinions.jsonl", SCORES, _UNFINISHED)
_PARTS_PER_BUNDLE = 12
_TRANSFERS = 16  # an object store takes a while over each file

Bundle = dict[str, bytes]  # Parquet files, by name


def rows_in(bundle: Bundle) -> pa.Table:
    tables = []
    for name, content in bundle.items():
        try:
            tables.append(parquet.ParquetFile(pa.BufferReader(content)).read(use_threads=False))
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{name} is damaged: {error}") from error
    return pa.concat_tables(tables).combine_chunks()


class OutputFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = StoragePath.of(path)
        self.unfinished = self.path / _UNFINISHED

    @property
    def is_finished(self) -> bool:
        return (self.path / SUMMARY).exists() and (self.path / SCORES).exists()

    @property
    def scores(self) -> StoragePath:
        return self.path / SCORES if self.is_finished else self.unfinished / SCORES

    def holds(self, path: PurePath) -> bool:
        """Whether a file is among the results, which a run may replace."""
        return any(path.is_relative_to((self.path / name).path) for name in _RESULTS)

    def locked(self) -> AbstractContextManager[None]:
        return self.path.locked()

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
            for name in existing:
                (self.path / name).remove()
            marker.write_text(json.dumps(identity))
        if not self.is_finished:
            self.unfinished.mkdir()
            if (self.path / SCORES).exists():  # broken off while the results were being moved
                (self.path / SCORES).move_to(self.scores)
            self.scores.mkdir()

    def stored_parts(self) -> list[StoragePath]:
        return [file for file in self.scores.children() if file.name.startswith("part-")]

    @contextmanager
    def storing(self) -> Iterator[Callable[[Part], None]]:
        scores, writes = self.scores, deque[Future[None]]()

        def store(part: Part) -> None:
            writes.append(pool.submit((scores / f"{part.name}.parquet").write_bytes, part.content))
            while writes and (writes[0].done() or len(writes) > _TRANSFERS):
                writes.popleft().result()

        with ThreadPoolExecutor(_TRANSFERS) as pool:
            yield store
            for write in writes:
                write.result()

    def bundles(self) -> Iterator[Bundle]:
        """The stored parts in input order, a few at a time."""
        files = self.stored_parts()
        with ThreadPoolExecutor(_TRANSFERS) as pool:
            for first in range(0, len(files), _PARTS_PER_BUNDLE):
                some = files[first : first + _PARTS_PER_BUNDLE]
                yield dict(zip(map(str, some), pool.map(StoragePath.read_bytes, some), strict=True))

    def batches(self) -> Iterator[pa.Table]:
        return map(rows_in, self.bundles())

    def finish(self, summary: dict[str, Any], report: str) -> None:
        """The summary comes last: a folder that has one is complete."""
        (self.unfinished / REPORT).write_text(report)
        for result in self.unfinished.children():
            if result.name in _RESULTS:
                result.move_to(self.path / result.name)
        self.unfinished.remove()
        (self.path / SUMMARY).write_text(json.dumps(summary, indent=2) + "\n")

    def summary(self) -> dict[str, Any]:
        if not self.is_finished:
            state = "an unfinished run" if self.unfinished.exists() else "no scored dump"
            raise InputError(f"{self.path} holds {state}. Run ray-absa score to the end first.")
        summary: dict[str, Any] = json.loads((self.path / SUMMARY).read_bytes())
        if summary["format_version"] > FORMAT_VERSION:
            raise InputError(f"{self.path} was written by a newer ray-absa. Upgrade to read it.")
        return summary
