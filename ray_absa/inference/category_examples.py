"""Move categories' vectors towards their examples, and away from each other's. NumPy is enough."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ray_absa.inference.categories import Category
from ray_absa.inference.category_vectors import SHARPNESS, CategoryVectors, unit
from ray_absa.inference.encoding import Floats
from ray_absa.inference.reading import sigmoid
from ray_absa.text.document import Document
from ray_absa.text.rules import lower

# An example with so few content words says one thing, so it is matched like a description's part.
_PHRASE_WORDS = 2
_MOST_PHRASES = 8
_MOST_OTHERS = 256
_STEPS = 40
_STEP_SIZE = 0.1
_PULL = 0.4  # of each example that the vector gets wrong, against its staying as described
_OTHERS_WEIGHT = 0.45  # another category's example may speak of this one too
_MOST_WEIGHT = 16  # in examples: more make the direction surer, and the move no longer
_MARGIN = 0.12  # in cosine, between an example's score and the threshold
_FOCUS = 1.5  # how far an example's best word outweighs the others


def of_content_words(example: Document, topics: Floats) -> Floats:
    """Return the vectors of an example's content words, or of all if it has none.

    The fit would otherwise lean on a "the", whose vector holds a trace of the noun after it.
    """
    words = (lower(word.strip()) for word in example.spaced_words())
    kept = [n for n, w in enumerate(words) if w.isalpha() and w not in example.rules.stop_words]
    return topics[kept] if kept else topics


def with_examples(
    vectors: CategoryVectors[Floats],
    categories: Sequence[Category],
    topics: Mapping[str, Floats],
    threshold: float,
) -> CategoryVectors[Floats]:
    """Return the vectors, fitted to the examples. `topics` has each example's word vectors."""
    whole, parts = vectors.whole.copy(), []
    everything = list(topics)[:: -(-len(topics) // _MOST_OTHERS)]
    for number, category in enumerate(categories):
        own = vectors.parts[vectors.first_parts[number] : vectors.first_parts[number + 1]]
        short = [topics[text] for text in category.examples if len(topics[text]) <= _PHRASE_WORDS]
        phrases = [unit(unit(words.sum(0)) - vectors.centre) for words in short[:_MOST_PHRASES]]
        parts.append(np.vstack([own, *phrases]))
        if category.examples:
            positives = [topics[text] for text in category.examples]
            others = [topics[text] for text in everything if text not in category.examples]
            whole[number] = _fitted(whole[number], parts[-1], positives, others, threshold)
    first_parts = np.cumsum([0, *map(len, parts)]).tolist()
    return replace(vectors, whole=whole, parts=np.concatenate(parts), first_parts=first_parts)


def _fitted(
    described: Floats, parts: Floats, own: list[Floats], others: list[Floats], threshold: float
) -> Floats:
    """Run logistic regression on each example's best word, regularised towards `described`."""
    words = np.concatenate(own + others)
    starts = np.cumsum([0, *map(len, own + others)])
    owners = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    wanted = np.repeat([1, 0], [len(own), len(others)])
    weights = np.where(wanted, 1, _OTHERS_WEIGHT) * min(1, _MOST_WEIGHT / len(own))
    by_part = (words @ parts.T).max(1)
    vector = described
    for _ in range(_STEPS):
        logits = SHARPNESS * ((words @ vector + by_part) / 2 - threshold)
        best = np.maximum.reduceat(logits, starts[:-1])
        focus = np.exp(_FOCUS * (logits - best[owners]))
        focus /= np.add.reduceat(focus, starts[:-1])[owners]
        errors = weights * (wanted - sigmoid(best - SHARPNESS * _MARGIN * (2 * wanted - 1)))
        pulled = described + _PULL * (errors[owners] * focus).astype(np.float32) @ words
        vector = vector + _STEP_SIZE * (pulled - vector)
    return vector
