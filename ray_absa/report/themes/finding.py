"""Find themes in a sample of clauses.

Average linkage makes tight clusters. Those on one topic, such as "support" and "customer
service", then join as a theme, and each keeps its own centre.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ray_absa.report.opinions import NEGATIVE, POSITIVE
from ray_absa.report.themes.merging import TopicComparer
from ray_absa.report.themes.naming import describe, ranked_names
from ray_absa.report.themes.sample import ClauseSample
from ray_absa.report.themes.space import Centre, Points, Space, rounded
from ray_absa.report.themes.theme_set import NO_CLUSTER, Cluster, ThemeSet
from ray_absa.report.themes.words import common_stems, subject_stems

_CENTRING = 0.9  # how much of the clauses' mean vector is taken out of each
_CLUSTER_SIMILARITY = 0.27  # the least mean cosine between the clauses of two clusters that join
# Clusters join as a theme at the first similarity. Then whole themes, whose centres are less
# noisy, join at the second.
_THEME_SIMILARITIES = (0.43, 0.56)
_FEWEST_REVIEWS = 3
_LEAST_SHARE = 0.002  # of the sampled clauses
_MOST_NEW_THEMES = 40  # of each polarity, from one sample
_MOST_THEMES = 400  # so that themes.yaml stays a categories file
_GENERAL_SHARE = 0.35  # a cluster is general if this share of its clauses have no subject word
_KEY_WORDS = 3
_KEY_WORD_SHARE = 0.6  # a cluster has a subject if this share of its clauses have a key word

Members = NDArray[np.intp]  # the positions of a cluster's clauses
Group = list[Members]  # clusters that make one theme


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
            assigned, _ = themes.assign(points, polarity, clauses["phrase"].to_numpy() != "")
            free = np.flatnonzero(assigned == NO_CLUSTER)
        comparer = TopicComparer(clauses, points)
        search = _Search(clauses.iloc[free], points[free], comparer)
        themes = _extended(themes, polarity, search, least)
    return themes


@dataclass(frozen=True)
class _Search:
    """The clauses of one polarity that are in no theme yet."""

    clauses: pd.DataFrame
    points: Points
    comparer: TopicComparer

    def centre(self, group: Group) -> Centre:
        """Return the centre of all the group's clauses."""
        return self.points[np.concatenate(group)].centre()

    def typical_first(self, group: Group) -> pd.DataFrame:
        """Return the group's clauses with their `similarity` to its centre, the highest first."""
        members = np.concatenate(group)
        similarity = self.points[members].cosines([self.centre(group)])[:, 0]
        table = self.clauses.iloc[members].assign(similarity=similarity)
        return table.sort_values("similarity", ascending=False, kind="stable")

    def joined(self, groups: list[Group], least_similarity: float) -> list[Group]:
        """Return the groups after those on one topic have joined, the largest first."""
        if not groups:
            return []
        centres = [self.centre(group) for group in groups]
        texts = [self.clauses["text"].iloc[np.concatenate(group)] for group in groups]
        similarities = self.comparer.similarities(centres, centres)
        similarities += self.comparer.term_bonuses(texts)
        distances = np.maximum(1 - similarities[np.triu_indices(len(groups), 1)], 0)
        linked = _linked(distances, len(groups), least_similarity)
        joined = [[members for n in numbers for members in groups[n]] for numbers in linked]
        return sorted(joined, key=lambda group: -sum(map(len, group)))


def _extended(themes: ThemeSet, polarity: int, search: _Search, least: float) -> ThemeSet:
    """Return `themes` with those that have at least `least` reviews in `search`."""
    points, reviews = search.points, search.clauses["review"].to_numpy()
    known = [cluster.centre for cluster in themes.clusters if cluster.polarity == polarity]
    groups: list[Group] = []
    for members in _linked(points.distances(), len(points), _CLUSTER_SIMILARITY):
        one_a_review = members[np.unique(reviews[members], return_index=True)[1]]
        if len(one_a_review) < least:
            continue
        own = points[members]
        centre = own.centre()
        if known and search.comparer.similarities([centre], known).max() >= _THEME_SIMILARITIES[0]:
            continue  # the fringe of a theme that is already there
        if np.mean(own.word_counts() == 0) >= _GENERAL_SHARE:
            themes = themes.with_cluster(Cluster(polarity, centre, None, is_general=True))
        elif _has_subject(points[one_a_review]):
            groups.append([members])
    for similarity in _THEME_SIMILARITIES:
        groups = search.joined(groups, similarity)

    # Groups whose names have the same subject, as "Poor service" and "Awful service" have, are one.
    by_subject: dict[frozenset[str], tuple[list[str], Group]] = {}
    brands = themes.space(polarity).brands
    for group in groups[:_MOST_NEW_THEMES]:
        names = ranked_names(search.typical_first(group), brands)
        if subject := frozenset(subject_stems(names[0])).difference(brands):
            by_subject.setdefault(subject, (names, []))[1].extend(group)

    for names, group in by_subject.values():
        found = describe(search.typical_first(group), names, themes.names)
        centres = [search.centre([members]) for members in group]
        if len(group) > 1:  # for the clauses that lie between its clusters
            centres.append(search.centre(group))
        for centre in centres:
            themes = themes.with_cluster(Cluster(polarity, centre, found.name, found))
    return themes


def _has_subject(points: Points) -> bool:
    """Whether most of a cluster's clauses have one of a few words. If not, it has no name."""
    has_word = points.words > 0
    uses = has_word.sum(axis=0)
    key_words = [n for n in np.argsort(-uses, kind="stable")[:_KEY_WORDS] if uses[n] > 1]
    return bool(np.mean(has_word[:, key_words].sum(axis=1) > 0) >= _KEY_WORD_SHARE)


def _linked(distances: NDArray[np.float64], count: int, least_similarity: float) -> list[Members]:
    """Return the positions of the items in each cluster that average linkage makes."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and a redraw needs none

    if count < 2:
        return [np.arange(count)] if count else []
    labels = fcluster(linkage(distances, "average"), 1 - least_similarity, "distance")
    return list(pd.Series(labels).groupby(labels).indices.values())
