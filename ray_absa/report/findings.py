"""What a report shows. Everything counts reviews, so that one long rant counts once."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import Any

_Z = 1.96
_LISTED = 10
QUOTES = 3

AspectKey = tuple[str, str]  # kind, and the category's name or the term's key
OVERALL: AspectKey = ("overall", "")


@dataclass
class Verdicts:
    """Reviews by their net verdict: more praise than criticism, less, or as much."""

    positive: int = 0
    neutral: int = 0
    negative: int = 0

    def __add__(self, other: "Verdicts") -> "Verdicts":
        return Verdicts(
            self.positive + other.positive,
            self.neutral + other.neutral,
            self.negative + other.negative,
        )

    @property
    def total(self) -> int:
        return self.positive + self.neutral + self.negative

    def share(self, polarity: str) -> float:
        return int(getattr(self, polarity)) / max(self.total, 1)

    def interval(self, polarity: str) -> tuple[float, float]:
        """Wilson's 95% interval for the share."""
        n, p = self.total, self.share(polarity)
        centre = n * p + _Z**2 / 2
        margin = _Z * math.sqrt(n * p * (1 - p) + _Z**2 / 4)
        return max(0, (centre - margin) / (n + _Z**2)), min(1, (centre + margin) / (n + _Z**2))


@dataclass(frozen=True, order=True)
class Quote:
    rank: tuple[float, ...]
    before: str
    highlighted: str
    after: str

    def __str__(self) -> str:
        return self.before + self.highlighted + self.after


@dataclass
class Aspect:
    spellings: Counter[str] = field(default_factory=Counter)
    verdicts: Verdicts = field(default_factory=Verdicts)
    quotes: dict[str, list[Quote]] = field(default_factory=lambda: defaultdict(list))

    def add_quote(self, polarity: str, quote: Quote) -> None:
        quotes = self.quotes[polarity]
        if all(str(other).lower() != str(quote).lower() for other in quotes):
            quotes[:] = sorted([*quotes, quote], reverse=True)[:QUOTES]

    @property
    def name(self) -> str:
        return min(self.spellings, key=lambda name: (-self.spellings[name], name), default="")


Breakdown = dict[AspectKey, Verdicts]


def _add_breakdowns(into: dict[Any, Breakdown], more: dict[Any, Breakdown]) -> None:
    for label, breakdown in more.items():
        own = into.setdefault(label, {})
        own |= {key: own.get(key, Verdicts()) + counts for key, counts in breakdown.items()}


@dataclass
class Findings:
    outcomes: dict[str, int]
    first_error: str | None = None
    opinions: int = 0
    undated: int = 0
    aspects: dict[AspectKey, Aspect] = field(default_factory=lambda: defaultdict(Aspect))
    group_by: str | None = None
    group_sizes: dict[str, int] = field(default_factory=dict)  # the largest first
    groups: dict[str, Breakdown] = field(default_factory=dict)
    days: dict[date, Breakdown] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, other: "Findings") -> None:
        """Take in the totals of further rows."""
        self.first_error = self.first_error or other.first_error
        self.opinions += other.opinions
        self.undated += other.undated
        for mine, theirs in (
            (self.outcomes, other.outcomes),
            (self.group_sizes, other.group_sizes),
        ):
            mine |= {name: mine[name] + count for name, count in theirs.items()}
        for key, aspect in other.aspects.items():
            own = self.aspects[key]
            own.spellings.update(aspect.spellings)
            own.verdicts += aspect.verdicts
            for polarity, quotes in aspect.quotes.items():
                for quote in quotes:
                    own.add_quote(polarity, quote)
        _add_breakdowns(self.groups, other.groups)
        _add_breakdowns(self.days, other.days)

    def of_kind(self, kind: str) -> dict[AspectKey, Aspect]:
        """The most discussed first."""
        found = [item for item in self.aspects.items() if item[0][0] == kind]
        return dict(sorted(found, key=lambda item: (-item[1].verdicts.total, item[0])))

    def leading(self, polarity: str) -> list[Aspect]:
        """Terms by how many reviews give this verdict, among those that get it more than is usual.

        By count alone, the most discussed term would head both lists.
        """
        terms = self.of_kind("term").values()
        usual = sum((term.verdicts for term in terms), Verdicts()).share(polarity)
        above = [term for term in terms if term.verdicts.share(polarity) >= usual > 0]
        return sorted(above, key=lambda term: -getattr(term.verdicts, polarity))[:_LISTED]

    def summary(self) -> dict[str, Any]:
        def listed(aspects: Any) -> list[dict[str, Any]]:
            return [{"aspect": aspect.name, **vars(aspect.verdicts)} for aspect in aspects]

        return {
            "rows": sum(self.outcomes.values()),
            "outcomes": self.outcomes,
            "first_error": self.first_error,
            "opinions": self.opinions,
            "most_praised": listed(self.leading("positive")),
            "most_criticised": listed(self.leading("negative")),
            "by_category": listed(self.of_kind("category").values()),
        }
