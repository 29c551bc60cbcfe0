"""Put ratings of any scale between 0 and 1, and measure verdicts against them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ray_absa.lexicon.enforcement import SIGNS
from ray_absa.records import Opinion

Numbers = NDArray[np.float64]

_STRAY = 0.001  # the share of ratings at each end that may be typing errors
_MIDDLE = 0.1  # ratings this near to the middle of the scale are neither happy nor unhappy
_FEWEST_OF_A_MOOD = 20
_SHIFTS = np.arange(-5, 5.5, 0.5)  # in opinions


def scaled(ratings: Sequence[float]) -> Numbers:
    """Return the ratings from 0, the lowest, to 1. Missing ones, or all if none differ, are NaN."""
    values = np.array(ratings, float)
    if not np.isnan(values).all():
        low, high = np.nanquantile(values, [_STRAY, 1 - _STRAY], method="nearest")
        if low < high:
            return np.asarray(np.clip((values - low) / (high - low), 0, 1))
    return np.full(len(values), np.nan)


def moods(ratings: Numbers) -> Numbers:
    """Return 1 for each happy scaled rating, -1 for an unhappy one, and 0 for the others."""
    return np.where(np.abs(ratings - 0.5) > _MIDDLE + 1e-9, np.sign(ratings - 0.5), 0)


def has_both_moods(mood: Numbers) -> bool:
    """Return whether there are enough happy and unhappy reviews to compare."""
    return bool(min((mood > 0).sum(), (mood < 0).sum()) >= _FEWEST_OF_A_MOOD)


def balanced_weights(mood: Numbers) -> Numbers:
    """Return weights that sum to a half over happy reviews, and to a half over unhappy ones."""
    weights = np.zeros(len(mood))
    for sign in (-1, 1):
        weights[mood == sign] = 0.5 / max((mood == sign).sum(), 1)
    return weights


def net_verdict(opinions: Iterable[Opinion]) -> int:
    """Return the number of positive opinions, less the number of negative ones."""
    return sum(SIGNS[opinion.polarity] for opinion in opinions)


def disagreement(nets: Numbers, mood: Numbers) -> float:
    """Return the share of net verdicts that oppose the rating, as the mean over both moods."""
    return float(balanced_weights(mood) @ _errors(nets, mood))


def _errors(nets: Numbers, mood: Numbers) -> Numbers:
    """A tie counts half."""
    return np.asarray((1 - np.sign(nets) * mood) / 2)


@dataclass(frozen=True)
class Comparison:
    """Disagreement with the ratings, before and after adapting, on the same reviews."""

    happy: int
    unhappy: int
    before: float
    after: float
    # The least that adding one number to every net verdict can make of each.
    before_shifted: float
    after_shifted: float
    margin: float  # of the difference between before and after, at 95%

    @classmethod
    def of(cls, before: Numbers, after: Numbers, mood: Numbers) -> "Comparison":
        """Compare two sets of net verdicts. `mood` must have happy and unhappy reviews."""
        gains = _errors(before, mood) - _errors(after, mood)
        variance = sum(gains[mood == sign].var() / (mood == sign).sum() for sign in (-1, 1)) / 4
        return cls(
            happy=int((mood > 0).sum()),
            unhappy=int((mood < 0).sum()),
            before=disagreement(before, mood),
            after=disagreement(after, mood),
            before_shifted=min(disagreement(before + shift, mood) for shift in _SHIFTS),
            after_shifted=min(disagreement(after + shift, mood) for shift in _SHIFTS),
            margin=float(1.96 * np.sqrt(variance)),
        )

    def describe(self) -> str:
        """Return, in sentences, whether the lexicon helped."""
        gain = self.before - self.after
        if gain <= 0:
            verdict = "The lexicon did not help."
        elif gain <= self.margin:
            verdict = f"The lexicon helped by {gain / self.before:.0%}, which could be chance."
        else:
            verdict = f"The lexicon helped by {gain / self.before:.0%}."
        return (
            f"On {self.happy:,} happy and {self.unhappy:,} unhappy reviews that were held back, "
            f"the net verdict disagreed with the rating in {self.before:.1%} before, and in "
            f"{self.after:.1%} after.\nWith the best general shift of the verdicts, that is "
            f"{self.before_shifted:.1%} and {self.after_shifted:.1%}.\n{verdict}"
        )
