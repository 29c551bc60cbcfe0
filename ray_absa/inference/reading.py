"""Run the one-pass network over encoded documents, and gather its outputs by word."""

from collections.abc import Sequence

import numpy as np

from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoded, Floats, Ints, ranges, summed_by_word
from ray_absa.inference.runtime import Runtime, run_by_length
from ray_absa.text.document import Document

GRID = 2048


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


def reduced(function: np.ufunc, by_word: Floats, firsts: Ints, stops: Ints) -> Floats:
    """Reduce the rows of each span of words with `function`, such as `np.add`."""
    words, _ = ranges(firsts, stops)
    sizes = stops - firsts
    return np.asarray(function.reduceat(by_word[words], sizes.cumsum() - sizes))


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
        self.topics = table(config.has_topics, n_words, config.topic_width)  # unit vectors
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
        everything = by_word | by_window | {"links": self.links, "topics": self.topics}
        names = [name for name, values in everything.items() if len(values)]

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
                    sums /= np.sqrt(np.einsum("ij,ij->i", sums, sums) + 1e-12)[:, None]
                    self.topics[batch.words] = on_grid(sums)

        run_by_length(runtime, encoded.lengths, run)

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
        sizes = (stops - firsts).astype(np.float32)[:, None]
        return softmax(reduced(np.add, self.polarity, firsts, stops) / sizes)
