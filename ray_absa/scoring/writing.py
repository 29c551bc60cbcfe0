"""Write parts into the output folder, so that a break at any point loses nothing.

Parts are stored under `_unfinished`. When all are there, one write of the run record commits them.
They are then moved into place, which any later run finishes first if it was broken off.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute as pc

from ray_absa.errors import InputError
from ray_absa.readers.results import RUN_RECORD
from ray_absa.scoring.cells import common_type, conformed, is_blank
from ray_absa.scoring.clauses import CLAUSES
from ray_absa.scoring.output import REPORT, SCORES, SUMMARY, UNFINISHED, OutputFolder, State
from ray_absa.scoring.parts import INCOMPLETE, Part
from ray_absa.scoring.run import Run, StoredPart
from ray_absa.scoring.schema import FIXED_TYPES, from_parquet, is_format_1, to_parquet

STAGED = f"{UNFINISHED}/{SCORES}"

_PARTS_AT_ONCE = 8


@dataclass(frozen=True)
class Survey:
    """What is known of one part before it is committed."""

    part: StoredPart
    schema: pa.Schema
    blank: frozenset[str]  # the columns whose type may give way to that of other parts
    id_hashes: NDArray[np.uint64]


def refuse_others_files(folder: OutputFolder, *names: str) -> None:
    """Raise InputError if a run would replace a file that is not ours, or be mixed up with it."""
    recorded = folder.results()
    tables = (
        f"{SCORES}/{name}" for name in folder.scores.file_names() if name.endswith(".parquet")
    )
    if not recorded:
        names += ("opinions.csv", "opinions.jsonl")
    if folder.scores.is_file():
        names += (SCORES,)
    folder.files.check_free(SUMMARY, REPORT, *names, *(t for t in tables if t not in recorded))


def discard_all(folder: OutputFolder) -> None:
    """Delete every file that scoring and the report wrote in the folder, and no other."""
    # The summary goes first and the record last, so that a break leaves no run that looks whole.
    tops = {name.partition("/")[0] for name in folder.results()}
    folder.files.remove(SUMMARY, *tops - {SUMMARY, RUN_RECORD})
    folder.write_state(State())


def move_into_place(folder: OutputFolder) -> None:
    """Move the committed parts out of `_unfinished`."""
    folder.files.move(f"{UNFINISHED}/{CLAUSES}", CLAUSES)
    folder.files.move(STAGED, SCORES)
    folder.files.remove(UNFINISHED)


@contextmanager
def storing(folder: OutputFolder) -> Iterator[Callable[[Part], None]]:
    """Yield a function that stores a scored part in the background."""
    _remove_incomplete_parts(folder)
    writes = deque[Future[None]]()

    def write(part: Part) -> None:
        if part.clauses is not None:  # first, so that a stored part always has them
            folder.files.write(f"{UNFINISHED}/{CLAUSES}/{part.name}.parquet", part.clauses)
        folder.files.write(f"{STAGED}/{part.name}.parquet", part.content)

    def store(part: Part) -> None:
        writes.append(pool.submit(write, part))
        while writes and (writes[0].done() or len(writes) > 2 * _PARTS_AT_ONCE):
            writes.popleft().result()

    with ThreadPoolExecutor(2 * _PARTS_AT_ONCE) as pool:
        yield store
        for pending in writes:
            pending.result()


def survey_new_parts(folder: OutputFolder, earlier: Sequence[StoredPart]) -> list[Survey]:
    """Return a survey of each stored part that is not among `earlier`, in order."""
    known = {f"{part.name}.parquet" for part in earlier}
    files = [file for file in folder.stored_parts() if file.name not in known]

    def survey(position: int) -> Survey:
        file = files[position]
        table = from_parquet(str(file), content := file.read_bytes())
        ids = table["id"].filter(pc.not_equal(table["id"], ""))
        return Survey(
            StoredPart.of(file.name.removesuffix(".parquet"), content, table),
            table.schema,
            frozenset(name for name in table.column_names if is_blank(table[name])),
            pd.util.hash_array(ids.to_numpy(), categorize=False),
        )

    with ThreadPoolExecutor(_PARTS_AT_ONCE) as pool:
        return list(pool.map(survey, range(len(files))))


def commit(
    folder: OutputFolder,
    run: Run,
    new: Sequence[Survey],
    earlier: Sequence[StoredPart] = (),
    superseded: Mapping[str, Collection[int]] | None = None,
) -> Run:
    """Make the `new` parts, after any `earlier` ones, the folder's scores, and return their run.

    Parts are rewritten where they need to be: to give a kept column one type throughout, to drop
    the `superseded` rows of an earlier part, or to bring the earlier ones to today's format.
    """
    superseded = superseded or {}
    earlier_schema = folder.read(earlier[0]).schema if earlier else None
    schema = _common_schema(new, earlier_schema)
    is_outdated = bool(earlier) and (
        earlier_schema != schema or is_format_1(folder.part_bytes(earlier[0]))
    )
    files = {file.name: file for file in folder.stored_parts()}

    def rewritten(part: StoredPart, table: pa.Table) -> StoredPart:
        content = to_parquet(table := conformed(table, schema))
        folder.files.write(f"{STAGED}/{part.name}.parquet", content)
        return StoredPart.of(part.name, content, table)

    def final_earlier(part: StoredPart) -> StoredPart:
        if not (is_outdated or part.name in superseded):
            return part
        table = folder.read(part)
        is_dropped = np.isin(np.arange(len(table)), list(superseded.get(part.name, ())))
        return rewritten(part, table.filter(~is_dropped))

    def final_new(survey: Survey) -> StoredPart:
        if survey.schema == schema:
            return survey.part
        file = files[f"{survey.part.name}.parquet"]
        return rewritten(survey.part, from_parquet(str(file), file.read_bytes()))

    with ThreadPoolExecutor(_PARTS_AT_ONCE) as pool:
        parts = [*pool.map(final_earlier, earlier), *pool.map(final_new, new)]
    if not parts:
        raise InputError("The input holds no reviews.")
    hashes = np.concatenate([np.empty(0, np.uint64), *(survey.id_hashes for survey in new)])
    run = replace(run, parts=parts, repeated_ids=len(hashes) - len(np.unique(hashes)))
    folder.write_state(State(done=run))
    move_into_place(folder)
    return run


def _remove_incomplete_parts(folder: OutputFolder) -> None:
    """An earlier attempt met a fault in these, so their rows are scored again."""
    names = (name for name in folder.files.recorded() if name.startswith(f"{UNFINISHED}/"))
    folder.files.remove(*(name for name in names if name.endswith(f"{INCOMPLETE}.parquet")))


def _common_schema(new: Sequence[Survey], earlier: pa.Schema | None) -> pa.Schema:
    """Each kept column takes the type that holds the values of every part."""
    found = [(survey.schema, survey.blank) for survey in new]
    if earlier is not None:
        found.insert(0, (earlier, frozenset()))
    types = dict(FIXED_TYPES)
    for name in dict.fromkeys(name for schema, _ in found for name in schema.names):
        if name not in FIXED_TYPES:
            having = [(s.field(name).type, name in blank) for s, blank in found if name in s.names]
            filled = [each for each, is_empty in having if not is_empty]
            types[name] = common_type(filled or [each for each, _ in having])
    return pa.schema(types)
