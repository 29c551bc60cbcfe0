"""Exact counts of reviews, by subject and verdict. One long rant counts once."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ray_absa.records import POLARITIES
from ray_absa.report.layout import Layout

ANY = len(POLARITIES)  # a verdict that stands for all three
VERDICTS = ANY + 1


@dataclass(frozen=True)
class Share:
    """`count` of `total` reviews."""

    count: int
    total: int

    @property
    def value(self) -> float:
        """The share, from 0 to 1. It is 0 if there are no reviews."""
        return self.count / self.total if self.total else 0.0


class Counts:
    """Arrays whose first two axes are the subject and the verdict.

    The last position on each further axis is for reviews with no group, period, rating or side.
    """

    def __init__(self, layout: Layout) -> None:
        first = (len(layout.subjects), VERDICTS)
        periods = len(layout.timeline) if layout.timeline else 0
        levels = len(layout.ratings.levels) if layout.ratings else 0
        self.by_group_and_period = np.zeros((*first, len(layout.groups) + 1, periods + 1), np.int64)
        self.by_rating = np.zeros((*first, levels + 1), np.int64)
        self.by_side = np.zeros((*first, 3), np.int64)  # the two sides of a comparison
        self.by_language = np.zeros((*first, len(layout.languages)), np.int64)
        self.rating_sums = np.zeros(first)

    def add(self, verdicts: pd.DataFrame, reviews: pd.DataFrame) -> None:
        """Count `verdicts`, whose rows are distinct and point to positions in `reviews`."""
        cell = verdicts["subject"].to_numpy(np.int64) * VERDICTS + verdicts["verdict"].to_numpy()

        def of_review(column: str) -> NDArray[np.int64]:
            return np.asarray(reviews[column].to_numpy()[verdicts["review"].to_numpy()])

        for array, axes in (
            (self.by_group_and_period, ("group", "period")),
            (self.by_rating, ("level",)),
            (self.by_side, ("side",)),
            (self.by_language, ("language",)),
        ):
            place = cell
            for size, axis in zip(array.shape[2:], axes, strict=True):
                place = place * size + of_review(axis)
            np.add.at(array.reshape(-1), place, 1)
        np.add.at(self.rating_sums.reshape(-1), cell, np.nan_to_num(of_review("rating")))

    def total(self, subject: int, verdict: int) -> int:
        """Return the number of reviews that give `subject` this verdict."""
        return int(self.by_side[subject, verdict].sum())

    def rated(self, subject: int, verdict: int) -> int:
        """Return how many of those reviews have a rating."""
        return int(self.by_rating[subject, verdict, :-1].sum())

    def mean_rating(self, subject: int, verdict: int) -> float | None:
        """Return the mean rating of those reviews, or None if none has a rating."""
        rated = self.rated(subject, verdict)
        return float(self.rating_sums[subject, verdict]) / rated if rated else None
