"""The unit of work: a few seconds' worth of rows, cut the same way on every run.

A part is named by its place in the input and stored whole or not at all. That is all it takes
for each row to be written exactly once, however often a run is broken off.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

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
PART_LIMITS = {"rows": 4000, "characters": 200_000}

_ASPECT_SEPARATOR = re.compile(r"[;,|\n]")
_KEPT_WEIGHT = 0.05  # of a character of text: kept cells cost memory, but no time


@dataclass(frozen=True)
class Part:
    """Consecutive rows of one source."""

    name: str
    rows: int = 0
    characters: int = 0
    content: bytes = b""  # Parquet: the reviews, and later their scores
    clauses: bytes | None = None  # Parquet, from a model that has topic vectors
    fault: str | None = None  # set, in place of the rest, where a source cannot be read on


@dataclass(frozen=True)
class Work:
    """The rows that a run still has to score."""

    sources: Mapping[int, Source]  # by their number in the output
    kept: Sequence[str] = ()  # the names for each source's `columns.keep`
    done: Collection[str] = ()  # the names of the parts that are stored
    only: Mapping[int, Collection[int]] = field(default_factory=dict)  # rows, if not all of them

    def parts(self) -> Iterator[Part]:
        """Yield the parts to score. A source that cannot be read to its end yields a fault."""
        for number, source in self.sources.items():
            read = 0
            try:
                for reviews in _cut(source):
                    name = f"part-{number:05d}-{read:010d}"
                    rows = dict(enumerate(reviews, read))
                    read += len(reviews)
                    if number in self.only:
                        rows = {row: rows[row] for row in rows if row in self.only[number]}
                    if rows and name not in self.done:
                        characters = sum(len(review.text or "") for review in rows.values())
                        content = to_parquet(_table(source, rows, self.kept))
                        yield Part(name, len(rows), characters, content)
            except InputError as error:
                yield Part(source.name, fault=f"{error} It stopped after {read:,} rows.")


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
        part = replace(part, clauses=encode_clauses(table["row"].to_pylist(), analyses))
    results = result_columns([failures.get(n, analysis) for n, analysis in enumerate(analyses)])
    names = dict.fromkeys((*FIXED_TYPES, *table.column_names))
    scored = pa.table({name: results[name] if name in results else table[name] for name in names})
    return replace(part, content=to_parquet(scored))


def _cut(source: Source) -> Iterator[list[Review]]:
    """The source's reviews, a part at a time. None is given out if the file has changed."""
    reviews: list[Review] = []
    size = 0.0
    fault = None
    try:
        for review in source.reviews():
            reviews.append(review)
            others = (review.id, review.aspects, *review.kept)
            size += len(review.text or "")
            size += _KEPT_WEIGHT * sum(
                len(cell) for cell in others if isinstance(cell, str | bytes)
            )
            if len(reviews) >= PART_LIMITS["rows"] or size >= PART_LIMITS["characters"]:
                source.file.check_unchanged()
                yield reviews
                reviews, size = [], 0
    except InputError as error:
        fault = error
    source.file.check_unchanged()
    if reviews:  # the rows before a fault are still good
        yield reviews
    if fault:
        raise fault


def _table(source: Source, rows: Mapping[int, Review], kept: Sequence[str]) -> pa.Table:
    reviews = rows.values()
    strings: dict[str, list[Any]] = {
        "source": [source.name] * len(rows),
        "id": [review.id for review in reviews],
        "text": [review.text for review in reviews],
        "opinions": [review.aspects for review in reviews],  # the ones asked for, so far
        "error": [review.error for review in reviews],
        "outcome": [review.outcome for review in reviews],
    }
    columns = {name: pa.array(values, pa.string()) for name, values in strings.items()}
    columns["row"] = pa.array(list(rows), pa.int64())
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
