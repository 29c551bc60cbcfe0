"""The unit of work: a few seconds' worth of rows, cut the same way on every run.

A part is named by its place in the input and stored whole or not at all. That is all it takes
for each row to be written exactly once, however often a run is broken off.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa
from pyarrow import parquet

from ray_absa.errors import InputError
from ray_absa.inference.analyzer import Analyzer
from ray_absa.readers.dumps import Review, Source
from ray_absa.readers.json_records import parse_line
from ray_absa.records import POLARITIES, opinion_type

# Stored with each run: other values would give other parts the same names.
PART_LIMITS = {"rows": 4000, "characters": 200_000}

_ASPECT_SEPARATOR = re.compile(r"[;,|\n]")
_KEPT_WEIGHT = 0.05  # of a character of text: kept cells cost memory, but no time


@dataclass(frozen=True)
class Part:
    name: str
    rows: int = 0
    characters: int = 0
    content: bytes = b""  # Parquet: the reviews, and later their scores
    fault: str | None = None  # set, in place of the rest, where a source cannot be read on


def output_name(column: str) -> str:
    """A kept column's name in the output, clear of the columns that are always there."""
    taken: tuple[str, ...] = ("source", "row", "id", "text", "opinions", "error", "sentence")
    taken += (*(field.name for field in opinion_type()), *(f"p_{name}" for name in POLARITIES))
    return f"input_{column}" if column.lower() in taken else column


def read_parts(
    sources: Iterable[tuple[int, Source]], kept: Sequence[str], done: Collection[str]
) -> Iterator[Part]:
    """The parts of numbered sources that are not `done`."""
    for number, source in sources:
        first_row = 0
        try:
            for reviews in _runs(source.reviews()):
                if (name := f"part-{number:05d}-{first_row:010d}") not in done:
                    yield _part(name, source.name, first_row, reviews, kept)
                first_row += len(reviews)
        except InputError as error:
            yield Part(source.name, fault=f"{error} It stopped after {first_row:,} rows.")


def score_part(analyzer: Analyzer, part: Part) -> Part:
    if part.fault:
        return part
    table = parquet.ParquetFile(pa.BufferReader(part.content)).read(use_threads=False)
    texts, cells, errors = (table[name].to_pylist() for name in ("text", "opinions", "error"))
    aspects = []
    for row, cell in enumerate(cells):
        try:
            aspects.append(_aspects(cell))
        except ValueError as error:
            aspects.append(None)
            errors[row] = errors[row] or f"bad aspect: the cell is not valid JSON ({error})"
    usable = [None if error else text for text, error in zip(texts, errors, strict=True)]
    results = analyzer.analyze(usable, aspects)
    columns = {
        "opinions": pa.array(
            [[opinion.to_dict() for opinion in result.opinions] for result in results],
            pa.list_(opinion_type()),
        ),
        "error": pa.array(
            [error or result.error for error, result in zip(errors, results, strict=True)],
            pa.string(),
        ),
    }
    scored = pa.table({name: columns.get(name, table[name]) for name in table.column_names})
    return replace(part, content=_to_parquet(scored))


def _runs(reviews: Iterator[Review]) -> Iterator[list[Review]]:
    run: list[Review] = []
    size = 0.0
    try:
        for review in reviews:
            run.append(review)
            others = sum(len(cell) for cell in (review.id, review.aspects, *review.kept) if cell)
            size += len(review.text or "") + _KEPT_WEIGHT * others
            if len(run) >= PART_LIMITS["rows"] or size >= PART_LIMITS["characters"]:
                yield run
                run, size = [], 0
    except InputError:
        yield from filter(None, [run])  # the rows before the damage are still good
        raise
    yield from filter(None, [run])


def _part(name: str, source: str, first: int, reviews: list[Review], kept: Sequence[str]) -> Part:
    def strings(values: Iterable[str | None]) -> pa.Array:
        return pa.array(values, pa.string())

    columns = {
        "source": strings([source] * len(reviews)),
        "row": pa.array(range(first, first + len(reviews)), pa.int64()),
        "id": strings(review.id for review in reviews),
        "text": strings(review.text for review in reviews),
        "opinions": strings(review.aspects for review in reviews),  # the ones asked for, so far
        "error": strings(review.error for review in reviews),
    }
    for position, column in enumerate(kept):
        columns[output_name(column)] = strings(review.kept[position] for review in reviews)
    characters = sum(len(review.text or "") for review in reviews)
    return Part(name, len(reviews), characters, _to_parquet(pa.table(columns)))


def _to_parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    parquet.write_table(table, sink, compression="zstd")
    return bytes(sink.getvalue())


def _aspects(cell: str | None) -> list[str] | None:
    """A JSON list, or names between commas, semicolons or bars. A blank cell gives none."""
    if not cell or not cell.strip():
        return None
    if cell.lstrip().startswith(("[", "{")):
        return parse_line(cell)  # type: ignore[no-any-return]
    return [name.strip() for name in _ASPECT_SEPARATOR.split(cell) if name.strip()]
