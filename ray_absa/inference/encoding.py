"""Documents to the arrays that the one-pass model reads, in training and in scoring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ray_absa.inference.config import OnePassConfig, SpecialTokens
from ray_absa.lexicon.corrections import STAND_INS, StandIn
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.text.document import Document
from ray_absa.text.tokens import WordTokenizer, normal_form

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

# In tokens. A longer sentence is read in windows, each a core with context on both sides.
_LONGEST_WHOLE_SENTENCE = 96
_WINDOW_CORE = 40
_WINDOW_CONTEXT = 12
_MOST_COPIES = 3


@dataclass(frozen=True, slots=True)
class Batch:
    """Padded windows. Word `words[i]` is read at `[rows[i], columns[i]]`."""

    token_ids: Ints
    mask: Floats
    lexicon: Floats
    words: Ints
    rows: Ints
    columns: Ints

    @property
    def inputs(self) -> dict[str, NDArray[np.generic]]:
        return {"token_ids": self.token_ids, "mask": self.mask, "lexicon": self.lexicon}


@dataclass(frozen=True, slots=True)
class Encoded:
    """Several documents end to end, with their words and windows numbered throughout."""

    tokens: Ints
    lexicon: Floats  # the table that `lexicon_rows` indexes
    lexicon_rows: Ints  # by token
    word_tokens: Ints  # the token at which each word is read
    first_words: Ints  # by document, with a closing entry
    first_windows: Ints  # likewise
    window_tokens: Ints  # by window: first and stop token
    window_words: Ints  # by window: first and stop word of its core
    window_sentences: Ints  # by window: its sentence's number within the document
    special: SpecialTokens

    @property
    def lengths(self) -> Ints:
        return self.window_tokens[:, 1] - self.window_tokens[:, 0] + 2

    def batch(self, windows: Ints) -> Batch:
        starts, stops = self.window_tokens[windows].T
        sizes = (stops - starts)[:, None]
        steps = np.arange(-1, sizes.max() + 1)
        inside = (steps >= 0) & (steps < sizes)
        source = np.where(inside, starts[:, None] + steps, 0)
        token_ids = np.where(inside, self.tokens[source], self.special.padding)
        token_ids[:, 0] = self.special.start
        token_ids[steps == sizes] = self.special.end

        first_words, stop_words = self.window_words[windows].T
        counts = stop_words - first_words
        rows = np.repeat(np.arange(len(windows)), counts)
        words = np.arange(len(rows)) + (stop_words - counts.cumsum())[rows]
        return Batch(
            token_ids=token_ids,
            mask=(steps <= sizes).astype(np.float32),
            lexicon=self.lexicon[self.lexicon_rows[source] * inside],
            words=words,
            rows=rows,
            columns=self.word_tokens[words] - starts[rows] + 1,
        )


class Encoder:
    def __init__(
        self,
        config: OnePassConfig,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        learnt: Lexicon | None = None,
    ) -> None:
        """`learnt` is the lexicon that the model was trained with, if that is another."""
        self._special = config.special_tokens
        self._tokenize = WordTokenizer(tokenizer, self._special.unknown)
        learnt = learnt or lexicon
        # What the encoder has learnt about a word would outweigh a lexicon that disagrees.
        hidden = lexicon.reverses(learnt)
        means = lexicon.means()
        # Their leading space keeps these rows apart from those of the same words in a review.
        means |= {(word, GENERIC): learnt.mean(normal_form(word)) for word in STAND_INS.values()}
        # Row 0 is for words outside the lexicon. Column 0 is generic; then come the categories.
        words = dict.fromkeys(word for word, _ in means)
        self._rows = {word: row for row, word in enumerate(words, 1)}
        self._lexicon = np.zeros((len(words) + 1, 1 + max(len(config.categories), 1)), np.float32)
        self._lexicon[1:] = np.array([means.get((word, GENERIC), 0) for word in words])[:, None]
        for (word, aspect), value in means.items():
            if aspect in config.categories:
                self._lexicon[self._rows[word], 1 + config.categories.index(aspect)] = value
        self._hidden = np.array([False, *(word in hidden for word in words)])

    def __call__(
        self, documents: Sequence[Document], words: Sequence[list[str]] | None = None
    ) -> Encoded:
        """`words` stands in for each document's own; an empty one joins the word before it."""
        all_words = list(chain.from_iterable(words or map(Document.spaced_words, documents)))
        pieces = self._tokenize(all_words)
        for word in _repeated(documents, all_words).tolist():
            pieces[word] = []
        counts = np.fromiter(map(len, pieces), np.int64, len(pieces))
        offsets = np.concatenate([[0], counts.cumsum()])
        row_of = {word: self._rows.get(normal_form(word), 0) for word in set(all_words)}
        rows = np.array(
            [(self._rows if type(word) is StandIn else row_of)[word] for word in all_words],
            np.int64,
        )

        windows: list[tuple[int, ...]] = []
        first_words, first_windows = [0], [0]
        for document in documents:
            base = first_words[-1]
            for sentence, (first, stop) in enumerate(pairwise(document.first_words)):
                windows += [(*w, sentence) for w in _windows(offsets, base + first, base + stop)]
            first_words.append(base + len(document.words))
            first_windows.append(len(windows))
        table = np.array(windows, np.int64).reshape(-1, 5)
        tokens = np.fromiter(chain.from_iterable(pieces), np.int64, int(offsets[-1]))
        token_rows = np.repeat(rows, counts)
        return Encoded(
            tokens=np.where(self._hidden[token_rows], self._special.mask, tokens),
            lexicon=self._lexicon,
            lexicon_rows=token_rows,
            word_tokens=offsets[:-1] - (counts == 0),
            first_words=np.array(first_words),
            first_windows=np.array(first_windows),
            window_tokens=offsets[table[:, :2]],
            window_words=table[:, 2:4],
            window_sentences=table[:, 4],
            special=self._special,
        )


def _repeated(documents: Sequence[Document], words: list[str]) -> Ints:
    """Past a few copies in a row, a word says nothing more, and drowns those around it."""
    keys = np.fromiter(map(hash, words), np.int64, len(words))
    starts_run = np.diff(keys, prepend=0) != 0
    sizes = [stop - first for d in documents for first, stop in pairwise(d.first_words)]
    starts_run[np.cumsum(sizes[:-1], dtype=np.int64)] = True
    positions = np.arange(len(words))
    return np.flatnonzero(positions - np.maximum.accumulate(positions * starts_run) >= _MOST_COPIES)


def _windows(offsets: Ints, first: int, stop: int) -> Iterator[tuple[int, int, int, int]]:
    """The first and stop word of each window of a sentence, then those of its core."""
    size = offsets[stop] - offsets[first]
    if size <= _LONGEST_WHOLE_SENTENCE:
        yield first, stop, first, stop
        return
    # Cores of equal size, so that the last is not a scrap.
    marks = np.linspace(offsets[first], offsets[stop], -(-size // _WINDOW_CORE) + 1)[1:-1]
    for core_first, core_stop in pairwise([first, *offsets.searchsorted(marks.astype(int)), stop]):
        left = int(offsets.searchsorted(offsets[core_first] - _WINDOW_CONTEXT))
        right = int(offsets.searchsorted(offsets[core_stop] + _WINDOW_CONTEXT))
        yield max(first, left), min(stop, right), core_first, core_stop


def batches_by_length(lengths: Ints, max_tokens: int, order: Ints | None = None) -> Iterator[Ints]:
    """Indices of items of like length, at most `max_tokens` to a batch once padded."""
    order = np.argsort(lengths, kind="stable") if order is None else order
    start, longest = 0, 0
    for position, length in enumerate(lengths[order].tolist()):
        longest = max(longest, length)
        if position > start and (position + 1 - start) * longest > max_tokens:
            yield order[start:position]
            start, longest = position, length
    if start < len(order):
        yield order[start:]
