"""Run the one-pass network over encoded documents, and gather its outputs by word."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoded, Floats, Ints, ranges, summed_by_word
from ray_absa.inference.runtime import Runtime, run_by_length
from ray_absa.text.document import Document

GRID = 2048
_LONGEST_SPANS = 16  # are reduced one by one


def softmax(logits: Floats) -> Floats:
    """Return probabilities along the last axis."""
    # With the short axis first, NumPy reduces whole rows at a time.
    rows = np.ascontiguousarray(logits.T)
    exponentials = np.exp(rows - rows.max(0))
    return np.asarray(exponentials / exponentials.sum(0)).T


def sigmoid(logits: Floats) -> Floats:
    """Return probabilities. This form cannot overflow."""
    return np.asarray((np.tanh(logits / 2) + 1) / 2)


def on_grid(vectors: Floats) -> Floats:
    """Return unit vectors rounded so that float32 holds their dot products exactly.

    BLAS sums in an order that depends on the batch, which would then move a text's results.
    """
    return np.asarray(np.rint(vectors * GRID) / GRID)


def reduced(function: np.ufunc, by_word: NDArray[np.number], firsts: Ints, stops: Ints) -> Floats:
    """Reduce the rows of each span of words with `function`, such as `np.maximum`.

    The spans advance together, a word at a time. On wide rows that is five times as fast as
    `reduceat`. The order of the steps depends on the batch, so `function` must not round.
    """
    results = np.empty((len(firsts), by_word.shape[1]), np.float32)
    order = np.argsort(firsts - stops)
    for span in order[:_LONGEST_SPANS].tolist():
        results[span] = function.reduce(by_word[firsts[span] : stops[span]], dtype=np.float32)
    if len(rest := order[_LONGEST_SPANS:]):
        starts, sizes = firsts[rest], (stops - firsts)[rest]
        partial = by_word[starts].astype(np.float32)
        for step in range(1, sizes[0]):
            longer = slice(np.count_nonzero(sizes > step))
            function(partial[longer], by_word[starts[longer] + step], out=partial[longer])
        results[rest] = partial
    return results


class Reading:
    """The logits of one pass over some documents, whose words are numbered throughout.

    An output that the model lacks is empty.
    """

    def __init__(
        self,
        config: OnePassConfig,
        runtime: Runtime,
        documents: Sequence[Document],
        encoded: Encoded,
    ) -> None:
        self.config, self.documents, self.encoded = config, documents, encoded
        self.first_words: list[int] = encoded.first_words.tolist()
        n_words, n_windows = self.first_words[-1], len(encoded.window_words)
        n_domains, n_fixed = len(config.domains), max(len(config.categories), 1)

        def table(wanted: bool, rows: int, *shape: int) -> Floats:
            return np.empty((rows if wanted else 0, *shape), np.float32)

        self.tags = table(True, n_words, 3)
        self.polarity = table(True, n_words, 3)
        self.phrase_tags = table(config.finds_phrases, n_words, 3)
        # A word's link to another in its window stands under the other's entry in `columns`.
        self.links = table(config.finds_phrases, n_words, int(encoded.lengths.max()))
        self.columns = np.empty(n_words, np.int64)
        # Unit vectors in steps of the grid. Floats would double the largest table of a pass.
        self._topics = np.empty((n_words if config.has_topics else 0, config.topic_width), np.int16)
        self.domain = table(True, n_windows, n_domains)
        self.fixed_polarity = table(config.fixed_categories, n_windows, n_fixed, 3)
        self.fixed_presence = table(config.fixed_categories, n_windows, n_domains, n_fixed)

        by_word = {
            "tags": self.tags,
            "term_polarity": self.polarity,
            "phrase_tags": self.phrase_tags,
        }
        by_window = {
            "domain": self.domain,
            "category_polarity": self.fixed_polarity,
            "presence": self.fixed_presence,
        }
        everything = by_word | by_window | {"links": self.links}
        names = [name for name, values in everything.items() if len(values)]
        names += ["topics"] if config.has_topics else []

        def run(windows: Ints) -> None:
            batch = encoded.batch(windows)
            self.columns[batch.words] = batch.columns
            for name, values in zip(names, runtime(batch.inputs, names), strict=True):
                if name in by_word:
                    by_word[name][batch.words] = values[batch.rows, batch.columns]
                elif name in by_window:
                    by_window[name][windows] = values
                elif name == "links":
                    self.links[batch.words, : values.shape[2]] = values[batch.rows, batch.columns]
                else:
                    sums = summed_by_word(values, batch.rows, batch.columns, batch.sizes)
                    sums *= GRID / np.sqrt(np.einsum("ij,ij->i", sums, sums) + 1e-12)[:, None]
                    self._topics[batch.words] = np.rint(sums, out=sums).astype(np.int16)

        run_by_length(runtime, encoded.lengths, run)

    @cached_property
    def tag_chances(self) -> Floats:
        """Each word's probability of being outside a term, its first word, or a later one."""
        return softmax(self.tags)

    @cached_property
    def phrase_tag_chances(self) -> Floats:
        """The same for phrases."""
        return softmax(self.phrase_tags)

    def topics(self, words: Ints | slice) -> Floats:
        """Return the unit topic vector of each of some words."""
        return np.multiply(self._topics[words], 1 / GRID, dtype=np.float32)

    def summed_topics(self, firsts: Ints, stops: Ints) -> Floats:
        """Return the sum of the topic vectors of each span of words."""
        return np.asarray(reduced(np.add, self._topics, firsts, stops) / GRID)

    def domain_votes(self) -> Floats:
        """Return each document's logit for each domain. All its windows vote."""
        return np.add.reduceat(self.domain, self.encoded.first_windows[:-1])

    def documents_of(self, words: Ints) -> Ints:
        """Return the number of the document that holds each word."""
        return self.encoded.first_words.searchsorted(words, "right") - 1

    def sentences_of(self, words: Ints) -> Ints:
        """Return the number, counted throughout, of the sentence that holds each word."""
        return self.encoded.sentence_words.searchsorted(words, "right") - 1

    def probabilities(self, firsts: Ints, stops: Ints) -> Floats:
        """Return each span's polarity, from the mean of its words' logits."""
        words, sizes = ranges(firsts, stops)[0], stops - firsts
        sums = np.add.reduceat(self.polarity[words], sizes.cumsum() - sizes)
        return softmax(np.divide(sums, sizes[:, None], dtype=np.float32))
