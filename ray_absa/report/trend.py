"""Gather days into periods, and lay out the share of positive reviews over time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from ray_absa.report.findings import AspectKey, Breakdown, Verdicts

_MOST_PERIODS = 48
# By name: the period's running number, and its label.
_PERIODS: dict[str, Callable[[date], tuple[int, str]]] = {
    "day": lambda day: (day.toordinal(), day.isoformat()),
    "month": lambda day: (day.year * 12 + day.month, f"{day:%b %Y}"),
    "quarter": lambda day: (
        day.year * 4 + (day.month - 1) // 3,
        f"Q{(day.month + 2) // 3} {day.year}",
    ),
    "year": lambda day: (day.year, str(day.year)),
}


@dataclass(frozen=True)
class Point:
    label: str
    position: float  # from 0 to 1 along the time axis
    verdicts: Verdicts


class Trend:
    def __init__(self, days: dict[date, Breakdown]) -> None:
        self._days = days
        first, last = min(days), max(days)
        short_enough = (
            n for n, of in _PERIODS.items() if of(last)[0] - of(first)[0] < _MOST_PERIODS
        )
        self.period = next(short_enough, "year")
        period_of = _PERIODS[self.period]
        (self._first, self.first_label), (self._last, self.last_label) = map(
            period_of, (first, last)
        )

    def points(self, key: AspectKey) -> list[Point]:
        totals: dict[tuple[int, str], Verdicts] = {}
        for day, breakdown in self._days.items():
            if key in breakdown:
                period = _PERIODS[self.period](day)
                totals[period] = totals.get(period, Verdicts()) + breakdown[key]
        length = self._last - self._first
        return [
            Point(label, (number - self._first) / length if length else 0.5, totals[number, label])
            for number, label in sorted(totals)
        ]
