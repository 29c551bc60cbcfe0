"""A teacher's probabilities for each word of a text."""

from dataclasses import dataclass, fields

import numpy as np

from ray_absa.inference.encoding import Floats
from ray_absa.labels import Example

_LEAST_WEIGHT = 0.1


@dataclass(frozen=True)
class WordLabels:
    """Each field has a row of three probabilities for each word."""

    tags: Floats
    phrase_tags: Floats  # zeros if the teacher finds no phrases
    polarity: Floats

    @classmethod
    def of(cls, example: Example) -> "WordLabels":
        """Return the labels that `packed` stored in an example."""
        values = np.frombuffer(example.word_probabilities, "<f2").astype(np.float32)
        return cls(*values.reshape(len(fields(cls)), -1, 3))

    def polarity_weights(self) -> Floats:
        """Return how far to trust each word's polarity: a teacher learnt it only inside spans."""
        inside = np.maximum(self.tags[:, 1:].sum(1), self.phrase_tags[:, 1:].sum(1))
        return np.asarray(inside.clip(_LEAST_WEIGHT))

    def packed(self) -> bytes:
        """Return the labels in half precision, as there can be a million examples."""
        return np.stack([getattr(self, each.name) for each in fields(self)]).astype("<f2").tobytes()
