"""Examples to the arrays of one training step: what the one-pass model reads, and should say.

No model is needed for this, so other processes can do it while a GPU trains.
Shapes: N examples, B windows, W words, T terms with a polarity, C categories.
"""

from collections.abc import Sequence

import numpy as np
import torch

from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Batch, Encoded, Encoder
from ray_absa.labels import CategoryLabel, Example, TermLabel
from ray_absa.lexicon.table import NEVER_MASKED, STRONG
from ray_absa.records import POLARITIES
from ray_absa.text.document import Document

Lesson = dict[str, np.ndarray]

_OUTSIDE, _FIRST_WORD, _LATER_WORD = np.eye(3)


def by_word(example: Example) -> np.ndarray:
    """A teacher's probabilities for each word: of its tag, then of its polarity. W, 2, 3."""
    return np.frombuffer(example.word_probabilities, "<f2").reshape(-1, 2, 3)


def packed(probabilities: np.ndarray) -> bytes:
    """The form in which an example keeps what `by_word` gives."""
    return probabilities.astype("<f2").tobytes()


class Collator:
    """A target is a distribution, and all zeros where nothing was labelled."""

    def __init__(self, config: OnePassConfig, encode: Encoder, hide_opinion_words: float) -> None:
        self._config = config
        self._encode = encode
        self._hidden_share = hide_opinion_words
        negators = encode([Document(word) for word in NEVER_MASKED])
        self._negators = negators.tokens[negators.word_tokens]

    def __call__(self, examples: Sequence[Example]) -> Lesson:
        documents = [Document(example.text) for example in examples]
        encoded = self._encode(documents)
        batch = encoded.batch(np.arange(len(encoded.lengths)))
        self._hide_opinion_words(encoded, batch)

        domains = [list(self._config.domains).index(str(example.domain)) for example in examples]
        firsts, sizes = encoded.first_windows[:-1, None], np.diff(encoded.first_windows)
        return {
            **batch.inputs,
            "rows": batch.rows,
            "columns": batch.columns,
            "domains": np.repeat(domains, sizes),  # B
            # N, the most windows: an example with fewer repeats its last
            "windows": firsts + np.minimum(np.arange(sizes.max()), sizes[:, None] - 1),
            **_term_targets(examples, documents, encoded),
            **self._category_targets(examples),
        }

    def _category_targets(self, examples: Sequence[Example]) -> Lesson:
        place = {name: index for index, name in enumerate(self._config.categories)}
        checked, presence = np.zeros((2, len(examples), max(len(place), 1)), np.float32)
        polarity = np.zeros((*checked.shape, 3), np.float32)
        for row, example in enumerate(examples):
            checked[row, [place[name] for name in example.categories_checked]] = 1
            for label in example.categories:
                presence[row, place[label.name]] = label.presence
                polarity[row, place[label.name]] += _distribution(label)
        # A text may give one category several verdicts, and each of them counts.
        return {"checked": checked, "presence": presence, "category_polarity": polarity}

    def _hide_opinion_words(self, encoded: Encoded, batch: Batch) -> None:
        """Mask some words but keep their lexicon values, which are then the only clue."""
        sizes = np.diff(encoded.word_tokens, append=len(encoded.tokens))
        strong = np.abs(batch.lexicon[batch.rows, batch.columns, 0]) >= STRONG
        strong &= ~np.isin(batch.token_ids[batch.rows, batch.columns], self._negators)
        drawn = torch.rand(len(strong)).numpy() < self._hidden_share
        for word in np.flatnonzero(strong & drawn):
            columns = slice(batch.columns[word], batch.columns[word] + sizes[word])
            batch.token_ids[batch.rows[word], columns] = self._config.special_tokens.mask


def _term_targets(
    examples: Sequence[Example], documents: Sequence[Document], encoded: Encoded
) -> Lesson:
    tags, word_polarity = np.zeros((2, encoded.first_words[-1], 3), np.float32)
    term_words: list[int] = []
    sizes, targets = [], []
    for example, document, base in zip(examples, documents, encoded.first_words, strict=False):
        words = slice(base, base + len(document.words))
        if example.all_terms_marked:
            tags[words] = _OUTSIDE
        for term in example.terms:
            first, stop = (base + word for word in document.words_in(term.start, term.end))
            if example.all_terms_marked:
                tags[first], tags[first + 1 : stop] = _FIRST_WORD, _LATER_WORD
            if term.polarity:
                term_words += range(first, stop)
                sizes.append(stop - first)
                targets.append(_distribution(term))
        if example.word_probabilities:
            soft_tags, word_polarity[words] = by_word(example).swapaxes(0, 1)
            tags[words] = soft_tags * example.all_terms_marked
    return {
        "tags": tags,
        "word_polarity": word_polarity,
        "term_words": np.array(term_words, np.int64),
        "word_terms": np.repeat(np.arange(len(sizes)), sizes),  # the term of each of those
        "term_sizes": np.array(sizes, np.float32),
        "term_polarity": np.array(targets, np.float32).reshape(-1, 3),
    }


def _distribution(label: TermLabel | CategoryLabel) -> Sequence[float]:
    return label.probabilities or [float(name == label.polarity) for name in POLARITIES]
