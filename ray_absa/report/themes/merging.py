"""Tell which clusters are on one topic, as "support" and "customer service" are."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ray_absa.report.themes.space import Centre, Points, unit
from ray_absa.report.themes.words import subject_stems

_SHARED_TERM_BONUS = 0.35
_TERM_SHARE = 0.25  # a word names a thing if this share of its uses are in a term
_KEY_TERM_SHARE = 0.3  # a cluster is about a thing if this share of its clauses name it
# A term that is in more clauses than this may span several themes, as "room" does, and gets less.
_BROAD_TERM_SHARE = 0.03
_FEWEST_USES_OF_A_BROAD_TERM = 50


class TopicComparer:
    """Compares the centres of clusters that were found in one sample."""

    def __init__(self, clauses: pd.DataFrame, points: Points) -> None:
        # Whitening plays down the directions that many clauses share, such as anger.
        variances, axes = np.linalg.eigh(points.topics.T @ points.topics / len(points))
        # A small sample shows those directions poorly, and is whitened less.
        floor = variances.mean() * (1 + len(variances) / len(points)) + 1e-9
        self._whitening = axes / np.sqrt(variances + floor)
        uses, as_term = _count_stems(clauses["text"]), _count_stems(clauses["term"])
        narrow = max(_FEWEST_USES_OF_A_BROAD_TERM, _BROAD_TERM_SHARE * len(clauses))
        self._bonuses = {
            each: _SHARED_TERM_BONUS * min(1, narrow / count)
            for each, count in uses.items()
            if as_term[each] >= _TERM_SHARE * count
        }

    def similarities(self, some: Sequence[Centre], others: Sequence[Centre]) -> NDArray[np.float64]:
        """Return, for each pair, the mean of its topics' plain and whitened cosines."""
        rows, columns = (np.array([centre.topic for centre in each]) for each in (some, others))
        whitened = unit(rows @ self._whitening) @ unit(columns @ self._whitening).T
        return np.asarray((unit(rows) @ unit(columns).T + whitened) / 2, float)

    def term_bonuses(self, texts: Sequence[pd.Series]) -> NDArray[np.float64]:
        """Return a bonus for each pair of clusters, given their clauses, that name one thing."""
        clusters_with = defaultdict(list)
        for number, own in enumerate(texts):
            for each, count in _count_stems(own).items():
                if each in self._bonuses and count >= _KEY_TERM_SHARE * len(own):
                    clusters_with[each].append(number)
        bonuses = np.zeros((len(texts), len(texts)))
        for each, numbers in clusters_with.items():
            pairs = np.ix_(numbers, numbers)
            bonuses[pairs] = np.maximum(bonuses[pairs], self._bonuses[each])
        return bonuses


def _count_stems(texts: pd.Series) -> Counter[str]:
    return Counter(each for text in texts.tolist() for each in set(subject_stems(text)))
