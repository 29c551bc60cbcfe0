"""The themes of a dump, and the rule that assigns a clause to one of them."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ray_absa.inference.categories import Category

Floats = NDArray[np.float32]

NO_CLUSTER = -1
LEAST_SIMILARITY = 0.5  # the cosine that a clause must have with a cluster's centre to join it

_DECIMALS = 4


@dataclass(frozen=True)
class Cluster:
    """Clauses of one polarity that say the same thing. A theme is one cluster or several."""

    polarity: int
    centre: list[float]  # a unit vector, relative to the polarity's origin
    theme: str | None  # None if the cluster is general, or if the user dropped its theme
    found_as: Category | None = None  # its name and wording when found; None if it has none
    is_general: bool = False  # abuse or praise that gives no reason

    @property
    def is_written(self) -> bool:
        """Whether the cluster was made from a user's wording, and not found in the reviews."""
        return self.found_as is None and not self.is_general


@dataclass(frozen=True)
class ThemeSet:
    """Themes as the user sees them, and the clusters behind them."""

    themes: tuple[Category, ...] = ()
    clusters: tuple[Cluster, ...] = ()
    # By polarity: what the dump's clauses have in common. It is taken out before they are compared.
    origins: dict[int, list[float]] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """The name of each theme."""
        return [theme.name for theme in self.themes]

    def centred(self, vectors: Floats, polarity: int) -> Floats:
        """Return topic vectors as unit vectors from the origin of `polarity`."""
        return unit(vectors - np.array(self.origins.get(polarity, 0), np.float32))

    def assign(self, vectors: Floats, polarities: NDArray[Any]) -> tuple[NDArray[np.intp], Floats]:
        """Return each clause's cluster, or NO_CLUSTER, and its cosine with the nearest one."""
        nearest = np.full(len(vectors), NO_CLUSTER)
        similarity = np.zeros(len(vectors), np.float32)
        for polarity in {cluster.polarity for cluster in self.clusters}:
            numbers = [n for n, cluster in enumerate(self.clusters) if cluster.polarity == polarity]
            clusters = [self.clusters[number] for number in numbers]
            rows = np.flatnonzero(polarities == polarity)
            centres = np.array([cluster.centre for cluster in clusters], np.float32)
            cosines = self.centred(vectors[rows], polarity) @ centres.T
            # A dropped cluster keeps its clauses out of its neighbours, but yields to a theme
            # that the user wrote.
            is_written = np.array([cluster.is_written for cluster in clusters])
            is_dropped = np.array([cluster.theme is None for cluster in clusters])
            is_claimed = (cosines[:, is_written] >= LEAST_SIMILARITY).any(axis=1)
            cosines[np.ix_(is_claimed, is_dropped)] = -1
            similarity[rows] = cosines.max(axis=1)
            nearest[rows] = np.array(numbers)[cosines.argmax(axis=1)]
        return np.where(similarity >= LEAST_SIMILARITY, nearest, NO_CLUSTER), similarity

    def with_cluster(self, cluster: Cluster) -> "ThemeSet":
        """Return the set with a cluster that was just found, and with its theme if it has one."""
        themes = self.themes
        if cluster.found_as and cluster.theme and cluster.theme not in self.names:
            themes += (cluster.found_as,)
        return replace(self, themes=themes, clusters=(*self.clusters, cluster))

    def to_dict(self) -> dict[str, Any]:
        """Return the set as plain values, which `from_dict` reads."""
        values: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return values

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "ThemeSet":
        """Return the set that `to_dict` described."""

        def category(fields: dict[str, Any]) -> Category:
            return Category(fields["name"], fields["description"], tuple(fields["examples"]))

        clusters = (
            Cluster(**fields | {"found_as": fields["found_as"] and category(fields["found_as"])})
            for fields in values["clusters"]
        )
        origins = {int(polarity): origin for polarity, origin in values["origins"].items()}
        return cls(tuple(map(category, values["themes"])), tuple(clusters), origins)


def unit(vectors: Floats) -> Floats:
    """Return the vectors scaled to length 1 along the last axis."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[..., None], np.float32)


def stored(vector: Floats) -> list[float]:
    """Return a vector as it is stored, so that a redraw assigns clauses as the first one did."""
    return [round(value, _DECIMALS) for value in vector.tolist()]
