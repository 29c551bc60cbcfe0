"""Find a dump's columns of text, ids, dates and ratings, by their names and their first cells."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ray_absa.errors import InputError
from ray_absa.readers.cells import is_prose
from ray_absa.readers.review_text import CONS_NAMES, PROS_NAMES
from ray_absa.readers.table import Record, Table, cell_text, column_key, pasteable

TEXT_NAMES = (
    *("text", "review", "reviews", "review text", "reviews text", "review body", "review content"),
    *("content", "body", "comment", "comments", "comment text", "feedback", "sentence"),
    *("customer review", "verified reviews"),
)
# In order of preference, here and below.
TITLE_NAMES = (
    *("review title", "reviews title", "review headline", "review summary", "headline"),
    *("summary", "subject", "title"),
)
ID_NAMES = ("review id", "id", "response id", "feedback id", "comment id")
DATE_NAMES = (
    *("review date", "reviews date", "date review", "date", "created at", "published at"),
    *("submitted at", "posted at", "date posted", "published date", "recorded date", "at"),
    *("timestamp", "unix review time", "review time", "datetime", "created", "time", "start date"),
    *("created date", "publish time", "updated"),
)
RATING_NAMES = (
    *("rating", "review rating", "reviews rating", "star rating", "stars", "overall rating"),
    *("user rating", "review score", "reviewer score", "overall", "score", "im rating"),
)
# Any of these marks a header.
HEADER_NAMES = (*TEXT_NAMES, "pros", "cons", "positive review", "negative review")
SAMPLED_ROWS = 200

_KEYS_OF_TEXT = frozenset(map(column_key, (*TEXT_NAMES, *TITLE_NAMES, *PROS_NAMES, *CONS_NAMES)))
_LETTER = re.compile(r"[^\W\d_]")
_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d|\b(19|20)\d\d\b|^(\d{5}|\d{8,19})(\.\d+)?$")
_RATING = re.compile(r"(rated\s)?(100|\d\d?)([.,]\d+)?(?![\d.,])", re.IGNORECASE)
_LEAST_PROSE = 0.25  # of a column's filled cells; the others may be as short as "Great"
_ENOUGH_TITLES = 10
_ENOUGH_CELLS = 20  # to tell whether a column holds sentences
_MOST_SEARCHED_ROWS = 100_000  # for the cells of a column that starts blank


@dataclass(frozen=True)
class Columns:
    """Column names: as the user gave them, or as one table spells them."""

    text: tuple[str, ...] = ()
    id: str | None = None
    aspects: str | None = None
    keep: tuple[str | None, ...] = ()  # None where a table lacks a column that others have
    date: str | None = None
    rating: str | None = None


class Sample:
    """The first rows of a table."""

    def __init__(self, table: Table, records: Sequence[Record]) -> None:
        self.table = table
        self._records = [record for record in records if not record.error]

    def cells(self, column: str) -> list[str]:
        """Return the cells of `column` that are not blank, as text."""
        values = (record.fields.get(column) for record in self._records)
        return [text for value in values if (text := (cell_text(value) or "").strip())]

    def has_words(self, column: str) -> bool:
        """Return whether `column` holds more than numbers, dates and truth values."""
        values = (record.fields.get(column) for record in self._records)
        texts = (cell_text(value) for value in values if isinstance(value, str | bytes | list))
        return any(_LETTER.search(text or "") for text in texts)

    def prose(self) -> list[str]:
        """Return the columns that hold sentences, as opposed to names, labels or numbers."""
        worded = {name: self.cells(name) for name in self.table.columns if self.has_words(name)}
        return [
            column
            for column, cells in worded.items()
            if sum(map(is_prose, cells)) >= _LEAST_PROSE * len(cells)
        ]

    def read_on(self) -> list[str]:
        """Add later rows that fill the columns with few cells so far.

        Returns the columns that are still blank, if the table is too long to read to its end.
        """
        counts = {column: len(self.cells(column)) for column in self.table.columns if column}
        sparse = [column for column, count in counts.items() if count < _ENOUGH_CELLS]
        with suppress(InputError):  # scoring reports the fault
            for number, record in enumerate(self.table.records):
                if not sparse or number == _MOST_SEARCHED_ROWS:
                    return [column for column in sparse if not counts[column]]
                found = [c for c in sparse if (cell_text(record.fields.get(c)) or "").strip()]
                if found and not record.error:
                    self._records.append(record)
                    counts |= {column: counts[column] + 1 for column in found}
                    sparse = [column for column in sparse if counts[column] < _ENOUGH_CELLS]
        return []

    def overlap(self, columns: Sequence[str]) -> bool:
        """Return whether some row has two of `columns`. JSON records may have either."""
        return any(sum(name in record.fields for name in columns) > 1 for record in self._records)


def find_columns(sample: Sample, wanted: Columns) -> Columns:
    """Return the columns that `wanted` names, and find those that it leaves out.

    Raises InputError, with the list of columns, if one is missing or the text is in doubt.
    """
    table = sample.table

    def given(name: str | None, option: str) -> str | None:
        return table.required(name, f" for {option}") if name else None

    keep = tuple(name and table.required(name, " to keep") for name in wanted.keep)
    text = [table.required(name, " for --text-column") for name in wanted.text]
    return Columns(
        text=tuple(dict.fromkeys(text or _text_columns(sample))),
        id=given(wanted.id, "--id-column") or table.optional(*ID_NAMES),
        aspects=given(wanted.aspects, "--aspects-column"),
        keep=keep,
        date=given(wanted.date, "--date-column") or _usual(sample, DATE_NAMES, _DATE.search),
        rating=given(wanted.rating, "--rating-column")
        or _usual(sample, RATING_NAMES, _RATING.match),
    )


def usual_date_and_rating(table: Table) -> tuple[str | None, str | None]:
    """Return the columns of dates and of ratings that the first rows of `table` show, if any."""
    sample = Sample(table, list(islice(table.records, SAMPLED_ROWS)))
    return _usual(sample, DATE_NAMES, _DATE.search), _usual(sample, RATING_NAMES, _RATING.match)


def is_usual_for_text(column: str) -> bool:
    """Return whether `column` has a usual name for a body, a title, pros or cons."""
    return column_key(column) in _KEYS_OF_TEXT


def _text_columns(sample: Sample) -> list[str]:
    table = sample.table
    sides = _pros_and_cons(sample)
    titles = [column for name in TITLE_NAMES for column in table.matching([name])]
    prose = [column for column in sample.prose() if column not in (*sides, *titles)]
    bodies = [column for column in table.matching(TEXT_NAMES) if _is_body(sample, column, prose)]
    if len(bodies) > 1 and sample.overlap(bodies):
        bodies = _only(table, [column for column in bodies if column in prose] or bodies)
    elif not bodies and not sides:
        if table.header_in_doubt:
            raise _no_text(
                table,
                "has none of its usual names. If the first row is a review, add a header row "
                "above it, or that review would not be scored",
            )
        unseen = sample.read_on()
        prose = [*sample.prose(), *unseen]
        bodies = _only(table, [column for column in prose if column not in titles] or prose)
    for column in bodies:
        if table.columns.count(column) > 1:
            raise InputError(f"{table.name} has several columns called {column!r}.")
    usable = (title for title in titles if _is_title(sample, title, [*bodies, *sides]))
    return [*filter(None, [next(usable, None)]), *bodies, *sides]


def _is_body(sample: Sample, column: str, prose: Sequence[str]) -> bool:
    """Whether a column with a usual name holds reviews, and not their ratings or labels."""
    cells = sample.cells(column)
    if not cells or any(cell.startswith("{") for cell in cells):
        return True
    if not sample.has_words(column):
        return not prose and not any(character.isdigit() for character in "".join(cells))
    is_labels = len(set(cells)) < len(cells) and all(len(cell.split()) == 1 for cell in cells)
    return not (is_labels and prose)


def _pros_and_cons(sample: Sample) -> list[str]:
    """A column of "likes" may be a count, and one of "cons" may start with blank rows."""
    found = [*sample.table.matching(PROS_NAMES), *sample.table.matching(CONS_NAMES)]
    worded = [column for column in found if sample.has_words(column)]
    if len(worded) < 2 and not any(" " in cell for c in worded for cell in sample.cells(c)):
        return []  # such as a column "liked" of "yes" and "no"
    return [column for column in found if column in worded or not sample.cells(column)]


def _is_title(sample: Sample, column: str, others: Sequence[str]) -> bool:
    """Whether `column` holds the reviews' titles. A product's title repeats over its reviews."""
    titles = sample.cells(column)
    if titles and not sample.has_words(column):
        return False
    if column_key(column) != "title" or len(titles) < _ENOUGH_TITLES:
        return True
    return 2 * len(set(titles)) > max(len(set(sample.cells(other))) for other in others)


def _only(table: Table, candidates: list[str]) -> list[str]:
    if not candidates:
        raise _no_text(table, "is in no column that has a usual name or holds sentences")
    if len(candidates) > 1:
        raise _no_text(table, f"could be in {' or '.join(map(pasteable, candidates))}")
    return candidates


def _no_text(table: Table, trouble: str) -> InputError:
    return InputError(
        f"{table.name}: the review text {trouble}. Name its column with --text-column, which "
        f"may be repeated. {table.listing()}"
    )


def _usual(sample: Sample, names: Sequence[str], fits: Callable[[str], object]) -> str | None:
    """The first column with one of `names` whose cells mostly look right."""
    for name in names:
        for column in sample.table.matching([name]):
            cells = sample.cells(column)
            if 2 * sum(bool(fits(cell)) for cell in cells) > len(cells):
                return column
    return None
