"""How alike two clauses are: partly by their topic vectors, and partly by their words.

Topic vectors join different wordings, but also take colour from the rest of a review. Words keep
a theme to its subject.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ray_absa.report.themes.words import count_stems

Floats = NDArray[np.float32]

_WORD_SHARE = 0.45  # of a cosine
_MOST_USES = 2  # of one word that count; those of the term and the phrase are passed twice
_WORDS_OF_A_CENTRE = 20
_LEAST_WORD_SHARE = 0.06  # of a cluster's clauses, for a word to be part of its centre
_DECIMALS = 4  # a centre is rounded as it is stored, so that a redraw gives the same counts


@dataclass(frozen=True)
class Centre:
    """The direction of some points, as a unit vector in two parts."""

    topic: list[float]
    words: dict[str, float]  # by stem, the heaviest first


@dataclass(frozen=True)
class Points:
    """Clauses as unit vectors, each a row of `topics` followed by a row of `words`."""

    topics: Floats
    words: sparse.csr_array
    stems: list[str]

    def __len__(self) -> int:
        return len(self.topics)

    def __getitem__(self, rows: Any) -> "Points":
        return Points(self.topics[rows], self.words[rows], self.stems)

    def word_counts(self) -> NDArray[np.int64]:
        """Return how many different subject words each clause has."""
        return np.asarray((self.words > 0).sum(axis=1), np.int64)

    def centre(self) -> Centre:
        """Return the direction of the points' mean."""
        topic, words = self.topics.sum(axis=0), self.words.sum(axis=0)
        uses = np.bincount(self.words.indices[self.words.data > 0], minlength=len(self.stems))
        used = np.flatnonzero(uses >= _LEAST_WORD_SHARE * len(self))
        heaviest = sorted(used, key=lambda n: (-words[n], self.stems[n]))[:_WORDS_OF_A_CENTRE]
        values = rounded(unit(np.concatenate([topic, words[heaviest]])))
        stems = (self.stems[number] for number in heaviest)
        return Centre(values[: len(topic)], dict(zip(stems, values[len(topic) :], strict=True)))

    def cosines(self, centres: Sequence[Centre]) -> Floats:
        """Return the cosine of each point, by row, with each centre."""
        position = {stem: number for number, stem in enumerate(self.stems)}
        words = np.zeros((len(self.stems), len(centres)), np.float32)
        for column, centre in enumerate(centres):
            for stem, weight in centre.words.items():
                if stem in position:
                    words[position[stem], column] = weight
        topics = np.array([centre.topic for centre in centres], np.float32)
        return np.asarray(self.topics @ topics.T + self.words @ words)

    def distances(self, block: int = 256) -> NDArray[np.float64]:
        """Return the cosine distance of each pair of points, in the order of scipy's pdist."""
        distances, filled = np.empty(len(self) * (len(self) - 1) // 2), 0
        for first in range(0, len(self), block):
            some, rest = self[first : first + block], self[first:]
            cosines = some.topics @ rest.topics.T + (some.words @ rest.words.T).toarray()
            for number, row in enumerate(np.maximum(1 - cosines, 0)):
                later = row[number + 1 :]
                distances[filled : filled + len(later)] = later
                filled += len(later)
        return distances


@dataclass(frozen=True)
class Space:
    """What a dump's clauses of one polarity have in common, which tells none of them apart."""

    origin: list[float] = field(default_factory=list)
    stem_weights: dict[str, float] = field(default_factory=dict)  # any other stem has 1

    @property
    def brands(self) -> list[str]:
        """The stems that name the product itself, and so count for nothing."""
        return [stem for stem, weight in self.stem_weights.items() if weight == 0]

    def points(self, vectors: Floats, wordings: Sequence[str]) -> Points:
        """Return the points of clauses with these topic vectors and these words."""
        words, stems = count_stems(wordings)
        weights = np.array([self.stem_weights.get(stem, 1) for stem in stems], np.float32)
        words.data = np.minimum(words.data, _MOST_USES) * weights[words.indices]
        lengths = np.sqrt(words.multiply(words).sum(axis=1))
        shares = np.where(lengths > 0, _WORD_SHARE, 0).astype(np.float32)
        words.data *= np.repeat(np.sqrt(shares) / np.maximum(lengths, 1e-9), np.diff(words.indptr))
        topics = unit(vectors - np.array(self.origin or 0, np.float32))
        return Points(topics * np.sqrt(1 - shares)[:, None], words, stems)


def unit(vectors: Floats) -> Floats:
    """Return the vectors scaled to length 1 along the last axis."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[..., None], np.float32)


def rounded(vector: Floats) -> list[float]:
    """Return a vector as it is stored."""
    values: list[float] = vector.astype(float).round(_DECIMALS).tolist()
    return values
