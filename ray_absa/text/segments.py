"""Split plain text into sentences and words."""

import re

Span = tuple[int, int]

_ATTACHED = r"\u0300-\u036f\ufe0f\u200d\u00ad"  # accents, emoji joiners and soft hyphens
_BLANK = r"\s\x00-\x1f\x7f-\x9f\u200b\u200c\u200e\u200f\u2060\ufeff\ud800-\udfff"
# "don't" stays whole for the lexicon's sake; "chef's" splits so that "chef" can be a term.
_WORD = re.compile(
    rf"[^\W_]+(?:[{_ATTACHED}]+[^\W_]*)*(?:['’][tT]\b)?"
    r"|(?<=\w)['’](?i:s|re|ve|ll|d|m)\b"
    rf"|[^{_BLANK}{_ATTACHED}][{_ATTACHED}]*"
)
_BOUNDARY = re.compile(
    r"[\n\r\u2028\u2029\x85]"
    r"|(?<![.!?…])(?P<stop>[.!?…]++)[\"'”’)\]]*+(?=\s+(?P<next>\S))"
    r"|(?<=[a-z]{2})[.!?]++[\"”)]?(?=[A-Z][a-z]|I[ '’])"  # no space: "cheap.It broke"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:(?i:mrs?|ms|dr|st|vs|approx|incl|prof|mt|jr|sr|esp)|[A-HJ-Z])|\b\w\.[A-Za-z])\Z"
)
_UNIT = re.compile(r"\b(?i:etc|oz|lbs?|mins?|hrs?|ft|ave|inc|co)\Z")
_ALPHANUMERIC = re.compile(r"[^\W_]")


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Words and punctuation marks."""
    return [
        match.span() for match in _WORD.finditer(text, start, len(text) if end is None else end)
    ]


def split_sentences(text: str) -> list[Span]:
    """Sentences without their surrounding space. Together they hold every word once."""
    sentences: list[Span] = []
    start = 0
    for end in [*(m.end() for m in _BOUNDARY.finditer(text) if _ends_sentence(m)), len(text)]:
        if first := _WORD.search(text, start, end):
            sentences.append((first.start(), start + len(text[start:end].rstrip())))
        start = end
    return sentences


def has_content(text: str, start: int, end: int) -> bool:
    """Whether the span holds a letter or a digit."""
    return _ALPHANUMERIC.search(text, start, end) is not None


def _ends_sentence(match: re.Match[str]) -> bool:
    stop = match["stop"]
    if stop is None or "!" in stop or "?" in stop:
        return True
    runs_on = not match["next"].isupper()
    if stop != ".":
        return not runs_on
    before = (match.string, max(0, match.start() - 8), match.start())
    return not (_ABBREVIATION.search(*before) or (runs_on and _UNIT.search(*before)))
