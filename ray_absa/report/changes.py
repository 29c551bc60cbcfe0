"""Find the themes whose share of all reviews has changed by more than chance explains."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr

from ray_absa.records import POLARITIES
from ray_absa.report.counts import ANY, Counts, Share
from ray_absa.report.layout import READ, Layout
from ray_absa.report.opinions import NEGATIVE, POSITIVE
from ray_absa.report.timeline import Timeline

# If nothing has changed, this is the most that the chance can be of listing any change at all.
FALSE_ALARM_RATE = 0.02
# The latest period may have only begun, and a change may span several, so each of these is tried.
_RECENT_PERIODS = (1, 2, 3, 4)
_EARLIER_PERIODS = 12
_LEAST_RATIO = 1.15  # a large dump shows differences that are real but too small to act on

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Change:
    """A subject's share of the reviews, before and after."""

    subject: int
    name: str
    verdict: int
    before: Share
    after: Share
    before_label: str
    after_label: str
    p_value: float  # multiplied by the number of tests
    group: int | None = None  # set if the change shows in only this group
    group_name: str | None = None

    @property
    def rose(self) -> bool:
        """Whether the share is higher than it was."""
        return self.after.value > self.before.value

    @property
    def is_worse(self) -> bool:
        """Whether a complaint rose or praise fell."""
        return self.rose == (self.verdict == NEGATIVE)

    def to_dict(self) -> dict[str, Any]:
        """Return the change as it stands in the summary."""

        def side(label: str, share: Share) -> dict[str, Any]:
            value = round(share.value, 4)
            return {"label": label, "reviews": share.count, "of": share.total, "share": value}

        return {
            "name": self.name,
            "polarity": POLARITIES[self.verdict],
            "direction": "rose" if self.rose else "fell",
            "group": self.group_name,
            "before": side(self.before_label, self.before),
            "after": side(self.after_label, self.after),
            "p_value": float(f"{self.p_value:.2g}"),
        }


@dataclass(frozen=True)
class _Contrast:
    """Two sets of reviews, as counts by subject and verdict."""

    before: Ints
    after: Ints
    before_label: str
    after_label: str
    group: int | None = None


def describe_change(change: dict[str, Any]) -> str:
    """Return an entry of the summary's `changes` as a line of text."""
    before, after = (
        f"{side['reviews']:,} of {side['of']:,} in {side['label']}"
        for side in (change["before"], change["after"])
    )
    group = f" ({change['group']})" if change["group"] else ""
    return f"{change['name']}{group}: {change['direction']} to {after}, from {before}"


def binomial_p(count: Any, total: Any, chance: Any) -> NDArray[np.float64]:
    """Return the exact two-sided p-value of `count` successes in `total` trials."""
    low, high = bdtr(count, total, chance), bdtr(total - count, total, 1 - chance)
    return np.asarray(np.minimum(1, 2 * np.minimum(low, high)))


def changes_over_time(layout: Layout, counts: Counts) -> list[Change]:
    """Return the latest periods' changes, largest first, and then those within single groups."""
    if not layout.timeline:
        return []
    dated = counts.by_group_and_period[..., :-1]
    whole = list(_time_contrasts(layout.timeline, dated.sum(axis=2)))
    groups = range(len(layout.groups) if len(layout.groups) > 1 else 0)
    within = [c for g in groups for c in _time_contrasts(layout.timeline, dated[:, :, g], g)]
    if not within:
        return _significant(layout, counts, whole, FALSE_ALARM_RATE)
    changes = _significant(layout, counts, whole, FALSE_ALARM_RATE / 2)
    known = {(change.subject, change.verdict, change.rose) for change in changes}
    local = _significant(layout, counts, within, FALSE_ALARM_RATE / 2)
    return changes + [c for c in local if (c.subject, c.verdict, c.rose) not in known]


def changes_between_sides(layout: Layout, counts: Counts) -> list[Change]:
    """Return the changes from the first value of the comparison to the second, largest first."""
    if not (comparison := layout.question.compare):
        return []
    before, after = (f"{comparison.column} {value}" for value in comparison.values)
    contrast = _Contrast(counts.by_side[..., 0], counts.by_side[..., 1], before, after)
    return _significant(layout, counts, [contrast], FALSE_ALARM_RATE)


def _time_contrasts(
    timeline: Timeline, by_period: Ints, group: int | None = None
) -> Iterator[_Contrast]:
    filled = np.flatnonzero(by_period[READ, ANY])
    if not len(filled) or filled[-1] < len(timeline) - max(_RECENT_PERIODS):
        return  # a group whose reviews have stopped has no latest period
    for length in _RECENT_PERIODS:
        recent, earlier = filled[-length:], filled[:-length][-_EARLIER_PERIODS:]
        if len(earlier):
            yield _Contrast(
                by_period[..., earlier].sum(axis=2),
                by_period[..., recent].sum(axis=2),
                timeline.span(earlier[0], earlier[-1]),
                timeline.span(recent[0], recent[-1]),
                group,
            )


def _significant(
    layout: Layout, counts: Counts, contrasts: list[_Contrast], level: float
) -> list[Change]:
    """Test every subject in every contrast, with Bonferroni's correction for their number."""
    subjects = layout.numbers("theme") if layout.themes else layout.numbers("category")
    tested = [(s, v) for s in subjects for v in (NEGATIVE, POSITIVE) if counts.total(s, v)]
    if not tested:
        return []
    cells = tuple(np.transpose(tested))
    clearest: dict[tuple[int, int | None], Change] = {}
    for contrast in contrasts:
        before, after = contrast.before[cells], contrast.after[cells]
        sizes = int(contrast.before[READ, ANY]), int(contrast.after[READ, ANY])
        # With no change, a subject's reviews fall on each side in proportion to its size.
        p_values = binomial_p(after, before + after, sizes[1] / sum(sizes))
        p_values *= len(tested) * len(contrasts)
        for test in np.flatnonzero(p_values <= level).tolist():
            subject, verdict = tested[test]
            change = Change(
                subject,
                layout.subjects[subject].name,
                verdict,
                Share(int(before[test]), sizes[0]),
                Share(int(after[test]), sizes[1]),
                contrast.before_label,
                contrast.after_label,
                float(p_values[test]),
                contrast.group,
                None if contrast.group is None else layout.group_names[contrast.group],
            )
            low, high = sorted((change.before.value, change.after.value))
            rival = clearest.get((test, contrast.group))
            if high >= _LEAST_RATIO * low and (not rival or change.p_value < rival.p_value):
                clearest[test, contrast.group] = change
    return sorted(clearest.values(), key=lambda c: (-abs(c.after.value - c.before.value), c.name))
