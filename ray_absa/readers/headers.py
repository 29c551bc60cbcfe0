"""Find the header among the first rows of a delimited file or a sheet."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ray_absa.readers.cells import is_code, is_number, is_prose
from ray_absa.readers.table import Record, cell_text, column_key, filled

HEADER_SEARCH_ROWS = 50

Row = Sequence[str]

# The words that column names are made of. A review has others too, such as "great" or "no".
_NAME = re.compile(
    r"((review|reviewer|comment|feedback|opinion|text|answer|response|respondent|note|description"
    r"|detail|message|remark|id|name|date|time|timestamp|author|user|label|title|rating|email"
    r"|customer|client|guest|product|additional|other|your|full|free|submitted|created|at)"
    r"s?[ _.-]?){1,4}(?<!\.)",
    re.IGNORECASE,
)
_MISSING = re.compile(r"n/?a|nan|null|none|unknown|[-?]", re.IGNORECASE)
_MOST_CAPTIONS = 3  # rows such as "Exported on, Monday" above a table of two columns


@dataclass(frozen=True)
class Header:
    """A table's column names, and where its rows start."""

    columns: list[str]
    first_row: int  # 0 if the table has no header, and the names are made up
    is_named: bool = False  # it has one of the expected names
    in_doubt: bool = False  # nothing shows whether it is a header or a review

    @classmethod
    def missing(cls, width: int) -> "Header":
        """Return the header of a table that has none: "column 1", "column 2" and so on."""
        return cls([f"column {number}" for number in range(1, width + 1)], 0)


def find_header(rows: Sequence[Row], expected: Collection[str]) -> Header:
    """Return the header of a table that starts with `rows`. Titles may stand above it.

    `expected` holds column names, any of which marks a header.
    """
    keys = set(map(column_key, expected))
    named = [
        position
        for position, row in enumerate(rows)
        if any(column_key(cell[:1000]) in keys for cell in row) and _can_be_header(rows, position)
    ]
    candidates = named or range(len(rows))
    widest = max(filled(rows[position]) for position in candidates)
    position = next((n for n in candidates if filled(rows[n]) > widest / 2), 0)
    columns = [cell.strip() for cell in rows[position]]
    if named:
        return Header(columns, position + 1, is_named=True)
    is_header = _is_header(columns, rows[position + 1 :])
    if is_header is False:
        return Header.missing(len(columns))
    return Header(columns, position + 1, in_doubt=is_header is None)


def is_lone_name(line: str, expected: Collection[str]) -> bool:
    """Return whether `line` is the header of one column, such as "review", and not a review."""
    cell = line.strip().strip('"')
    is_expected = column_key(cell) in map(column_key, expected) and not cell.endswith((".", "!"))
    return is_expected or cell in expected or bool(_NAME.fullmatch(cell))


def separated_cells(row: Row) -> int:
    """Return how many cells `row` has, counting none that begins as a clause after a comma does."""
    return filled(row[:1]) + sum(bool(cell) and not cell[0].isspace() for cell in row[1:])


def without_extra_headers(records: Iterable[Record]) -> Iterator[Record]:
    """Yield `records` without the two further header rows that survey tools may write."""
    records = iter(records)
    for _, record in zip(range(2), records, strict=False):
        if not _is_extra_header(record):
            yield record
    yield from records


def _is_extra_header(record: Record) -> bool:
    cells = {column: cell_text(value) or "" for column, value in record.fields.items()}
    if any(c.startswith('{"ImportId"') or c == "Open-Ended Response" for c in cells.values()):
        return True
    # Qualtrics writes "Start Date" under "StartDate".
    same = [name for name, cell in cells.items() if name and column_key(name) == column_key(cell)]
    return len(same) >= 2


def _can_be_header(rows: Sequence[Row], position: int) -> bool:
    """Whether a row with an expected name is the header. A title or a review may have one too."""
    row, above = rows[position], rows[:position]
    below = [other for other in rows[position + 1 :] if filled(other)]
    width = filled(row)
    if width == 1 and len(below) > 1 and all(separated_cells(other) > 1 for other in below):
        return False
    if not any(map(filled, above)):
        return True
    if 2 * sum(len(other) > width / 2 for other in below) < len(below):
        return False
    # With a space after each comma it may be a sentence, unless a regular table follows.
    if separated_cells(row) < width and {len(other) for other in below} != {len(row)}:
        return False
    as_wide = sum(filled(other) >= width for other in above)
    if not as_wide:
        return True
    # Above a narrow table, a title is as wide as the header.
    is_set_apart = as_wide < position or position == 1
    is_plain = not any(is_code(cell) or is_prose(cell) for cell in row)
    return width <= 2 and as_wide <= _MOST_CAPTIONS and is_set_apart and is_plain


def _is_header(row: Row, below: Sequence[Row]) -> bool | None:
    """Whether a row without an expected name is a header, or None if nothing shows it."""
    columns = [
        (cell, [other[n].strip() for other in below if n < len(other) and other[n].strip()])
        for n, cell in enumerate(row)
        if cell
    ]
    has_name = any(map(_NAME.fullmatch, row))
    # A question may be a survey's or a review, so it shows nothing either way.
    has_statement = any(is_prose(cell) and not cell.endswith("?") for cell in row)
    for cell, values in columns:
        heads_codes = values and not is_code(cell) and all(map(is_code, values))
        if heads_codes and not _MISSING.fullmatch(cell) and (has_name or not has_statement):
            return True
    for cell, values in columns:
        if cell in values or (values and is_number(cell) and all(map(is_number, values))):
            return False
    if has_statement:
        return sum(bool(_NAME.fullmatch(cell)) for cell in row) > 1 or None
    return has_name or None
