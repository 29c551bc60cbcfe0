"""The themes of a dump, and the rule that assigns a clause to one of them."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ray_absa.inference.categories import Category
from ray_absa.report.themes.space import Centre, Floats, Points, Space

NO_CLUSTER, NO_REASON = -1, -2

# A clause's fit to a cluster is the cosine of their topics, plus this much of that of their words.
_WORD_WEIGHT = 0.25
_LEAST_FIT = 0.61
# A centre that was made from a few written examples lies further from real clauses.
_WRITTEN_ALLOWANCE = 0.15
# A clause in which the model found no verdict's words often only mentions a theme's subject.
_NO_PHRASE_PENALTY = 0.22


@dataclass(frozen=True)
class Cluster:
    """Clauses of one polarity that say the same thing. A theme is one cluster or several."""

    polarity: int
    centre: Centre
    theme: str | None  # None if the cluster is general, or if the user dropped its theme
    found_as: Category | None = None  # its theme's name and wording when it was found
    is_general: bool = False  # abuse or praise that gives no reason
    is_vague: bool = False  # its theme, such as "Doesn't work", was found with no clear subject
    handicap: float = 0.0  # taken from each fit; below 0 if the cluster stands far from all others

    @property
    def is_written(self) -> bool:
        """Whether the cluster was made from a user's wording, and not found in the reviews."""
        return self.found_as is None and not self.is_general


@dataclass(frozen=True)
class ThemeSet:
    """Themes as the user sees them, and the clusters behind them."""

    themes: tuple[Category, ...] = ()
    clusters: tuple[Cluster, ...] = ()
    spaces: dict[int, Space] = field(default_factory=dict)  # by polarity

    @property
    def names(self) -> list[str]:
        """The name of each theme."""
        return [theme.name for theme in self.themes]

    @property
    def vague_names(self) -> set[str]:
        """The vague themes. One that the user has renamed is taken to matter."""
        found = (c.found_as.name for c in self.clusters if c.is_vague and c.found_as)
        return set(found).intersection(self.names)

    def space(self, polarity: int) -> Space:
        """Return the space in which clauses of `polarity` are compared."""
        return self.spaces.get(polarity, Space())

    def assign(
        self, points: Points, polarity: int, has_phrase: NDArray[np.bool_]
    ) -> tuple[NDArray[np.intp], Floats]:
        """Return each point's cluster, NO_CLUSTER or NO_REASON; and its fit, from 0 to 1."""
        subject_words = points.word_counts()
        unplaced = np.where(subject_words == 0, NO_REASON, NO_CLUSTER)
        numbers = [n for n, cluster in enumerate(self.clusters) if cluster.polarity == polarity]
        if not numbers:
            return unplaced, np.zeros(len(points), np.float32)
        clusters = [self.clusters[number] for number in numbers]
        by_topic, by_words = points.cosines([cluster.centre for cluster in clusters])
        handicaps = np.array([cluster.handicap for cluster in clusters], np.float32)
        without_phrase = handicaps.clip(0) + _NO_PHRASE_PENALTY
        fits = by_topic + _WORD_WEIGHT * by_words
        is_sure = has_phrase | (not self.space(polarity).has_phrases)
        fits -= np.where(is_sure[:, None], handicaps, without_phrase)
        # A dropped cluster keeps its clauses out of its neighbours, but yields to a theme that
        # the user wrote.
        is_written = np.array([cluster.is_written for cluster in clusters])
        is_dropped = np.array([cluster.theme is None for cluster in clusters])
        fits[:, is_written] += _WRITTEN_ALLOWANCE
        is_claimed = (fits[:, is_written] >= _LEAST_FIT).any(axis=1)
        fits[np.ix_(is_claimed, is_dropped)] = -1
        # "The code doesn't work" is about codes, however well it fits "Doesn't work".
        is_vague = np.array([cluster.is_vague for cluster in clusters])
        is_specific = np.array([bool(c.found_as) and not c.is_vague for c in clusters])
        fits[np.ix_((fits[:, is_specific] >= _LEAST_FIT).any(axis=1), is_vague)] = -1
        # A clause with no subject word is in no theme, and one with several gives a reason.
        is_general = np.array([cluster.is_general for cluster in clusters])
        fits[np.ix_(subject_words == 0, ~is_general)] = -1
        fits[np.ix_(subject_words > 1, is_general)] = -1
        nearest = np.where(is_general, NO_REASON, numbers)[fits.argmax(axis=1)]
        best = fits.max(axis=1)
        assigned = np.where(best >= _LEAST_FIT, nearest, unplaced)
        return assigned, (best / (1 + _WORD_WEIGHT)).clip(0, 1)

    def with_cluster(self, cluster: Cluster) -> "ThemeSet":
        """Return the set with a cluster that was just found, and with its theme if it has one."""
        themes = self.themes
        if cluster.found_as and cluster.theme not in self.names:
            themes += (cluster.found_as,)
        return replace(self, themes=themes, clusters=(*self.clusters, cluster))
