"""Cut texts into windows: the stretches that the network reads at once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ray_absa.text.rules import ENGLISH, Rules, rules_of
from ray_absa.text.tokens import normal_form

Window = tuple[int, int, int, int]  # its first and stop word, then those of its core

# In tokens. A longer sentence is read in several windows, each a core with context on both sides.
_LONGEST_WINDOW = 96
_CORE = 40
_CONTEXT = 12
_LIST_ITEM = 6  # a sentence this short needs its heading, or the sentence before it


def plan_windows(
    offsets: NDArray[np.int64],
    sentence_words: NDArray[np.int64],
    ends_text: NDArray[np.bool_],
    words: Sequence[str],
    window_tokens: int,
    rules: Sequence[Rules] | None = None,
) -> NDArray[np.int64]:
    """Return a `Window` in each row. Every word is in the core of exactly one.

    Args:
        offsets: the first token of each word, with a closing entry.
        sentence_words: the first word of each sentence, with a closing entry.
        ends_text: whether each sentence is the last of its text.
        window_tokens: sentences share a window up to this size. At 0, each is read alone.
        rules: those of each sentence's language, by default English.
    """
    windows: list[Window] = []
    used = None  # the tokens in the last window, if another sentence may join it
    sizes = np.diff(offsets[sentence_words]).tolist()
    rules = rules or [rules_of(ENGLISH)] * len(sizes)
    spans = pairwise(sentence_words.tolist())
    for (first, stop), size, is_last, own in zip(
        spans, sizes, ends_text.tolist(), rules, strict=True
    ):
        if size > _LONGEST_WINDOW:
            windows += _overlapping(offsets, first, stop)
            used = None
        elif used is not None and used + size <= _limit(words[first], size, window_tokens, own):
            start = windows[-1][0]
            windows[-1] = (start, stop, start, stop)
            used += size
        else:
            windows.append((first, stop, first, stop))
            used = size
        if is_last or not window_tokens:
            used = None
    return np.array(windows, np.int64).reshape(-1, 4)


def _limit(first_word: str, size: int, window_tokens: int, rules: Rules) -> int:
    """Return the size that a window may reach by taking in this sentence."""
    form = normal_form(first_word)
    if form in rules.headings:
        return window_tokens // 2  # leaves room for the heading's items
    if form in rules.pronouns or size <= _LIST_ITEM:
        return _LONGEST_WINDOW
    return window_tokens


def _overlapping(offsets: NDArray[np.int64], first: int, stop: int) -> Iterator[Window]:
    # The cores are of equal size, so that the last is not too short to read.
    count = -(-(offsets[stop] - offsets[first]) // _CORE)
    marks = np.linspace(offsets[first], offsets[stop], count + 1)[1:-1].astype(int)
    for core_first, core_stop in pairwise([first, *offsets.searchsorted(marks), stop]):
        left = int(offsets.searchsorted(offsets[core_first] - _CONTEXT))
        right = int(offsets.searchsorted(offsets[core_stop] + _CONTEXT))
        yield max(first, left), min(stop, right), core_first, core_stop
