"""Review dumps: find the columns, then stream one Review for each row."""

import logging
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from ray_absa.errors import InputError
from ray_absa.readers.files import InputFile, find_files
from ray_absa.readers.formats import open_tables
from ray_absa.readers.table import Record, Table, cell_text, column_key
from ray_absa.text.markup import strip_markup
from ray_absa.text.segments import split_sentences

log = logging.getLogger(__name__)

TEXT_NAMES = (
    *("text", "review", "reviews", "review text", "reviews text", "review body", "review content"),
    *("content", "body", "comment", "comments", "comment text", "feedback", "sentence"),
    *("customer review", "verified reviews"),
)
ID_NAMES = ("review id", "id")

_LOOKS_AT_ONCE = 32  # an object store takes a while over each file
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Columns:
    """Column names: as the user gave them, or as one table spells them."""

    text: str | None = None
    id: str | None = None
    aspects: str | None = None
    keep: tuple[str, ...] = ()


@dataclass(slots=True)
class Review:
    id: str | None
    text: str | None
    aspects: str | None
    kept: list[str | None]
    error: str | None


@dataclass(frozen=True)
class Source:
    """One table of reviews: a file, or a sheet of a workbook."""

    name: str
    file: InputFile
    sheet: int
    expected: tuple[str, ...]
    columns: Columns

    def reviews(self) -> Iterator[Review]:
        with open_tables(self.file, self.expected) as tables:
            for record in tables[self.sheet].records:
                yield _review(record, self.columns)


def plan_sources(files: Sequence[InputFile], wanted: Columns) -> list[Source]:
    """Look at the start of every file, so that a wrong column stops the run before any work."""
    with ThreadPoolExecutor(_LOOKS_AT_ONCE if any(not f.is_local for f in files) else 1) as pool:
        sources = list(chain.from_iterable(pool.map(partial(_sources_in, wanted=wanted), files)))
    if not sources:
        raise InputError("The input holds no reviews.")
    return sources


def _sources_in(file: InputFile, wanted: Columns) -> list[Source]:
    expected = (wanted.text,) if wanted.text else TEXT_NAMES
    sources = []
    with open_tables(file, expected) as tables:
        any_has_text = any(table.matching(expected) for table in tables)
        for sheet, table in enumerate(tables):
            if any_has_text and not table.matching(expected):
                log.warning("Skipping the sheet %s, which has no text column.", table.name)
            elif any(table.columns):
                sources.append(
                    Source(table.name, file, sheet, expected, _find_columns(table, wanted))
                )
            else:
                log.warning("%s is empty.", table.name)
    return sources


def review_sentences(inputs: Sequence[str], text_column: str | None) -> Iterator[str]:
    """Without markup."""
    for source in plan_sources(find_files(inputs), Columns(text_column)):
        for review in source.reviews():
            text = strip_markup(review.text).text if review.text and not review.error else ""
            yield from (text[start:end] for start, end in split_sentences(text))


def _find_columns(table: Table, wanted: Columns) -> Columns:
    if wanted.text:
        text = table.required(wanted.text, " for --text-column")
    elif len(found := table.matching(TEXT_NAMES)) == 1:
        text = found[0]
    else:
        trouble = f"could be in {' or '.join(found)}" if found else "has none of its usual names"
        raise InputError(
            f"{table.name}: the review text {trouble}. Name its column with --text-column. "
            + table.listing()
        )
    return Columns(
        text,
        table.required(wanted.id, " for --id-column") if wanted.id else table.optional(*ID_NAMES),
        table.required(wanted.aspects, " for --aspects-column") if wanted.aspects else None,
        tuple(table.required(name, " to keep") for name in wanted.keep),
    )


def _review(record: Record, columns: Columns) -> Review:
    def value(column: str | None) -> Any:
        if column is None or column in record.fields:
            return record.fields.get(column or "") if column else None
        # Records of one JSON file may spell a key in several ways.
        key = column_key(column)
        return next((v for k, v in record.fields.items() if column_key(str(k)) == key), None)

    text, error = record.raw if record.error else value(columns.text), record.error
    if isinstance(text, list | tuple | dict):
        error = f"not text: the {columns.text} field holds a {type(text).__name__}"
    return Review(
        id=storable(value(columns.id)),
        text=storable(text),
        aspects=storable(value(columns.aspects)),
        kept=[storable(value(column)) for column in columns.keep],
        error=error and f"{error} (line {record.line})",
    )


def storable(value: Any) -> str | None:
    """Half an emoji, as JSON can hold, has no UTF-8 form. One character stands in for it."""
    text = cell_text(value)
    return text if text is None or text.isascii() else _SURROGATE.sub("\ufffd", text)
