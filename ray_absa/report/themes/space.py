"""How alike two clauses are: by their topic vectors, and by their words.

Topic vectors join different wordings and languages. Words keep a cluster to its subject.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from ray_absa.report.themes.words import common_stems, count_stems

Floats = NDArray[np.float32]

_CENTRING = 0.9  # how much of the clauses' mean vector is taken out of each
# The same, for what sets a language's mean apart. Some of that is what its reviews are about.
_LANGUAGE_CENTRING = 0.5
_CLAUSES_FOR_A_MEAN = 30  # the mean of fewer is trusted by less than half
_AXES = 64  # the directions in which clauses vary most, which are played down
_WHITENING = 0.2  # a direction is scaled by its variance to minus this power
_WORD_SHARE = 0.45  # of the similarity between two clauses
# Two languages share no words, so this much of their topics' cosine stands in for that of words.
# It is high because two models read them, which lowers every cosine.
_WORDS_BY_TOPIC = 1.0
_CLAUSES_FOR_WORDS = 5  # in one language, for a centre to have words of it
_MOST_USES = 2  # of one word that count; those of the term and the phrase are passed twice
_WORDS_OF_A_CENTRE = 30
_LEAST_WORD_SHARE = 0.04  # of a cluster's clauses, for a word to be part of its centre
_ROWS_IN_CACHE = 256
_DECIMALS = 4  # a centre is rounded as it is stored, so that a redraw gives the same counts


@dataclass(frozen=True)
class Centre:
    """The direction of some points."""

    topic: list[float]
    words: dict[str, float]  # by stem; those of each language are a unit vector
    languages: list[str]  # those that it has words of


@dataclass(frozen=True)
class Points:
    """Clauses, each as a unit vector in `topics` and one in `words`, which may be all zeros."""

    topics: Floats
    words: sparse.csr_array
    stems: list[str]
    languages: NDArray[np.object_]

    def __len__(self) -> int:
        return len(self.topics)

    def __getitem__(self, rows: Any) -> "Points":
        return Points(self.topics[rows], self.words[rows], self.stems, self.languages[rows])

    def word_counts(self) -> NDArray[np.int64]:
        """Return how many different subject words each clause has."""
        return np.asarray((self.words > 0).sum(axis=1), np.int64)

    def centre(self) -> Centre:
        """Return the direction of the points' mean."""
        uses = Counter(self.languages.tolist())
        enough = min(_CLAUSES_FOR_WORDS, max(uses.values()))
        languages = [language for language, count in uses.most_common() if count >= enough]
        words: dict[str, float] = {}
        for language in reversed(languages):
            words |= self[self.languages == language]._leading_words()
        return Centre(rounded(unit(self.topics.sum(axis=0))), words, languages)

    def _leading_words(self) -> dict[str, float]:
        words = self.words.sum(axis=0)
        uses = np.bincount(self.words.indices[self.words.data > 0], minlength=len(self.stems))
        used = np.flatnonzero(uses >= _LEAST_WORD_SHARE * len(self))
        heaviest = sorted(used, key=lambda n: (-words[n], self.stems[n]))[:_WORDS_OF_A_CENTRE]
        stems = (self.stems[number] for number in heaviest)
        return dict(zip(stems, rounded(unit(words[heaviest])), strict=True))

    def cosines(self, centres: Sequence[Centre]) -> tuple[Floats, Floats]:
        """Return the cosines of each point, by row, with each centre's topic and with its words."""
        position = {stem: number for number, stem in enumerate(self.stems)}
        words = np.zeros((len(self.stems), len(centres)), np.float32)
        for column, centre in enumerate(centres):
            for stem, weight in centre.words.items():
                if stem in position:
                    words[position[stem], column] = weight
        topics = np.array([centre.topic for centre in centres], np.float32)
        by_topic, by_words = self.topics @ topics.T, np.asarray(self.words @ words)
        for language in set(self.languages):
            lacking = [language not in centre.languages for centre in centres]
            cells = np.ix_(self.languages == language, lacking)
            by_words[cells] = _WORDS_BY_TOPIC * by_topic[cells]
        return by_topic, by_words

    def distances(self, block: int = 256) -> NDArray[np.float64]:
        """Return one minus the similarity of each pair of points, in the order of scipy's pdist."""
        shares = np.where(self.word_counts() > 0, 1 - _WORD_SHARE, 1).astype(np.float32)
        topics = self.topics * np.sqrt(shares)[:, None]
        codes = pd.factorize(self.languages)[0]
        distances, filled = np.empty(len(self) * (len(self) - 1) // 2), 0
        for first in range(0, len(self), block):
            some, rest = slice(first, first + block), slice(first, None)
            cosines = topics[some] @ topics[rest].T
            if codes.any():
                across = 1 + _WORDS_BY_TOPIC * _WORD_SHARE / (1 - _WORD_SHARE)
                cosines[codes[some, None] != codes[rest]] *= across
            cosines += (_WORD_SHARE * self.words[some] @ self.words[rest].T).toarray()
            for number, row in enumerate(np.maximum(1 - cosines, 0)):
                later = row[number + 1 :]
                distances[filled : filled + len(later)] = later
                filled += len(later)
        return distances


@dataclass(frozen=True)
class Space:
    """What a dump's clauses of one polarity have in common, which tells none of them apart."""

    origin: list[float] = field(default_factory=list)
    shifts: dict[str, list[float]] = field(default_factory=dict)  # of the origin, by language
    axes: list[list[float]] = field(default_factory=list)  # the longer, the more is taken out
    stem_weights: dict[str, float] = field(default_factory=dict)  # any other stem has 1
    has_phrases: bool = True  # false for a model that finds only terms

    @classmethod
    def of(cls, clauses: pd.DataFrame, vectors: Floats) -> "Space":
        """Return the space of some clauses, which have a `text`, a `language` and a `phrase`."""
        mean = vectors.mean(axis=0)
        languages = clauses["language"].to_numpy()
        shifts, weights = {}, dict[str, float]()
        for language, rows in clauses.groupby("language").indices.items():
            own = vectors[rows].mean(axis=0)
            shifts[str(language)] = rounded(_LANGUAGE_CENTRING * _trust(len(rows)) * (own - mean))
            for stem, weight in common_stems(clauses["text"].iloc[rows].tolist(), language).items():
                weights[stem] = min(weight, weights.get(stem, 1))
        origin = rounded(_CENTRING * _trust(len(vectors)) * mean)
        centred = cls(origin, shifts)._topics(vectors, languages)
        axes = [rounded(axis) for axis in _common_axes(centred)]
        return cls(origin, shifts, axes, weights, bool(clauses["phrase"].ne("").any()))

    @property
    def brands(self) -> frozenset[str]:
        """The stems that name the product itself, and so count for nothing."""
        return frozenset(stem for stem, weight in self.stem_weights.items() if weight == 0)

    def points(self, vectors: Floats, wordings: Sequence[str], languages: Any) -> Points:
        """Return the points of clauses with these topic vectors, words and languages."""
        words, stems = count_stems(wordings, languages)
        weights = np.array([self.stem_weights.get(stem, 1) for stem in stems], np.float32)
        words.data = np.minimum(words.data, _MOST_USES) * weights[words.indices]
        lengths = np.sqrt(words.multiply(words).sum(axis=1))
        words.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(words.indptr))
        languages = np.asarray(languages, object)
        return Points(self._topics(vectors, languages), words, stems, languages)

    def _topics(self, vectors: Floats, languages: NDArray[Any]) -> Floats:
        topics = vectors - np.array(self.origin or 0, np.float32)
        for language, shift in self.shifts.items() if len(self.shifts) > 1 else ():
            topics[languages == language] -= np.array(shift, np.float32)
        axes = np.array(self.axes, np.float32).reshape(-1, topics.shape[1])
        for first in range(0, len(topics), _ROWS_IN_CACHE):
            some = topics[first : first + _ROWS_IN_CACHE]
            some[:] = unit(some - some @ axes.T @ axes)
        return topics


def unit(vectors: Floats) -> Floats:
    """Return the vectors scaled to length 1 along the last axis."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[..., None], np.float32)


def rounded(vector: Floats) -> list[float]:
    """Return a vector as it is stored."""
    values: list[float] = vector.astype(float).round(_DECIMALS).tolist()
    return values


def _trust(clauses: int) -> float:
    return clauses / (clauses + _CLAUSES_FOR_A_MEAN)


def _common_axes(topics: Floats) -> Floats:
    """Return the axes of a partial whitening, which plays down what many clauses share."""
    variances, axes = np.linalg.eigh((topics.T @ topics).astype(float) / len(topics))
    # A small sample shows those directions poorly, and is whitened less.
    variances += variances.mean() * (1 + len(variances) / len(topics)) + 1e-9
    variances, axes = variances[-_AXES:], axes[:, -_AXES:]
    scales = (variances / variances[0]) ** -_WHITENING
    return np.asarray((axes * np.sqrt(1 - scales)).T, np.float32)
