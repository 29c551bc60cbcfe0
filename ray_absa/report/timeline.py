"""Divide the days of a dump into periods: days, weeks, months, quarters or years."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

# The finest unit that needs no more than this many periods is used.
_MOST_PERIODS = {"day": 21, "week": 13, "month": 60, "quarter": 60}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_STRAY_SHARE = 0.01  # of the dates, at each end
_LEAST_STRAY_DISTANCE = timedelta(days=62)
_FEWEST_DATES_FOR_STRAYS = 5


@dataclass(frozen=True)
class Timeline:
    """The periods, numbered from 0, that cover the days from `first` to `last`."""

    unit: str
    first: date
    last: date

    @classmethod
    def of(cls, days: Counter[date]) -> "Timeline":
        """Return the timeline for these counts of reviews by day, leaving out stray dates."""
        usual = _without_strays(days)
        units = list(_MOST_PERIODS)
        if len(usual) > 1 and all(day.day == 1 for day in usual):  # the dates are months or years
            units = [] if all(day.month == 1 for day in usual) else ["month", "quarter"]
        for unit in units:
            timeline = cls(unit, usual[0], usual[-1])
            if len(timeline) <= _MOST_PERIODS[unit]:
                return timeline
        return cls("year", usual[0], usual[-1])

    def __len__(self) -> int:
        return self._number(self.last) - self._number(self.first) + 1

    def period(self, day: date | None) -> int:
        """Return the number of the period that holds `day`, or `len(self)` if none does."""
        if day is None or not self.first <= day <= self.last:
            return len(self)
        return self._number(day) - self._number(self.first)

    def label(self, period: int) -> str:
        """Return a period's name, such as "Mar 2026". A week is named by its Monday."""
        number = self._number(self.first) + period
        if self.unit in ("day", "week"):
            day = date.fromordinal(number if self.unit == "day" else 7 * number + 1)
            return f"{day.day} {day:%b %Y}"
        year, month = divmod(number * _MONTHS_IN[self.unit], 12)
        if self.unit == "month":
            return f"{date(year, month + 1, 1):%b %Y}"
        return f"Q{month // 3 + 1} {year}" if self.unit == "quarter" else str(year)

    def labels(self) -> list[str]:
        """Return the name of every period."""
        return [self.label(period) for period in range(len(self))]

    def span(self, first: int, last: int) -> str:
        """Return the name of the periods from `first` to `last`, such as "Jan 2026 to May 2026"."""
        if first == last:
            return f"the week of {self.label(first)}" if self.unit == "week" else self.label(first)
        prefix = "the weeks of " if self.unit == "week" else ""
        return f"{prefix}{self.label(first)} to {self.label(last)}"

    def _number(self, day: date) -> int:
        if self.unit == "day":
            return day.toordinal()
        if self.unit == "week":
            return (day.toordinal() - 1) // 7
        return (day.year * 12 + day.month - 1) // _MONTHS_IN[self.unit]


def _without_strays(days: Counter[date]) -> list[date]:
    """Return the days in order, less those that lie further from the bulk than it is long."""
    ordered = sorted(days)
    total = days.total()
    if total < _FEWEST_DATES_FOR_STRAYS:
        return ordered
    running = np.cumsum([days[day] for day in ordered])
    spared = max(1, int(_STRAY_SHARE * total))
    low, high = (ordered[n] for n in np.searchsorted(running, [spared + 1, total - spared]))
    reach = max(high - low, _LEAST_STRAY_DISTANCE)
    return [day for day in ordered if low - reach <= day <= high + reach]
