"""The counts and the quotes that the page's scripts read. `assets/data.js` is the other side."""

import math
from datetime import date
from typing import Any

import pandas as pd

from ray_absa.report.counts import VERDICTS, Counts
from ray_absa.report.findings import Findings
from ray_absa.report.quotes import MARKS
from ray_absa.text.language import language_name

# Only the first subjects, which are the themes and the leading categories, are counted by group
# and period together. For all of them, that table would crowd out the quotes.
_SUBJECTS_BY_GROUP_AND_PERIOD = 160
_AXES = ("group", "period", "level", "language")
_UNIX_EPOCH = date(1970, 1, 1).toordinal()


def page_data(findings: Findings) -> dict[str, Any]:
    """Return plain values. Tables are stored by column, which is shorter."""
    layout, timeline = findings.layout, findings.layout.timeline
    return {
        "subjects": [vars(subject) for subject in layout.subjects],
        "groupBy": layout.options.group_by,
        "groups": layout.group_names,
        "unit": timeline.unit if timeline else None,
        "periods": timeline.labels() if timeline else [],
        "levels": layout.ratings.labels() if layout.ratings else [],
        "languages": [language_name(code) for code in layout.languages],
        "counts": [
            [_counts(findings.counts, subject, verdict) for verdict in range(VERDICTS)]
            for subject in range(len(layout.subjects))
        ],
        **_quotes(findings.quotes.mentions, len(layout.groups)),
        "isComplete": findings.quotes.is_complete,
    }


def _counts(counts: Counts, subject: int, verdict: int) -> dict[str, Any] | None:
    if not (total := counts.total(subject, verdict)):
        return None
    table = counts.by_group_and_period[subject, verdict]
    found = {
        "total": total,
        "byGroup": table.sum(axis=1).tolist(),
        "byPeriod": table.sum(axis=0).tolist(),
        "byLevel": counts.by_rating[subject, verdict].tolist(),
        "byLanguage": counts.by_language[subject, verdict].tolist(),
    }
    if subject < _SUBJECTS_BY_GROUP_AND_PERIOD:
        found["byGroupAndPeriod"] = [row.tolist() if row.any() else [] for row in table]
    return found


def _quotes(mentions: pd.DataFrame, groups: int) -> dict[str, Any]:
    """Split the mentions into three tables, so that a review or a passage is written once."""
    if mentions.empty:
        return {"reviews": {}, "passages": {}, "mentions": {"subject": []}}
    starts_review = ~mentions.duplicated("review")
    starts_passage = ~mentions.duplicated(["review", "passage"])
    reviews = mentions[starts_review]
    unlisted = reviews["group"] == groups
    return {
        "reviews": {
            **{name: reviews[name].tolist() for name in ("id", *_AXES)},
            "otherGroup": reviews["group_name"].where(unlisted, "").tolist(),
            "day": (reviews["day"] - _UNIX_EPOCH).clip(0).tolist(),
            "rating": [_short(rating) for rating in reviews["rating"].tolist()],
        },
        "passages": {
            "review": (starts_review.cumsum() - 1)[starts_passage].tolist(),
            "text": mentions["text"][starts_passage].tolist(),
        },
        "mentions": {
            "passage": (starts_passage.cumsum() - 1).tolist(),
            **{n: mentions[n].tolist() for n in ("subject", "verdict", "polarity", "strength")},
            "marks": mentions[MARKS].to_numpy().ravel().tolist(),
        },
    }


def _short(rating: float) -> float | None:
    if math.isnan(rating):
        return None
    return int(rating) if rating.is_integer() else round(rating, 2)
