"""What a report says, ranked. The page and the summary are both made from this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ray_absa.records import OTHER
from ray_absa.report.changes import Change, binomial_p, changes_between_sides, changes_over_time
from ray_absa.report.counts import ANY, Counts, Share
from ray_absa.report.layout import OVERALL, READ, Kind, Layout
from ray_absa.report.opinions import NEGATIVE, NEUTRAL, POSITIVE
from ray_absa.report.quotes import Quote, QuoteSample

_TERMS_LISTED = 10
_PHRASES_LISTED = 5
_PROBLEMS_OF_A_GROUP = 3
_COMPARED_CATEGORIES = 6
_RAREST_CATEGORY = 0.002  # of the commonest; a rarer one comes from a wrongly guessed domain
_FALSE_MARK_RATE = 0.05  # the chance that the group table marks any cell, if all groups are alike


@dataclass(frozen=True)
class Aspect:
    """A term or a category, with its reviews by their net verdict."""

    subject: int
    name: str
    positive: int
    neutral: int
    negative: int

    @property
    def total(self) -> int:
        """The number of reviews that speak of it."""
        return self.positive + self.neutral + self.negative

    def to_dict(self) -> dict[str, Any]:
        """Return the aspect as it stands in the summary."""
        verdicts = {"positive": self.positive, "neutral": self.neutral, "negative": self.negative}
        return {"aspect": self.name, **verdicts}


@dataclass(frozen=True)
class Theme:
    """A problem or a strength, with its share of all the reviews."""

    subject: int
    name: str
    share: Share
    mean_rating: float | None
    phrases: list[str]
    example: Quote | None
    is_vague: bool

    def to_dict(self) -> dict[str, Any]:
        """Return the theme as it stands in the summary."""
        return {
            "name": self.name,
            "reviews": self.share.count,
            "share": round(self.share.value, 4),
            "mean_rating": None if self.mean_rating is None else round(self.mean_rating, 2),
            "phrases": self.phrases,
            "example": self.example and self.example.text,
            "vague": self.is_vague,
        }


@dataclass(frozen=True)
class Group:
    """A row of the group table."""

    name: str
    reviews: int
    positive: list[Share]  # for each of the compared subjects
    marks: list[str]  # "better" or "worse" where a share clearly differs from all reviews', or ""
    problems: list[tuple[int, str, int]]  # each one's subject, name and number of reviews


@dataclass
class Findings:
    """Reads rankings off the counts. Each is computed when it is first asked for."""

    layout: Layout
    counts: Counts
    quotes: QuoteSample

    @property
    def reviews(self) -> int:
        """The number of reviews that were read."""
        return self.counts.total(READ, ANY)

    @property
    def languages(self) -> dict[str, int]:
        """The number of reviews in each language, by its code, the commonest first."""
        counts = self.counts.by_language[READ, ANY].tolist()
        return dict(zip(self.layout.languages, counts, strict=True))

    @cached_property
    def problems(self) -> list[Theme]:
        """The themes of complaint, the commonest first and the vague ones last."""
        return self._themes(NEGATIVE)

    @cached_property
    def strengths(self) -> list[Theme]:
        """The themes of praise, the commonest first and the vague ones last."""
        return self._themes(POSITIVE)

    @cached_property
    def changes(self) -> list[Change]:
        """What rose or fell in the latest periods."""
        return changes_over_time(self.layout, self.counts)

    @cached_property
    def differences(self) -> list[Change]:
        """What differs between the two values of a comparison."""
        return changes_between_sides(self.layout, self.counts)

    @cached_property
    def most_praised(self) -> list[Aspect]:
        """The terms with the most praise, among those that get more praise than criticism."""
        praised = [term for term in self._aspects("term") if term.positive > term.negative]
        return sorted(praised, key=lambda term: -term.positive)[:_TERMS_LISTED]

    @cached_property
    def most_criticised(self) -> list[Aspect]:
        """The terms with the most complaints."""
        criticised = [term for term in self._aspects("term") if term.negative]
        return sorted(criticised, key=lambda term: -term.negative)[:_TERMS_LISTED]

    @cached_property
    def categories(self) -> list[Aspect]:
        """The categories that the page shows, the most discussed first and `other` last."""
        found = self._aspects("category")
        shown = [each for each in found if each.total >= _RAREST_CATEGORY * found[0].total]
        return sorted(shown, key=lambda each: each.name == OTHER)

    @property
    def compared(self) -> list[Aspect]:
        """The columns of the group table: all aspects together, then the leading categories."""
        return [self.aspect(OVERALL), *self.categories[:_COMPARED_CATEGORIES]]

    @cached_property
    def groups(self) -> list[Group]:
        """The rows of the group table, the largest group first."""
        by_group = self.counts.by_group_and_period.sum(axis=3)
        subjects = [aspect.subject for aspect in self.compared]
        usual = np.array([Share(each.positive, each.total).value for each in self.compared])
        specific = [theme.subject for theme in self.problems if not theme.is_vague]
        complaints = np.array(specific or self.layout.numbers("term"), int)
        level = _FALSE_MARK_RATE / max(len(subjects) * len(self.layout.groups), 1)
        groups = []
        for number, name in enumerate(self.layout.group_names):
            counts = by_group[:, :, number]
            positive, total = counts[subjects, POSITIVE], counts[subjects, ANY]
            side = np.where(positive > usual * total, "better", "worse")
            marks = np.where(binomial_p(positive, total, usual) <= level, side, "")
            ranked = complaints[np.argsort(-counts[complaints, NEGATIVE], kind="stable")]
            problems = [
                (subject, self.layout.subjects[subject].name, int(counts[subject, NEGATIVE]))
                for subject in ranked[:_PROBLEMS_OF_A_GROUP].tolist()
                if counts[subject, NEGATIVE]
            ]
            shares = list(map(Share, positive.tolist(), total.tolist()))
            groups.append(Group(name, int(counts[READ, ANY]), shares, marks.tolist(), problems))
        return groups

    def aspect(self, subject: int) -> Aspect:
        """Return a subject's reviews by their verdict."""
        totals = (self.counts.total(subject, verdict) for verdict in (POSITIVE, NEUTRAL, NEGATIVE))
        return Aspect(subject, self.layout.subjects[subject].name, *totals)

    def summary(self) -> dict[str, Any]:
        """Return the report's lists for `summary.json`."""
        lists: dict[str, list[Any]] = {
            "problems": self.problems,
            "strengths": self.strengths,
            "changes": self.differences if self.layout.question.compare else self.changes,
            "most_praised": self.most_praised,
            "most_criticised": self.most_criticised,
            "by_category": self._aspects("category"),
        }
        return {name: [item.to_dict() for item in items] for name, items in lists.items()}

    def _aspects(self, kind: Kind) -> list[Aspect]:
        aspects = map(self.aspect, self.layout.numbers(kind))
        return sorted(aspects, key=lambda aspect: (-aspect.total, aspect.name))

    def _themes(self, verdict: int) -> list[Theme]:
        vague = self.layout.vague_themes
        themes = [
            Theme(
                subject,
                name := self.layout.subjects[subject].name,
                Share(count, self.reviews),
                self.counts.mean_rating(subject, verdict),
                self.quotes.phrases(subject, verdict, _PHRASES_LISTED),
                self.quotes.example(subject, verdict, avoid=name),
                name in vague,
            )
            for subject in self.layout.numbers("theme")
            if (count := self.counts.total(subject, verdict))
        ]
        return sorted(themes, key=lambda theme: (theme.is_vague, -theme.share.count, theme.name))
