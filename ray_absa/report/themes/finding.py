"""Find themes in a sample of clauses.

Average linkage makes tight clusters. Those on one topic, such as "support" and "customer
service", then join as a theme, and each keeps its own centre.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ray_absa.report.opinions import NEGATIVE, POSITIVE
from ray_absa.report.themes.naming import describe, ranked_names
from ray_absa.report.themes.sample import ClauseSample
from ray_absa.report.themes.space import Centre, Points, Space, rounded, unit
from ray_absa.report.themes.theme_set import NO_CLUSTER, Cluster, ThemeSet
from ray_absa.report.themes.words import common_stems, subject_stems

_CENTRING = 0.9  # how much of the clauses' mean vector is taken out of each
_CLUSTER_SIMILARITY = 0.27  # the least mean cosine between the clauses of two clusters that join
_THEME_SIMILARITY = 0.62  # the same, between the topics of two clusters that make one theme
_FEWEST_REVIEWS = 3
_LEAST_SHARE = 0.002  # of the sampled clauses
_MOST_NEW_THEMES = 40  # of each polarity, from one sample
_MOST_THEMES = 400  # so that themes.yaml stays a categories file
_GENERAL_SHARE = 0.35  # a cluster is general if this share of its clauses have no subject word
_KEY_WORDS = 3
_KEY_WORD_SHARE = 0.6  # a cluster has a subject if this share of its clauses have a key word

Members = NDArray[np.intp]


@dataclass(frozen=True)
class _Candidate:
    """A cluster that has a subject, and its clauses' positions."""

    centre: Centre
    members: Members


def with_new_themes(themes: ThemeSet, sample: ClauseSample) -> ThemeSet:
    """Return `themes`, and after them any that are found among the clauses that fit none."""
    if not len(sample):
        return themes
    for polarity in (NEGATIVE, POSITIVE):
        clauses, vectors = sample.of_polarity(polarity)
        if len(clauses) < _FEWEST_REVIEWS or len(themes.themes) >= _MOST_THEMES:
            continue
        if polarity not in themes.spaces:
            origin = rounded(_CENTRING * vectors.mean(axis=0))
            space = Space(origin, common_stems(clauses["text"].tolist()))
            themes = replace(themes, spaces=themes.spaces | {polarity: space})
        points = themes.space(polarity).points(vectors, clauses["wording"].tolist())
        least = max(_FEWEST_REVIEWS, _LEAST_SHARE * len(clauses))
        free = np.arange(len(points))
        if any(cluster.polarity == polarity for cluster in themes.clusters):
            free = np.flatnonzero(themes.assign(points, polarity)[0] == NO_CLUSTER)
        themes = _extended(themes, polarity, clauses.iloc[free], points[free], least)
    return themes


def _extended(
    themes: ThemeSet, polarity: int, clauses: pd.DataFrame, points: Points, least: float
) -> ThemeSet:
    reviews = clauses["review"].to_numpy()
    known = [cluster.centre for cluster in themes.clusters if cluster.polarity == polarity]
    candidates = []
    for members in _linked(points.distances(), len(points), _CLUSTER_SIMILARITY):
        if len(set(reviews[members])) < least:
            continue
        own = points[members]
        centre = own.centre()
        if known and _topic_cosines([centre], known).max() >= _THEME_SIMILARITY:
            continue  # the fringe of a theme that is already there
        if np.mean(own.word_counts() == 0) >= _GENERAL_SHARE:
            themes = themes.with_cluster(Cluster(polarity, centre, None, is_general=True))
        elif _has_subject(own):
            candidates.append(_Candidate(centre, members))

    def typical_first(group: list[_Candidate]) -> pd.DataFrame:
        members = np.concatenate([candidate.members for candidate in group])
        own = points[members]
        table = clauses.iloc[members].assign(similarity=own.cosines([own.centre()])[:, 0])
        return table.sort_values("similarity", ascending=False, kind="stable")

    # Groups whose names have the same subject, as "Poor service" and "Awful service" have, are one.
    by_subject: dict[frozenset[str], tuple[list[str], list[_Candidate]]] = {}
    brands = themes.space(polarity).brands
    for group in _by_topic(candidates)[:_MOST_NEW_THEMES]:
        names = ranked_names(typical_first(group), brands)
        if subject := frozenset(subject_stems(names[0])).difference(brands):
            by_subject.setdefault(subject, (names, []))[1].extend(group)
    for names, group in by_subject.values():
        found = describe(typical_first(group), names, themes.names)
        for candidate in group:
            themes = themes.with_cluster(Cluster(polarity, candidate.centre, found.name, found))
    return themes


def _has_subject(points: Points) -> bool:
    """Whether most of a cluster's clauses have one of a few words. If not, it has no name."""
    has_word = points.words > 0
    uses = has_word.sum(axis=0)
    key_words = [n for n in np.argsort(-uses, kind="stable")[:_KEY_WORDS] if uses[n] > 1]
    return bool(np.mean(has_word[:, key_words].sum(axis=1) > 0) >= _KEY_WORD_SHARE)


def _by_topic(candidates: list[_Candidate]) -> list[list[_Candidate]]:
    """Return the candidates in groups that are one theme each, the largest first."""
    if not candidates:
        return []
    centres = [candidate.centre for candidate in candidates]
    cosines = _topic_cosines(centres, centres)[np.triu_indices(len(centres), 1)]
    linked = _linked(np.maximum(1 - cosines, 0), len(centres), _THEME_SIMILARITY)
    groups = [[candidates[number] for number in numbers] for numbers in linked]
    return sorted(groups, key=lambda group: -sum(len(each.members) for each in group))


def _topic_cosines(some: list[Centre], others: list[Centre]) -> NDArray[np.float64]:
    rows, columns = (unit(np.array([centre.topic for centre in each])) for each in (some, others))
    return np.asarray(rows @ columns.T, float)


def _linked(distances: NDArray[np.float64], count: int, least_similarity: float) -> list[Members]:
    """Return the positions of the items in each cluster that average linkage makes."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and a redraw needs none

    if count < 2:
        return [np.arange(count)] if count else []
    labels = fcluster(linkage(distances, "average"), 1 - least_similarity, "distance")
    return list(pd.Series(labels).groupby(labels).indices.values())
