"""Turn tight clusters of clauses into drafts of themes: group them, name them and join them.

Similarities here are cosines between the topics of centres.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ray_absa.report.themes.naming import Name, Namer
from ray_absa.report.themes.space import Centre, Floats, Points, rounded, unit
from ray_absa.report.themes.words import subject_stems, vocabulary_of

FEWEST_REVIEWS = 3  # of a theme, or of one of its names

_KEY_WORDS = 3  # in each language
_KEY_WORD_SHARE = 0.6  # a cluster has a subject if this share of its clauses have a key word

_GROUP_SIMILARITY = 0.5  # clusters are named together
_NAME_SIMILARITY = 0.5  # a cluster stays under the name that its group got
_ROUNDS = 3  # of naming the clusters that are left
_OTHER_WORDINGS = 0.6  # the weight in a centre of all its clauses, beside those that say its name

_SAME_THEME = 0.56  # a draft joins a larger one
_RELATED_THEME = 0.45  # the same, if their names share words, or the larger one's covers it
_SHARED_WORDS = 0.2  # times the cosine of their words, which related drafts get too

# A topic stands apart if, of the clauses that are not far from it, a large share are near.
_NEAR, _FAR = 0.5, 0.28
_APART = (0.35, 0.5)  # the shares at which it gets no allowance, and the most
_MOST_ALLOWANCE = 0.2
# A draft this much smaller is often one wording of a larger one, and gets its allowance.
_SPLINTER_SHARE = 0.5

_ONE_NAME_SHARE = 0.45  # a theme needs no second name if this share of it says the first
_RARE_NAME = 0.25  # of that share; a name that is rarer is too narrow, whatever the rest mean
_MIXED_NAME = 0.65  # of that share; if its names cover less, a problem is named by its subject
_SAME_MEANING = 0.8  # the clauses without a name's words only say it in other words
_SAME_WORDING = 0.62  # a second name would only repeat the first
_SECOND_NAME_SUPPORT = 0.35  # of the first's
_SECOND_NAME_MARGIN = 2.0  # by which its score may fall short of the first's
_LONGEST_DOUBLE_NAME = 8  # words

Members = NDArray[np.intp]  # the positions of some clauses


@dataclass
class Draft:
    """Named clauses, which become a theme or join one."""

    names: list[Name]
    members: Members
    topic: Floats  # of all its members
    centre: Centre  # nearer to those that say what the name says
    allowance: float  # by which its clauses, and the drafts that join it, may lie further off
    joined: list["Draft"] = field(default_factory=list)

    @property
    def all_members(self) -> Members:
        """Its clauses, and those of the drafts that have joined it."""
        return np.concatenate([draft.members for draft in (self, *self.joined)])

    def affinity(self, smaller: "Draft") -> float:
        """Return how far past the similarity at which `smaller` joins it they are."""
        name, other = self.names[0], smaller.names[0]
        usual = vocabulary_of(name.language).usual_stems
        if usual(name.stems) == usual(other.stems):
            return 1.0
        if name.is_vague != other.is_vague and not name.stems > other.stems:
            return -1.0
        narrower, wider = sorted((name, other), key=lambda each: -len(each.stems))
        if name.language != other.language:  # their words cannot tell
            is_related = True
        elif wider.stems < narrower.stems:  # as "add friends" and "add friends button"
            is_related = bool(wider.subjects)
        else:  # as "charged twice" and "payment taken twice"
            is_related = bool((name.stems - name.subjects) & other.stems)
        # "Poor service" covers "No support". "Bad smell" does not cover "Dark", a fault of its own.
        covers = name.is_vague or (name.is_broad and other.subjects == other.stems)
        least = _RELATED_THEME if is_related or covers else _SAME_THEME
        if is_related:  # whitening hides the likeness of a dump's very largest themes
            words = smaller.centre.words
            least -= _SHARED_WORDS * sum(w * words.get(s, 0) for s, w in self.centre.words.items())
        if len(smaller.members) < _SPLINTER_SHARE * len(self.members):
            least -= self.allowance
        return float(np.array(self.centre.topic) @ smaller.topic) - least


@dataclass(frozen=True)
class Search:
    """The sampled clauses of one polarity."""

    clauses: pd.DataFrame
    points: Points
    namer: Namer

    def topic(self, members: Members | list[int]) -> Floats:
        """Return the direction of some clauses' topics."""
        return unit(self.points.topics[members].sum(axis=0))

    def topic_of_name(self, name: Name, members: Members) -> Floats:
        """Return the direction of the clauses that say a name, in its language or in another."""
        foreign = members[self.points.languages[members] != name.language]
        is_near = self.points.topics[foreign] @ self.topic(name.said_by) >= _NAME_SIMILARITY
        return self.topic([*name.said_by, *foreign[is_near]])

    def typical_first(self, members: Members, topic: Floats) -> pd.DataFrame:
        """Return some clauses with their `similarity` to a topic, the highest first."""
        table = self.clauses.iloc[members].assign(similarity=self.points.topics[members] @ topic)
        return table.sort_values("similarity", ascending=False, kind="stable")

    def drafts(self, clusters: list[Members]) -> list[Draft]:
        """Group and name clusters. Those that their group's name does not fit are grouped again."""
        drafts = []
        for _ in range(_ROUNDS):
            topics = np.array([self.topic(members) for members in clusters], np.float32)
            left = []
            for group in _groups(topics):
                members = np.concatenate([clusters[number] for number in group])
                names = self.namer.names(self.typical_first(members, self.topic(members)))
                if not names:
                    continue
                named = self.topic_of_name(names[0], members)
                similarities = topics[group] @ named
                stays = similarities >= min(_NAME_SIMILARITY, similarities.max())
                left += [clusters[number] for number in group[~stays]]
                members = np.concatenate([clusters[number] for number in group[stays]])
                topic = self.topic(members)
                aim = named if names[0].is_broad else unit(named + _OTHER_WORDINGS * topic)
                centre = replace(self.points[members].centre(), topic=rounded(aim))
                drafts.append(Draft(names, members, topic, centre, self.allowance(aim)))
            clusters = left
        return drafts

    def allowance(self, topic: Floats) -> float:
        """Return more for a topic that stands apart, since few clauses could then stray into it."""
        cosines = self.points.topics @ topic
        apart = int(np.sum(cosines >= _NEAR)) / max(int(np.sum(cosines >= _FAR)), 1)
        return round(float(np.interp(apart, _APART, (0, _MOST_ALLOWANCE))), 4)

    def wider_name(self, first: Name, clauses: pd.DataFrame) -> str | None:
        """Return a name for all of a problem's clauses, if most say something else than `first`."""
        enough = _ONE_NAME_SHARE * np.sum(clauses["language"] == first.language)
        if first.is_broad or first.is_vague or len(first.said_by) >= enough:
            return None
        rest = clauses.drop(first.said_by, errors="ignore")
        likeness = self.topic(first.said_by) @ self.topic(rest.index.tolist())
        if likeness >= _SAME_MEANING and len(first.said_by) >= _RARE_NAME * enough:
            return None
        second = self._second_name(first, rest)
        both = f"{first.text} / {second.text}" if second else None
        said = len(first.said_by) + (len(second.said_by) if second else 0)
        if said >= _MIXED_NAME * enough:
            return both
        return self.namer.problems_with_subject(clauses, first.language) or both

    def _second_name(self, first: Name, rest: pd.DataFrame) -> Name | None:
        topic = self.topic(first.said_by)
        fewest = max(FEWEST_REVIEWS, _SECOND_NAME_SUPPORT * len(first.said_by))
        for name in self.namer.names(rest):
            if (
                name.score >= first.score - _SECOND_NAME_MARGIN
                and len(name.said_by) >= fewest
                and len(f"{first.text} {name.text}".split()) <= _LONGEST_DOUBLE_NAME
                and name.language == first.language
                and name.is_flawless
                and not (name.is_vague or name.is_broad)
            ):
                return name if topic @ self.topic(name.said_by) < _SAME_WORDING else None
        return None

    def has_subject(self, members: Members) -> bool:
        """Whether most of a cluster's reviews have one of a few words. If not, it has no name."""
        table = self.clauses.iloc[members].drop_duplicates("review")
        with_key_word = 0
        for language in set(languages := table["language"].tolist()):
            texts = zip(table["text"].tolist(), languages, strict=True)
            stems = [sorted(set(subject_stems(*pair))) for pair in texts if pair[1] == language]
            uses = Counter(each for own in stems for each in own if each not in self.namer.brands)
            key_words = {each for each, count in uses.most_common(_KEY_WORDS) if count > 1}
            with_key_word += sum(not key_words.isdisjoint(own) for own in stems)
        return with_key_word >= _KEY_WORD_SHARE * len(table)


def merged(drafts: list[Draft]) -> list[Draft]:
    """Return the drafts that are left when each has joined a larger like it, the largest first."""
    kept: list[Draft] = []
    for draft in sorted(drafts, key=lambda draft: -len(draft.members)):
        affinities = [larger.affinity(draft) for larger in kept]
        if max(affinities, default=-1) >= 0:
            kept[int(np.argmax(affinities))].joined.append(draft)
        else:
            kept.append(draft)
    return sorted(kept, key=lambda draft: -len(draft.all_members))


def _groups(topics: Floats) -> list[Members]:
    """Return the positions of the topics in each group of like ones."""
    distances = np.maximum(1 - topics @ topics.T, 0) if len(topics) else np.zeros((0, 0))
    return linked(distances[np.triu_indices(len(topics), 1)], len(topics), _GROUP_SIMILARITY)


def linked(distances: NDArray[np.floating], count: int, least_similarity: float) -> list[Members]:
    """Return the positions of the items in each cluster that average linkage makes."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and a redraw needs none

    if count < 2:
        return [np.arange(count)] if count else []
    labels = fcluster(linkage(distances, "average"), 1 - least_similarity, "distance")
    return list(pd.Series(labels).groupby(labels).indices.values())
