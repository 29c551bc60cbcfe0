"""Find themes in a sample of clauses.

Average linkage makes tight clusters, and those on one topic are grouped and named. A theme's
centre is then that of the clauses that say what its name says, so that its quotes fit the name.
"""

from dataclasses import replace

import numpy as np

from ray_absa.report.opinions import NEGATIVE, POSITIVE
from ray_absa.report.themes.drafts import FEWEST_REVIEWS, Members, Search, linked, merged
from ray_absa.report.themes.naming import Namer, describe
from ray_absa.report.themes.sample import ClauseSample
from ray_absa.report.themes.space import Space
from ray_absa.report.themes.theme_set import NO_CLUSTER, Cluster, ThemeSet

_CLUSTER_SIMILARITY = 0.25  # the least mean similarity between the clauses of a cluster
_FRINGE_SIMILARITY = 0.45  # a cluster this near to a theme that is already there is its fringe
_HANDICAP = 0.42  # of a theme's further centre, for each unit of its distance from the first
_BROAD_HANDICAP = 0.2  # the same, under a name such as "Poor service", which fits more
# A centre of few clauses is near to each of them, however unlike they are.
_SELF_SIMILARITY = 0.5
_LEAST_SHARE = 0.0015  # of the sampled clauses
_MOST_NEW_THEMES = 40  # of each polarity, from one sample
_MOST_THEMES = 400  # so that themes.yaml stays a categories file
_GENERAL_SHARE = 0.35  # a cluster is general if this share of its clauses have no subject word


def with_new_themes(themes: ThemeSet, sample: ClauseSample) -> ThemeSet:
    """Return `themes`, and after them any that are found among the clauses that fit none."""
    if not len(sample):
        return themes
    for polarity in (NEGATIVE, POSITIVE):
        clauses, vectors = sample.of_polarity(polarity)
        if len(clauses) < FEWEST_REVIEWS or len(themes.themes) >= _MOST_THEMES:
            continue
        if polarity not in themes.spaces:
            themes = replace(themes, spaces=themes.spaces | {polarity: Space.of(clauses, vectors)})
        space = themes.space(polarity)
        points = space.points(vectors, clauses["wording"].tolist(), clauses["language"])
        has_phrase = clauses["phrase"].to_numpy() != ""
        is_free = has_phrase | (not space.has_phrases)
        if any(cluster.polarity == polarity for cluster in themes.clusters):
            is_free = is_free & (themes.assign(points, polarity, has_phrase)[0] == NO_CLUSTER)
        others = sample.table[sample.table["polarity"] != polarity]
        search = Search(
            clauses.drop(columns=["vector", "wording"]),
            points,
            Namer(clauses, others, space.brands),
        )
        themes = _extended(themes, polarity, search, np.flatnonzero(is_free))
    return themes


def _extended(themes: ThemeSet, polarity: int, search: Search, free: Members) -> ThemeSet:
    """Return `themes` with those that are found among the clauses in `free`."""
    least = max(FEWEST_REVIEWS, _LEAST_SHARE * len(search.clauses))
    reviews = search.clauses["review"].to_numpy()
    known = np.array([c.centre.topic for c in themes.clusters if c.polarity == polarity])
    clusters = []
    for positions in linked(search.points[free].distances(), len(free), _CLUSTER_SIMILARITY):
        members = free[positions]
        if len(set(reviews[members])) < least:
            continue
        if len(known) and (known @ search.topic(members)).max() >= _FRINGE_SIMILARITY:
            continue
        own = search.points[members]
        if np.mean(own.word_counts() == 0) >= _GENERAL_SHARE:
            themes = themes.with_cluster(Cluster(polarity, own.centre(), None, is_general=True))
        elif search.has_subject(members):
            clusters.append(members)

    for draft in merged(search.drafts(clusters))[:_MOST_NEW_THEMES]:
        topic = np.array(draft.centre.topic, np.float32)
        names = [name.text for name in draft.names]
        clauses = search.typical_first(draft.all_members, topic)
        if polarity == NEGATIVE and (wider := search.wider_name(draft.names[0], clauses)):
            names.insert(0, wider)
        found = describe(clauses, names, themes.names)
        is_vague = draft.names[0].is_vague or search.namer.is_advice(clauses)
        cluster = Cluster(polarity, draft.centre, found.name, found, is_vague=is_vague)
        slope = _BROAD_HANDICAP if draft.names[0].is_broad else _HANDICAP
        handicaps = [-draft.allowance, *(slope * float(1 - topic @ d.topic) for d in draft.joined)]
        for each, handicap in zip((draft, *draft.joined), handicaps, strict=True):
            rounded = round(handicap + _SELF_SIMILARITY / len(each.members), 4)
            themes = themes.with_cluster(replace(cluster, centre=each.centre, handicap=rounded))
    return themes
