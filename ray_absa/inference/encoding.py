"""Turn documents into the arrays that the one-pass model reads, in training and in scoring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ray_absa.inference.config import OnePassConfig, SpecialTokens
from ray_absa.inference.windows import plan_windows
from ray_absa.lexicon.corrections import StandIn, stand_ins
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.text.document import Document
from ray_absa.text.rules import ENGLISH
from ray_absa.text.tokens import WordTokenizer, normal_form

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

_MOST_COPIES = 3  # of a word in a row; more say nothing new, and drown the words around them
_POOLED_TOKENS = 4  # of a word, for its topic vector
_SENTENCE_ENDS = tuple(".!?:;,…")


def ranges(firsts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Return the members of each range end to end, and the number of the range of each."""
    sizes = stops - firsts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(owners)) + (stops - sizes.cumsum())[owners], owners


@dataclass(frozen=True, slots=True)
class Batch:
    """Padded windows. Word `words[i]` has `sizes[i]` tokens, from `[rows[i], columns[i]]` on."""

    token_ids: Ints
    mask: Floats
    lexicon: Floats
    words: Ints
    rows: Ints
    columns: Ints
    sizes: Ints

    @property
    def inputs(self) -> dict[str, NDArray[np.generic]]:
        """The network's inputs, by name."""
        return {"token_ids": self.token_ids, "mask": self.mask, "lexicon": self.lexicon}


def summed_by_word(by_token: Any, rows: Any, columns: Any, sizes: Any) -> Any:
    """Return the sum of each word's token vectors, for a `Batch` in NumPy or in torch."""
    sums = by_token[rows, columns]
    for token in range(1, _POOLED_TOKENS):
        longer = sizes > token
        sums[longer] += by_token[rows[longer], columns[longer] + token]
    return sums


@dataclass(frozen=True, slots=True)
class Encoded:
    """Several documents end to end, with their words, sentences and windows numbered throughout."""

    tokens: Ints
    lexicon: Floats  # the table that `lexicon_rows` indexes
    lexicon_rows: Ints  # by token
    word_tokens: Ints  # the token at which each word is read
    word_sizes: Ints  # in tokens
    is_stop_word: NDArray[np.bool_]  # by word; commas and the like count too
    first_words: Ints  # by document, with a closing entry
    sentence_words: Ints  # the first word of each sentence, with a closing entry
    window_tokens: Ints  # by window: first and stop token
    window_words: Ints  # by window: first and stop word of its core
    special: SpecialTokens
    marks_end: bool

    @property
    def lengths(self) -> Ints:
        """Of each window in tokens, with its markers."""
        return self.window_tokens[:, 1] - self.window_tokens[:, 0] + 1 + self.marks_end

    @property
    def first_windows(self) -> Ints:
        """By document, with a closing entry."""
        return self.window_words[:, 0].searchsorted(self.first_words)

    def batch(self, windows: Ints | None = None) -> Batch:
        """Pad these windows, by default all, to one length."""
        windows = np.arange(len(self.window_words)) if windows is None else windows
        starts, stops = self.window_tokens[windows].T
        sizes = (stops - starts)[:, None]
        steps = np.arange(-1, sizes.max() + self.marks_end)
        inside = (steps >= 0) & (steps < sizes)
        source = np.where(inside, starts[:, None] + steps, 0)
        token_ids = np.where(inside, self.tokens[source], self.special.padding)
        token_ids[:, 0] = self.special.start
        if self.marks_end:
            token_ids[steps == sizes] = self.special.end

        words, rows = ranges(*self.window_words[windows].T)
        return Batch(
            token_ids=token_ids,
            mask=(steps < sizes + self.marks_end).astype(np.float32),
            lexicon=self.lexicon[np.where(inside, self.lexicon_rows[source], 0)],
            words=words,
            rows=rows,
            columns=self.word_tokens[words] - starts[rows] + 1,
            sizes=self.word_sizes[words],
        )


class Encoder:
    """Tokenises documents, looks their words up in a lexicon, and cuts them into windows."""

    def __init__(
        self,
        config: OnePassConfig,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        learnt: Lexicon | None = None,
    ) -> None:
        """`learnt` is the lexicon that the model was trained with, if that is another."""
        self._special, self._marks_end = config.special_tokens, config.marks_end
        self._window_tokens = config.window_tokens
        self._tokenize = WordTokenizer(
            tokenizer, self._special.unknown, config.reads_emoji, config.lowers_capitals
        )
        (self._full_stop,) = self._tokenize(["."])
        learnt = learnt or lexicon
        lexicon = lexicon.hints(learnt)
        # What the encoder has learnt about a word would outweigh a lexicon that disagrees.
        hidden = lexicon.reverses(learnt)
        means = lexicon.means()
        # Their leading space keeps these rows apart from those of the same words in a review.
        plain = [w for code in (ENGLISH, *config.languages) for w in stand_ins(code).values()]
        means |= {(word, GENERIC): learnt.mean(normal_form(word)) for word in plain}
        # Row 0 is for words outside the lexicon. Column 0 is generic, and then come the fixed
        # categories, for which there is always one column.
        words = dict.fromkeys(word for word, _ in means)
        self._rows = {word: row for row, word in enumerate(words, 1)}
        self._lexicon = np.zeros((len(words) + 1, 1 + max(len(config.categories), 1)), np.float32)
        self._lexicon[1:] = np.array([means.get((word, GENERIC), 0) for word in words])[:, None]
        for (word, aspect), value in means.items():
            if aspect in config.categories:
                self._lexicon[self._rows[word], 1 + config.categories.index(aspect)] = value
        self._hidden = np.array([False, *(word in hidden for word in words)])

    def __call__(
        self,
        documents: Sequence[Document],
        words: Sequence[list[str]] | None = None,
        continued: Sequence[bool] | None = None,
    ) -> Encoded:
        """Encode documents, each of which has a word.

        Args:
            words: stands in for each document's own. An empty one joins the word before it.
            continued: whether each document is to be read as one text with the next.
        """
        words = words or [document.spaced_words() for document in documents]
        all_words = list(chain.from_iterable(words))
        is_stop_word = chain.from_iterable(
            map(document.rules.spaced_stop_words.__contains__, own)
            for document, own in zip(documents, words, strict=True)
        )
        sizes = [stop - first for d in documents for first, stop in pairwise(d.first_words)]
        sentence_words = np.cumsum([0, *sizes])
        ends_text = np.zeros(len(sizes), bool)
        last_sentences = np.cumsum([len(d.sentences) for d in documents]) - 1
        ends_text[last_sentences] = True if continued is None else np.logical_not(continued)

        pieces = self._tokenize(all_words)
        for word in _repeated(all_words, sentence_words).tolist():
            pieces[word] = []
        word_sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        # Tokenizers drop line breaks, so a full stop marks where an item of a list ends.
        last_words = sentence_words[1:][~ends_text] - 1 if self._window_tokens else np.array([])
        unclosed = [w for w in last_words.tolist() if not all_words[w].endswith(_SENTENCE_ENDS)]
        counts = word_sizes.copy()
        for word in unclosed:
            pieces[word] = pieces[word] + self._full_stop[-1:]
            counts[word] += 1
        offsets = np.concatenate([[0], counts.cumsum()])

        row_of = {word: self._rows.get(normal_form(word), 0) for word in set(all_words)}
        rows = [(self._rows if type(word) is StandIn else row_of)[word] for word in all_words]
        token_rows = np.repeat(np.array(rows, np.int64), counts)
        token_rows[offsets[1:][unclosed] - 1] = 0
        tokens = np.fromiter(chain.from_iterable(pieces), np.int64, int(offsets[-1]))
        rules = [each for d in documents for each in [d.rules] * len(d.sentences)]
        windows = plan_windows(
            offsets, sentence_words, ends_text, all_words, self._window_tokens, rules
        )
        return Encoded(
            tokens=np.where(self._hidden[token_rows], self._special.mask, tokens),
            lexicon=self._lexicon,
            lexicon_rows=token_rows,
            word_tokens=offsets[:-1] - (word_sizes == 0),
            word_sizes=word_sizes,
            is_stop_word=np.fromiter(is_stop_word, bool, len(all_words)),
            first_words=np.cumsum([0, *(len(document.words) for document in documents)]),
            sentence_words=sentence_words,
            window_tokens=offsets[windows[:, :2]],
            window_words=windows[:, 2:],
            special=self._special,
            marks_end=self._marks_end,
        )


def _repeated(words: list[str], sentence_words: Ints) -> Ints:
    """Return the words that come after too many copies of themselves in one sentence."""
    keys = np.fromiter(map(hash, words), np.int64, len(words))
    starts_run = np.diff(keys, prepend=0) != 0
    starts_run[sentence_words[:-1]] = True
    positions = np.arange(len(words))
    run_starts = np.maximum.accumulate(np.where(starts_run, positions, 0))
    return np.flatnonzero(positions - run_starts >= _MOST_COPIES)


def batches_by_length(lengths: Ints, max_tokens: int, order: Ints | None = None) -> Iterator[Ints]:
    """Yield the indices of items of like length, at most `max_tokens` to a batch once padded."""
    order = np.argsort(lengths, kind="stable") if order is None else order
    start, longest = 0, 0
    for position, length in enumerate(lengths[order].tolist()):
        longest = max(longest, length)
        if position > start and (position + 1 - start) * longest > max_tokens:
            yield order[start:position]
            start, longest = position, length
    if start < len(order):
        yield order[start:]
