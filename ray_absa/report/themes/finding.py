"""Find themes in a sample of clauses, by average-linkage clustering of their topic vectors."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ray_absa.report.opinions import NEGATIVE, POSITIVE
from ray_absa.report.themes.naming import describe, gives_no_reason, proper_names
from ray_absa.report.themes.sample import ClauseSample
from ray_absa.report.themes.theme_set import NO_CLUSTER, Cluster, Floats, ThemeSet, stored, unit

_CENTRING = 0.7  # how much of the clauses' mean vector is taken out of each
_CLUSTER_SIMILARITY = 0.35  # the least mean cosine between the clauses of two clusters that join
_THEME_SIMILARITY = 0.6  # the same, between the centres of clusters that make one theme
_FEWEST_REVIEWS = 3
_LEAST_SHARE = 0.003  # of the sampled clauses
_MOST_NEW_THEMES = 50  # of each polarity, from one sample
_MOST_THEMES = 400  # so that themes.yaml stays a categories file
_GENERAL_SHARE = 0.4  # a cluster is general if this share of its clauses give no reason

Members = NDArray[np.intp]


def with_new_themes(themes: ThemeSet, sample: ClauseSample) -> ThemeSet:
    """Return `themes`, and after them any that are found among the clauses that fit none."""
    if not len(sample):
        return themes
    names = proper_names(sample.table["text"])
    for polarity in (NEGATIVE, POSITIVE):
        clauses, vectors = sample.of_polarity(polarity)
        if len(clauses) >= _FEWEST_REVIEWS and len(themes.themes) < _MOST_THEMES:
            if polarity not in themes.origins:
                origin = stored(_CENTRING * vectors.mean(axis=0))
                themes = replace(themes, origins=themes.origins | {polarity: origin})
            themes = _extended(themes, polarity, clauses, vectors, names)
    return themes


def _extended(
    themes: ThemeSet, polarity: int, clauses: pd.DataFrame, vectors: Floats, names: Collection[str]
) -> ThemeSet:
    least = max(_FEWEST_REVIEWS, _LEAST_SHARE * len(clauses))
    is_free = themes.assign(vectors, clauses["polarity"].to_numpy())[0] == NO_CLUSTER
    clauses, points = clauses[is_free], themes.centred(vectors[is_free], polarity)
    reviews = clauses["review"].to_numpy()
    known = [cluster.centre for cluster in themes.clusters if cluster.polarity == polarity]

    specific: list[tuple[Members, Floats]] = []
    for members in _linked(points, _CLUSTER_SIMILARITY):
        centre = unit(points[members].mean(axis=0))
        is_fringe = bool(known) and (np.array(known) @ centre).max() >= _THEME_SIMILARITY
        if len(set(reviews[members])) < least or is_fringe:
            continue
        empty = [gives_no_reason(text, names) for text in clauses["text"].iloc[members]]
        if np.mean(empty) >= _GENERAL_SHARE:
            themes = themes.with_cluster(Cluster(polarity, stored(centre), None, is_general=True))
        else:
            specific.append((members, centre))

    groups = _linked(np.array([centre for _, centre in specific]), _THEME_SIMILARITY)
    groups.sort(key=lambda group: -sum(len(specific[number][0]) for number in group))
    for group in groups[:_MOST_NEW_THEMES]:
        members = np.concatenate([specific[number][0] for number in group])
        similarity = points[members] @ unit(points[members].mean(axis=0))
        found = describe(clauses.iloc[members].assign(similarity=similarity), themes.names)
        for number in group:
            centre = specific[number][1]
            themes = themes.with_cluster(Cluster(polarity, stored(centre), found.name, found))
    return themes


def _linked(points: Floats, least_similarity: float) -> list[Members]:
    """Return the positions of the unit vectors in each cluster that average linkage makes."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and a redraw needs none

    if len(points) < 2:
        return [np.arange(1)] if len(points) else []
    labels = fcluster(linkage(_distances(points), "average"), 1 - least_similarity, "distance")
    return list(pd.Series(labels).groupby(labels).indices.values())


def _distances(points: Floats, block: int = 256) -> NDArray[np.float64]:
    """Return the cosine distance of each pair, in the order of pdist, which is far slower."""
    distances, filled = np.empty(len(points) * (len(points) - 1) // 2), 0
    for first in range(0, len(points), block):
        cosines = points[first : first + block] @ points[first:].T
        for number, row in enumerate(cosines):
            later = row[number + 1 :]
            distances[filled : filled + len(later)] = np.maximum(1 - later, 0)
            filled += len(later)
    return distances
