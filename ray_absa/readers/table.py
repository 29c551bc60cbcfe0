"""What every tabular format is read into."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ray_absa.errors import InputError

HEADER_SEARCH_ROWS = 50

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


@dataclass(slots=True)
class Record:
    line: int  # where it starts, from 1
    fields: dict[str, Any]
    error: str | None = None  # why it could not be split into fields
    raw: str | None = None  # what stood there instead


@dataclass
class Table:
    name: str
    columns: list[str]
    records: Iterator[Record]

    def matching(self, names: Collection[str]) -> list[str]:
        keys = set(map(column_key, names))
        return [column for column in self.columns if column_key(column) in keys]

    def optional(self, *names: str) -> str | None:
        """The column with the first of these names that the table has, in any letter case."""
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
        if (column := self.optional(name)) is None:
            raise InputError(f"{self.name} has no column {name!r}{hint}. {self.listing()}")
        return column

    def listing(self) -> str:
        return (
            f"Its columns are: {', '.join(f'{c:.40}' for c in self.columns[:60] if c) or 'none'}."
        )

    def checked_records(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each record's place and fields, for files in which one bad row is fatal."""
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


def cell_text(value: Any) -> str | None:
    """A cell as it was typed."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, TypedNumber):
        return value.typed
    if isinstance(value, bytes):
        return value.decode("utf-8", "windows-1252")
    if isinstance(value, bool | list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
    return None if value != value else str(value)


def column_key(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", name.lower()) or name.strip()


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_header(rows: Sequence[Sequence[str]], expected: Collection[str]) -> tuple[int, bool]:
    """The header's position, and whether it has an expected name. Titles may stand above it."""
    keys = set(map(column_key, expected))
    named = [n for n, row in enumerate(rows) if any(column_key(c[:100]) in keys for c in row)]
    candidates = named or range(len(rows))
    widest = max((filled(rows[n]) for n in candidates), default=0)
    return next((n for n in candidates if filled(rows[n]) > widest / 2), 0), bool(named)
