"""What every tabular format is read into."""

import json
import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import pyarrow as pa

from ray_absa.errors import InputError
from ray_absa.readers.lines import decoded
from ray_absa.records import Outcome

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LISTED_COLUMNS = 200
_LONGEST_NAME = 1000  # characters; a longer header cell is data


@dataclass(slots=True)
class Record:
    """One row of a table."""

    line: int  # where it starts, from 1
    fields: dict[str, Any]
    error: str | None = None  # why it could not be split into fields
    raw: str | None = None  # what stood there instead
    outcome: Outcome | None = None  # set with `error`

    @classmethod
    def failed(
        cls, line: int, cause: str, raw: str, outcome: Outcome = Outcome.MALFORMED
    ) -> "Record":
        """Return the record of a row that could not be split into fields."""
        return cls(line, {}, outcome.message(cause), raw.rstrip("\r\n"), outcome)


@dataclass
class Table:
    """The names of a table's columns, and a stream of its rows."""

    name: str
    columns: list[str]
    records: Iterator[Record]
    types: dict[str, pa.DataType] = field(default_factory=dict)  # if the format declares them
    header_in_doubt: bool = False  # the row taken for the header could be a review

    def matching(self, names: Collection[str]) -> list[str]:
        """Return the columns with any of `names`, ignoring case, spaces and punctuation."""
        keys = set(map(column_key, names))
        return [column for column in self.columns if column_key(column) in keys]

    def optional(self, *names: str) -> str | None:
        """Return the column with the first of `names` that the table has, or None."""
        for name in names:
            found = self.matching([name])
            if len(found) > 1 and found.count(name) == 1:
                return name
            if len(found) > 1:
                raise InputError(f"{self.name} has {len(found)} columns called {name!r}.")
            if found:
                return found[0]
        return None

    def required(self, name: str, hint: str = "") -> str:
        """Return the column called `name`, or raise InputError with `hint` after the name."""
        if (column := self.optional(name)) is None:
            raise InputError(f"{self.name} has no column {name!r}{hint}. {self.listing()}")
        return column

    def listing(self) -> str:
        """Return a sentence that lists the columns."""
        names = [pasteable(column) for column in self.columns if column][:_LISTED_COLUMNS]
        return f"Its columns are: {', '.join(names) or 'none'}."

    def checked_records(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield each record's place and fields, and raise InputError at the first bad row."""
        for record in self.records:
            where = f"{self.name}, line {record.line}"
            if record.error:
                raise InputError(f"{where}: {record.error}.")
            yield where, record.fields


class TypedNumber(float):
    """A number that remembers how it was written, since 1e3 or 1.10 may be an id."""

    __slots__ = ("typed",)

    def __init__(self, typed: str) -> None:
        self.typed = typed


def cut_short(name: str, line: int, cause: str) -> InputError:
    """Return the error for a file that ends in the middle of a row."""
    return InputError(
        f"{name}, line {line}: the file is cut short in its last row ({cause}). "
        "Fetch it again, or delete that row."
    )


def cell_text(value: Any) -> str | None:
    """Return a cell as it was typed, or None for a missing value."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, TypedNumber):
        return value.typed
    if isinstance(value, bytes):
        return decoded(value)
    if isinstance(value, bool | list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
    if isinstance(value, pa.Scalar):  # a value that Python cannot hold, such as the year 30000
        return None
    return None if value != value else str(value)


def storable(value: Any) -> str | None:
    """Return `cell_text` in a form that UTF-8 can hold. Half an emoji becomes U+FFFD."""
    text = cell_text(value)
    return text if text is None or text.isascii() else _SURROGATE.sub("\ufffd", text)


def column_key(name: str) -> str:
    """Return the form in which names are compared: lower case, with only letters and digits."""
    return _remembered_key(name) if len(name) <= _LONGEST_NAME else _key(name)


def _key(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", name.lower()) or name.strip()


_remembered_key = lru_cache(maxsize=4096)(_key)  # each file of a folder asks for the same names


def pasteable(column: str) -> str:
    """Return a column's name as it can be pasted into a command."""
    return shlex.quote(" ".join(column[:_LONGEST_NAME].split()))


def filled(cells: Sequence[str]) -> int:
    """Return how many of `cells` are not blank."""
    return sum(bool(cell.strip()) for cell in cells)
