"""Join tokenised text back into text as people write it, and move its labels to match."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from ray_absa.datasets.tuples import OpinionTuple, example_of
from ray_absa.labels import Example, Span

_ESCAPED_TOKENS = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
}
_CLITIC = r"(?:s|t|m|d|re|ve|ll)\b"
# What a tokeniser put in. Every alternative starts with the space, which makes the search fast.
_INSERTED = re.compile(
    r"[ ](?:"
    r"(?=[,.!?;%)\]}…])|(?=:(?![ ]?[()]))"  # before closing punctuation, but not before :)
    r"|(?<=[(\[{$£€][ ])"
    rf"|(?=n['’]t\b)|(?=['’][ ]?{_CLITIC})|(?<=\w[ ]['’][ ])(?={_CLITIC})"
    r"|(?<=\w[ ])(?=-\w|/)|(?<=\w[ ]/[ ])"  # so -so, and / or
    r"|(?<=\d[ ][.:][ ])(?=\d)|(?<=\d[ ],[ ])(?=\d{3}\b)"  # 3 . 5 and 1 , 000
    r"|(?<=:[ ])(?=[()])"
    r"|\#\#(?=\w)"  # a word piece
    r")",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'(?<!\S)"( )[^"]+( )"(?!\S)')
_WORD_END = re.compile(r"[^\W_]*(?:['’][tT]\b)?")


def spaced(tokens: Sequence[str]) -> tuple[str, list[Span]]:
    """Return the tokens with a space between them, and the span of each."""
    tokens = [_ESCAPED_TOKENS.get(token.upper(), token) for token in tokens]
    ends = accumulate(len(token) + 1 for token in tokens)
    spans = [(end - len(token) - 1, end - 1) for token, end in zip(tokens, ends, strict=True)]
    return " ".join(tokens), spans


def joined_example(text: str, opinions: Sequence[OpinionTuple], complete: bool = True) -> Example:
    """Return `example_of` a tokenised text, without the spaces that the tokeniser put in.

    A span that then starts or ends inside a word, as "n't" does in "don't", takes the whole word.
    """
    cut = {index for match in _INSERTED.finditer(text) for index in range(*match.span())}
    cut.update(match.start(side) for match in _QUOTED.finditer(text) for side in (1, 2))
    removed = sorted(cut)
    bounds = zip([-1, *removed], [*removed, len(text)], strict=True)
    natural = "".join(text[before + 1 : after] for before, after in bounds)

    def moved(span: Span | None) -> Span | None:
        if span is None:
            return None
        start, end = (offset - bisect_left(removed, offset) for offset in span)
        return _whole_words(natural, start, end)

    opinions = [o._replace(term=moved(o.term), phrase=moved(o.phrase)) for o in opinions]
    return example_of(natural, opinions, complete)


def _whole_words(text: str, start: int, end: int) -> Span | None:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start == end:
        return None
    if text[start : start + 2].lower() in ("'t", "’t") and start and text[start - 1] in "nN":
        start -= 1
    while start and text[start].isalnum() and text[start - 1].isalnum():
        start -= 1
    if text[end - 1].isalnum() and (rest := _WORD_END.match(text, end)):
        end = rest.end()
    return start, end
