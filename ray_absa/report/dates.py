"""Read a date column, without guessing whether 01/02/2024 is in January or February."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime

from dateutil import parser

_NUMERIC = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d{2})\b")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # in seconds, down to nanoseconds
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|-\d\d$")
_YEARS = range(1970, 2100)


class DateReader:
    """Call `observe` with the whole column first, so that one order holds for all of it."""

    def __init__(self, date_format: str | None) -> None:
        self._format = date_format
        self._day_first = self._month_first = False
        self._unclear: str | None = None

    def observe(self, cells: Iterable[str]) -> None:
        for cell in cells:
            if match := _NUMERIC.match(cell.strip()):
                first, second = int(match[1]), int(match[2])
                self._day_first |= first > 12 >= second
                self._month_first |= second > 12 >= first
                if first != second:
                    self._unclear = self._unclear or cell

    def add(self, other: "DateReader") -> None:
        """Take in what another has observed."""
        self._day_first |= other._day_first
        self._month_first |= other._month_first
        self._unclear = self._unclear or other._unclear

    def ambiguity(self) -> str | None:
        if self._format or not self._unclear or self._day_first != self._month_first:
            return None
        return (
            f"In dates like {self._unclear!r} the day or the month could come first. "
            "Say which with --date-format, for example %d/%m/%Y."
        )

    def day(self, cell: str) -> date | None:
        with suppress(ValueError, OverflowError, OSError):
            found = self._parse(cell.strip())
            return found.date() if found and found.year in _YEARS else None
        return None

    def _parse(self, cell: str) -> datetime | None:
        if self._format:
            return datetime.strptime(cell, self._format)
        if match := _EPOCH.fullmatch(cell):
            return datetime.fromtimestamp(int(match[1]), UTC)
        with suppress(ValueError):
            return datetime.fromisoformat(cell)
        numeric = _NUMERIC.match(cell)
        if len(cell) > 100 or not (numeric or _YEAR.search(cell)):
            return None
        day_first = bool(numeric) and self._day_first
        return parser.parse(
            cell, default=datetime(1970, 1, 1), dayfirst=day_first, fuzzy=True, ignoretz=True
        )
