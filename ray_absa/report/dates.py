"""Read a date column, without guessing whether 01/02/2024 is in January or February."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

_NUMERIC = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d{2})\b")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # in seconds, down to nanoseconds
_EXCEL_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_TIME_OF_DAY = re.compile(
    r"[T ]\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?"
    r"(?: ?(?:Z|UTC|GMT))?(?: ?[+-]\d\d(?::?\d\d)?)?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|-\d\d$")
# Programs write 1970-01-01, or a day next to it, where they have no date.
_FIRST_DAY, _LAST_DAY = date(1970, 1, 3), date(2099, 12, 31)
_LONGEST_CELL = 100


def read_day(cell: str, date_format: str | None = None, day_first: bool = False) -> date | None:
    """Return the day that `cell` names, or None. `day_first` settles dates like 01/02/2024."""
    cell = cell.strip()
    if not date_format:
        # Without their times, a column's cells repeat, and each is parsed once.
        cell = _TIME_OF_DAY.sub("", cell)
    return _read_day(cell, date_format, day_first) if len(cell) <= _LONGEST_CELL else None


@dataclass
class DateSurvey:
    """The days in a column, under both orders of day and month until all of it has been seen."""

    date_format: str | None = None
    day_first: bool = False
    _month_first: bool = False
    _unclear_cell: str | None = None
    _readings: Counter[tuple[date | None, date | None]] = field(default_factory=Counter)

    def observe(self, cells: Mapping[str, int]) -> None:
        """Take in cells, each with the number of times that it occurs."""
        for cell, count in cells.items():
            if_month_first = if_day_first = read_day(cell, self.date_format)
            if match := _NUMERIC.match(cell.strip()):
                first, second = int(match[1]), int(match[2])
                self.day_first |= first > 12 >= second
                self._month_first |= second > 12 >= first
                if first != second:
                    self._unclear_cell = self._unclear_cell or cell
                if_day_first = read_day(cell, self.date_format, day_first=True)
            self._readings[if_month_first, if_day_first] += count

    def add(self, other: "DateSurvey") -> None:
        """Take in what `other` has observed."""
        self.day_first |= other.day_first
        self._month_first |= other._month_first
        self._unclear_cell = self._unclear_cell or other._unclear_cell
        self._readings.update(other._readings)

    def ambiguity(self) -> str | None:
        """Return a message if the column does not show whether the day or the month is first."""
        if self.date_format or not self._unclear_cell or self.day_first != self._month_first:
            return None
        return (
            f"In dates like {self._unclear_cell!r} the day or the month could come first. "
            "Say which with --date-format, for example %d/%m/%Y."
        )

    def days(self) -> Counter[date]:
        """Return how many cells name each day."""
        days: Counter[date] = Counter()
        for (if_month_first, if_day_first), count in self._readings.items():
            if day := if_day_first if self.day_first else if_month_first:
                days[day] += count
        return days


@lru_cache(maxsize=1 << 15)
def _read_day(cell: str, date_format: str | None, day_first: bool) -> date | None:
    with suppress(ValueError, OverflowError, OSError, re.error):
        found = datetime.strptime(cell, date_format) if date_format else _parse(cell, day_first)
        if found and _FIRST_DAY <= found.date() <= _LAST_DAY:
            return found.date()
    return None


def _parse(cell: str, day_first: bool) -> datetime | None:
    if match := _EPOCH.fullmatch(cell):
        return datetime.fromtimestamp(int(match[1]), UTC)
    if match := _EXCEL_SERIAL.fullmatch(cell):
        return _EXCEL_DAY_ZERO + timedelta(days=int(match[1]))
    with suppress(ValueError):
        return datetime.fromisoformat(cell)
    numeric = _NUMERIC.match(cell)
    if not (numeric or _YEAR.search(cell)):
        return None
    day_first = day_first and bool(numeric)
    return parser.parse(
        cell, default=datetime(1970, 1, 1), dayfirst=day_first, fuzzy=True, ignoretz=True
    )
