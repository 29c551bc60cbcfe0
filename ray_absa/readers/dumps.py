"""Review dumps: plan which tables and columns to read, then stream one Review for each row."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from ray_absa.errors import InputError
from ray_absa.readers.cells import is_prose
from ray_absa.readers.columns import HEADER_NAMES, SAMPLED_ROWS, Sample, find_columns
from ray_absa.readers.columns import TEXT_NAMES as TEXT_NAMES
from ray_absa.readers.columns import Columns as Columns
from ray_absa.readers.files import find_files
from ray_absa.readers.formats import open_tables
from ray_absa.readers.input_file import InputFile
from ray_absa.readers.review_text import joined_text, repaired
from ray_absa.readers.table import Record, Table, column_key, pasteable
from ray_absa.readers.table import storable as storable
from ray_absa.records import Outcome
from ray_absa.text.markup import without_markup
from ray_absa.text.segments import split_sentences

log = logging.getLogger(__name__)

_FILES_AT_ONCE = 32  # an object store takes a while over each file
_TEXT_KEYS = frozenset(map(column_key, TEXT_NAMES))


@dataclass(slots=True)
class Review:
    """One row of a dump."""

    id: str | None
    text: str | None  # with an error, what stood in the row
    aspects: str | None
    kept: list[Any]  # as the format gave them
    error: str | None = None
    outcome: Outcome | None = None  # set with `error`


@dataclass(frozen=True)
class Source:
    """One table of reviews: a file, or a sheet of a workbook."""

    name: str
    file: InputFile
    sheet: int
    wanted: Columns  # as the user gave them
    columns: Columns  # as the table spells them
    all_columns: list[str]
    prose: list[str]  # the columns that hold sentences
    types: dict[str, pa.DataType] = field(default_factory=dict)

    def reviews(self) -> Iterator[Review]:
        """Yield the rows in order. Raises InputError where the file cannot be read on."""
        columns = self.columns
        needed = list(filter(None, (*columns.text, columns.id, columns.aspects, *columns.keep)))
        with open_tables(self.file, self.wanted.text or HEADER_NAMES, needed) as tables:
            yield from map(self._review, _with_partition(tables[self.sheet], self.file).records)

    def column(self, name: str) -> str | None:
        """Return the table's spelling of the column `name`, or None if it has none."""
        return Table(self.name, self.all_columns, iter(())).optional(name)

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset(map(column_key, self.all_columns))

    def _review(self, record: Record) -> Review:
        columns = self.columns
        review = Review(
            id=storable(_value(record, columns.id)),
            text=storable(record.raw),
            aspects=storable(_value(record, columns.aspects)),
            kept=[_value(record, column) for column in columns.keep],
            error=record.error,
            outcome=record.outcome,
        )
        if not record.error:
            self._read_text(record, review)
        if review.error:
            review.error += f" (line {record.line})"
        return review

    def _read_text(self, record: Record, review: Review) -> None:
        """Set the review's text, or its error."""
        values = {column: _value(record, column) for column in self.columns.text}
        if None in values.values():
            values |= self._late_text(record, review, has_text=any(values.values()))
        cells = []
        for column, value in values.items():
            if isinstance(value, list) and all(isinstance(item, str) for item in value):
                value = "\n".join(value)  # Scrapy gives a list of the pieces that it found
            if isinstance(value, list | tuple | dict):
                review.outcome = Outcome.NOT_TEXT
                cause = f"the {column} field holds a {type(value).__name__}"
                review.error = Outcome.NOT_TEXT.message(cause)
            text = storable(value)
            cells.append(text and repaired(text))
        review.text = joined_text(list(values), cells)

    def _late_text(self, record: Record, review: Review, *, has_text: bool) -> dict[str, str]:
        """The text under a key that the first records of a JSON file did not have."""
        for key, value in record.fields.items():
            if key in self.all_columns or not isinstance(value, str):
                continue
            if (known := column_key(str(key))) in self._keys:
                continue
            if known in _TEXT_KEYS and not self.wanted.text:
                return {key: value}
            if not has_text and is_prose(value):
                review.outcome = Outcome.MALFORMED
                cause = f"the text is under {key!r}, not {self.columns.text[-1]!r}"
                review.error = Outcome.MALFORMED.message(cause)
                return {str(key): value}
        return {}


def plan_sources(
    files: Sequence[InputFile], wanted: Columns, *, may_be_empty: bool = False
) -> list[Source]:
    """Return the tables of reviews in `files`, each with its columns.

    The start of every file is read, so that a wrong column stops a run before any work.
    """
    threads = 1 if all(file.is_local for file in files) else _FILES_AT_ONCE
    with ThreadPoolExecutor(threads) as pool:
        sources = list(chain.from_iterable(pool.map(partial(_sources_in, wanted=wanted), files)))
    if not sources and not may_be_empty:
        raise InputError("The input holds no reviews.")
    if not wanted.text:
        _refuse_other_tables(sources)
    return sources


def review_texts(inputs: Sequence[str], text_column: str | Sequence[str] | None) -> Iterator[str]:
    """Yield the text of each usable review in `inputs`, without markup."""
    names = [text_column] if isinstance(text_column, str) else text_column or ()
    for source in plan_sources(find_files(inputs), Columns(tuple(names))):
        for review in source.reviews():
            if review.text and not review.error:
                yield without_markup(review.text)


def review_sentences(
    inputs: Sequence[str], text_column: str | Sequence[str] | None
) -> Iterator[str]:
    """Yield the sentences of the reviews in `inputs`, without markup."""
    for text in review_texts(inputs, text_column):
        yield from (text[start:end] for start, end in split_sentences(text))


def _sources_in(file: InputFile, wanted: Columns) -> list[Source]:
    expected = wanted.text or HEADER_NAMES
    sources = []
    with open_tables(file, expected) as tables:
        any_has_text = any(table.matching(expected) for table in tables)
        for sheet, table in enumerate(tables):
            if any_has_text and not table.matching(expected):
                log.warning("Skipping the sheet %s, which has no text column.", table.name)
            elif source := _source(file, sheet, table, wanted):
                sources.append(source)
            else:
                log.warning("%s is empty.", table.name)
    return sources


def _source(file: InputFile, sheet: int, table: Table, wanted: Columns) -> Source | None:
    """None for a table without rows."""
    if not any(table.columns):
        return None
    table = _with_partition(table, file)
    records: list[Record] = []
    try:
        records.extend(islice(table.records, SAMPLED_ROWS))
    except InputError:
        # Scoring meets the same fault, after it has stored the rows before it.
        if not records:
            raise
    if not records and not table.header_in_doubt:
        return None
    sample = Sample(table, records)
    columns = find_columns(sample, wanted)
    return Source(
        table.name, file, sheet, wanted, columns, table.columns, sample.prose(), table.types
    )


def _refuse_other_tables(sources: Sequence[Source]) -> None:
    """A table of products may lie beside the reviews, and its descriptions are prose too."""
    usual = set(map(column_key, HEADER_NAMES))
    others = [source for source in sources if usual.isdisjoint(map(column_key, source.all_columns))]
    if 0 < len(others) < len(sources):
        raise InputError(
            f"Unlike the other files, {others[0].name} has no column with a usual name for "
            "reviews. Leave it out. If it holds reviews, add them afterwards with --append "
            f"--text-column {pasteable(others[0].columns.text[-1])}."
        )


def _with_partition(table: Table, file: InputFile) -> Table:
    """The table with the columns that the names of its folders give."""
    extra = {name: value for name, value in file.partition.items() if not table.matching([name])}
    if not extra:
        return table
    records = (replace(record, fields=record.fields | extra) for record in table.records)
    return replace(table, columns=[*table.columns, *extra], records=records)


def _value(record: Record, column: str | None) -> Any:
    if column is None:
        return None
    if column in record.fields:
        return record.fields[column]
    # Records of one JSON file may spell a key in several ways.
    key = column_key(column)
    return next((v for k, v in record.fields.items() if column_key(str(k)) == key), None)
