"""The unit of a report's work: a few stored parts, and the reviews that they hold."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute as pc
from pyarrow import parquet

from ray_absa.background import map_ahead
from ray_absa.errors import InputError
from ray_absa.inference.devices import available_cores
from ray_absa.records import Outcome
from ray_absa.report.opinions import polarity_codes
from ray_absa.scoring.cells import as_text
from ray_absa.scoring.clauses import positions_in
from ray_absa.scoring.output import OutputFolder
from ray_absa.scoring.run import StoredPart
from ray_absa.scoring.schema import from_parquet
from ray_absa.text.rules import ENGLISH

OUTPUT_COLUMN = "output"  # in a report over several outputs, the name of a review's own

_PARTS_PER_BUNDLE = 12

# Like `map`, and in order, but perhaps on other machines.
Apply = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


def on_threads(cores: int | None = None) -> Apply:
    """Return an `Apply` for this process. Python holds half of a pass, so two threads fill it."""
    return partial(map_ahead, threads=min(2, cores or available_cores()))


@dataclass(frozen=True)
class PartFiles:
    """The contents of a part's Parquet files."""

    name: str
    scores: bytes
    clauses: bytes | None


@dataclass(frozen=True)
class Bundle:
    """Parts of one output, still compressed, so that they travel to a worker cheaply."""

    output: str
    parts: Sequence[PartFiles]


@dataclass(frozen=True)
class Dump:
    """The scored outputs that a report covers, by the names that it gives them."""

    outputs: Mapping[str, OutputFolder]

    def part_rows(self) -> dict[tuple[str, str], int]:
        """Return the number of rows in each part, by its output's name and its own."""
        return {
            (output, part.name): part.rows
            for output, folder in self.outputs.items()
            for part in folder.parts()
        }

    def bundles(self, clauses_of: Collection[tuple[str, str]]) -> Iterator[Bundle]:
        """Yield all the parts in order. Only those in `clauses_of` come with their clauses."""

        def fetch(output: str, part: StoredPart) -> PartFiles:
            folder = self.outputs[output]
            clauses = folder.clause_bytes(part) if (output, part.name) in clauses_of else None
            return PartFiles(part.name, folder.part_bytes(part), clauses)

        with ThreadPoolExecutor(_PARTS_PER_BUNDLE) as pool:
            for output, folder in self.outputs.items():
                parts = folder.parts()
                for first in range(0, len(parts), _PARTS_PER_BUNDLE):
                    some = parts[first : first + _PARTS_PER_BUNDLE]
                    yield Bundle(output, list(pool.map(fetch, [output] * len(some), some)))


class Reviews:
    """The rows of a bundle that were read and that meet the conditions in `where`."""

    def __init__(self, bundle: Bundle, where: Mapping[str, Sequence[str]]) -> None:
        self._bundle = bundle
        tables = [from_parquet(part.name, part.scores) for part in bundle.parts]
        self._tables = [table.filter(self._is_wanted(table, where)) for table in tables]

    def __len__(self) -> int:
        return sum(map(len, self._tables))

    def column(self, name: str) -> pa.ChunkedArray:
        """Return one of the columns that every scored output has."""
        return pa.chunked_array([table[name].combine_chunks() for table in self._tables])

    def cells(self, name: str) -> pd.Categorical:
        """Return a kept column as trimmed text, which is empty where a value is missing."""
        chunks = [self._cells(table, name) for table in self._tables]
        return pd.Categorical(pa.concat_arrays(chunks).dictionary_encode().to_pandas())

    def languages(self) -> NDArray[np.object_]:
        """Return the ISO 639 code of each review."""
        return by_cell(self.cells("language"), lambda code: code or ENGLISH, object)

    def hashes(self) -> NDArray[np.uint64]:
        """Return a number for each review that is as good as random, and the same on every run."""
        # The source is left out, so that a dump gives the same themes wherever it lies.
        texts = pd.util.hash_array(np.asarray(self.column("text"), object), categorize=False)
        return np.asarray(pd.util.hash_array(texts + np.asarray(self.column("row"), np.uint64)))

    def clauses(self) -> tuple[pd.DataFrame, pa.ChunkedArray]:
        """Return each clause's `review`, `part`, `start`, `end` and `polarity`; and the vectors."""
        found, first_review = [], 0
        for part, table in zip(self._bundle.parts, self._tables, strict=True):
            if part.clauses:
                stored = _read_clauses(part)
                # A row that was left out, or that an append replaced, has no position.
                positions = positions_in(table, stored)
                stored = stored.select(["start", "end", "polarity", "vector"])
                stored = stored.append_column("review", pc.add(positions, first_review))
                stored = stored.append_column("part", pa.repeat(part.name, len(stored)))
                found.append(stored.drop_null())
            first_review += len(table)
        if not found:
            columns = ["review", "part", "start", "end", "polarity"]
            return pd.DataFrame(columns=columns, dtype=int), pa.chunked_array([], pa.binary())
        clauses = pa.concat_tables(found)
        frame = clauses.select(["review", "part", "start", "end"]).to_pandas()
        return frame.assign(polarity=polarity_codes(clauses["polarity"])), clauses["vector"]

    def _cells(self, table: pa.Table, name: str) -> pa.Array:
        if name not in table.column_names:
            return pa.repeat(self._bundle.output if name == OUTPUT_COLUMN else "", len(table))
        text = as_text(table[name].combine_chunks())
        return pc.utf8_trim_whitespace(text.fill_null(""))

    def _is_wanted(self, table: pa.Table, where: Mapping[str, Sequence[str]]) -> pa.Array:
        wanted = pc.equal(table["outcome"], Outcome.SCORED.value)
        for column, values in where.items():
            allowed = pc.utf8_lower(pa.array(values))
            wanted = pc.and_(wanted, pc.is_in(pc.utf8_lower(self._cells(table, column)), allowed))
        return wanted


def by_cell(cells: pd.Categorical, function: Callable[[str], Any], dtype: Any) -> NDArray[Any]:
    """Return `function` of each cell, calling it once for each distinct one."""
    values = np.array([function(cell) for cell in cells.categories.tolist()], dtype)
    return np.asarray(values[cells.codes])


def count_cells(cells: pd.Categorical) -> dict[str, int]:
    """Return how often each distinct cell occurs."""
    counts = np.bincount(cells.codes, minlength=len(cells.categories)).tolist()
    return {c: n for c, n in zip(cells.categories.tolist(), counts, strict=True) if n}


def _read_clauses(part: PartFiles) -> pa.Table:
    try:
        return parquet.ParquetFile(pa.BufferReader(part.clauses)).read(use_threads=False)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"The clauses of {part.name} are damaged: {error}") from error
