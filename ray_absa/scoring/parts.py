"""The unit of work: a few seconds' worth of rows, cut the same way on every run.

A part is named by its place in the input and stored whole or not at all. That is all it takes
for each row to be written exactly once, however often a run is broken off.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pyarrow as pa

from ray_absa.errors import InputError
from ray_absa.frames import result_columns
from ray_absa.inference.analyzer import Analyzer
from ray_absa.readers.dumps import Review, Source
from ray_absa.readers.json_records import parse_line
from ray_absa.records import Analysis, Outcome
from ray_absa.scoring.cells import typed_array
from ray_absa.scoring.clauses import encode_clauses
from ray_absa.scoring.schema import FIXED_TYPES, from_parquet, output_name, to_parquet

# Stored with each run: other values would give other parts the same names.
PART_LIMITS = {"rows": 4000, "characters": 200_000, "bytes of small files": 400_000}
# Ends the name of a part that a fault has cut short, so that no later run takes it for done.
INCOMPLETE = "-incomplete"

_ASPECT_SEPARATOR = re.compile(r"[;,|\n]")
_KEPT_WEIGHT = 0.05  # of a character of text: kept cells cost memory, but no time


@dataclass(frozen=True)
class Part:
    """Consecutive rows of one source, or of several small ones."""

    name: str
    rows: int = 0
    characters: int = 0
    content: bytes = b""  # Parquet: the reviews, and later their scores
    clauses: bytes | None = None  # Parquet, from a model that has topic vectors
    fault: str | None = None  # set, in place of the rest, where a source cannot be read on


class _Row(NamedTuple):
    source: int  # its number in the output
    number: int  # in that source
    review: Review


@dataclass(frozen=True)
class Work:
    """The rows that a run still has to score."""

    sources: Mapping[int, Source]  # by their number in the output
    kept: Sequence[str] = ()  # the names for each source's `columns.keep`
    done: Collection[str] = ()  # the names of the parts that are stored
    only: Mapping[int, Collection[int]] = field(default_factory=dict)  # rows, if not all of them

    def parts(self) -> Iterator[Part]:
        """Yield the parts to score. A source that cannot be read to its end yields a fault."""
        for group in self._groups():
            faults: list[Part] = []
            for rows in _cut(group, faults):
                name = f"part-{rows[0].source:05d}-{rows[0].number:010d}"
                wanted = list(filter(self._is_wanted, rows))
                if wanted and name not in self.done:
                    characters = sum(len(row.review.text or "") for row in wanted)
                    content = to_parquet(_table(group, wanted, self.kept))
                    yield Part(
                        name + (INCOMPLETE if faults else ""), len(wanted), characters, content
                    )
            yield from faults

    def shares(self, most: int) -> list["Work"]:
        """Divide the work among at most `most` readers, which then cut the same parts as one."""
        groups = list(self._groups())
        return [
            replace(self, sources={n: s for group in groups[first::most] for n, s in group.items()})
            for first in range(min(most, len(groups)))
        ]

    def _is_wanted(self, row: _Row) -> bool:
        return row.source not in self.only or row.number in self.only[row.source]

    def _groups(self) -> Iterator[dict[int, Source]]:
        """The sources that share parts. A part costs more than a few rows do."""
        group: dict[int, Source] = {}
        size = 0
        for number, source in self.sources.items():
            size += source.file.size
            last = group.get(number - 1)  # a reader's share has gaps, where groups end
            is_like_last = last is not None and last.types == source.types
            if group and (size > PART_LIMITS["bytes of small files"] or not is_like_last):
                yield group
                group, size = {}, source.file.size
            group[number] = source
        if group:
            yield group


def score_part(analyzer: Analyzer, part: Part) -> Part:
    """Return `part` with its reviews scored. A fault is passed on."""
    if part.fault:
        return part
    table = from_parquet(part.name, part.content)
    rows = table.select(["text", "opinions", "error", "outcome"]).to_pylist()
    failures: dict[int, Analysis] = {}
    aspects: list[list[str] | None] = [None] * len(rows)
    for position, row in enumerate(rows):
        if row["error"]:
            failures[position] = Analysis(error=row["error"], outcome=Outcome(row["outcome"]))
            continue
        try:
            aspects[position] = _aspects(row["opinions"])
        except ValueError as error:
            cause = f"the cell is not valid JSON ({error})"
            failures[position] = Analysis.failed(Outcome.BAD_ASPECT, cause)
    texts = [None if position in failures else row["text"] for position, row in enumerate(rows)]

    analyses = analyzer.analyze(texts, aspects, clauses=analyzer.has_topics)
    if analyzer.has_topics:
        part = replace(part, clauses=encode_clauses(table, analyses))
    results = result_columns([failures.get(n, analysis) for n, analysis in enumerate(analyses)])
    names = dict.fromkeys((*FIXED_TYPES, *table.column_names))
    scored = pa.table({name: results[name] if name in results else table[name] for name in names})
    return replace(part, content=to_parquet(scored))


def _cut(group: Mapping[int, Source], faults: list[Part]) -> Iterator[list[_Row]]:
    """The rows of `group`, a part at a time. A source that fails is added to `faults`."""
    rows: list[_Row] = []
    size = 0.0
    for number, source in group.items():
        read = 0
        try:
            for review in _checked(source):
                rows.append(_Row(number, read, review))
                read += 1
                size += _size(review)
                if len(rows) >= PART_LIMITS["rows"] or size >= PART_LIMITS["characters"]:
                    source.file.check_unchanged()
                    yield rows
                    rows, size = [], 0
        except InputError as error:
            faults.append(Part(source.name, fault=f"{error} It stopped after {read:,} rows."))
    if rows:
        yield rows


def _checked(source: Source) -> Iterator[Review]:
    """The source's reviews. If the file has changed meanwhile, that is the fault to report."""
    try:
        yield from source.reviews()
    except InputError:
        source.file.check_unchanged()
        raise
    source.file.check_unchanged()


def _size(review: Review) -> float:
    others = (review.id, review.aspects, *review.kept)
    kept = sum(len(cell) for cell in others if isinstance(cell, str | bytes))
    return len(review.text or "") + _KEPT_WEIGHT * kept


def _table(group: Mapping[int, Source], rows: Sequence[_Row], kept: Sequence[str]) -> pa.Table:
    reviews = [row.review for row in rows]
    strings: dict[str, list[Any]] = {
        "source": [group[row.source].name for row in rows],
        "id": [review.id for review in reviews],
        "text": [review.text for review in reviews],
        "opinions": [review.aspects for review in reviews],  # the ones asked for, so far
        "error": [review.error for review in reviews],
        "outcome": [review.outcome for review in reviews],
    }
    columns = {name: pa.array(values, pa.string()) for name, values in strings.items()}
    columns["row"] = pa.array([row.number for row in rows], pa.int64())
    source = group[rows[0].source]  # the others declare the same types
    for position, (name, column) in enumerate(zip(kept, source.columns.keep, strict=True)):
        values = [review.kept[position] for review in reviews]
        columns[output_name(name)] = typed_array(values, source.types.get(column or ""))
    return pa.table(columns)


def _aspects(cell: str | None) -> list[str] | None:
    """A JSON list, or names between commas, semicolons or bars. A blank cell gives none."""
    if not cell or not cell.strip():
        return None
    if cell.lstrip().startswith(("[", "{")):
        return parse_line(cell)  # type: ignore[no-any-return]
    return [name.strip() for name in _ASPECT_SEPARATOR.split(cell) if name.strip()]
