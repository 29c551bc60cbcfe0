"""Read a rating column, and divide its values into the levels that the page filters by."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_NUMBER = re.compile(r"(?<![\w.,])-?\d{1,4}(?:[.,]\d+)?(?!\d)")
_MOST_LEVELS = 11


def read_rating(cell: str) -> float:
    """Return the rating in "4", "4,5", "4.0 out of 5 stars" or "★★★★☆", or NaN if there is none."""
    if match := _NUMBER.search(cell):
        return float(match[0].replace(",", "."))
    return cell.count("★") + cell.count("⭐") or math.nan


@dataclass(frozen=True)
class RatingScale:
    """Levels of width `step`, by their lowest values. So 4.5 of 5 is at the level 4."""

    step: int
    levels: tuple[int, ...]

    @classmethod
    def of(cls, whole_ratings: Iterable[int]) -> "RatingScale":
        """Return the finest scale that puts these ratings into a short list of levels."""
        step, values = 1, set(whole_ratings)
        while len({value // step for value in values}) > _MOST_LEVELS:
            step *= 10
        return cls(step, tuple(sorted({value // step * step for value in values})))

    def level(self, ratings: NDArray[np.float64]) -> NDArray[np.intp]:
        """Return the position of each rating's level, or `len(levels)` for NaN."""
        positions = np.searchsorted(self.levels, ratings, side="right") - 1
        return np.where(np.isnan(ratings), len(self.levels), positions)

    def labels(self) -> list[str]:
        """Return the name of each level."""
        if self.step == 1:
            return [str(level) for level in self.levels]
        return [f"{level} to {level + self.step - 1}" for level in self.levels]
