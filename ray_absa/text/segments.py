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
    r"(?P<line>\r\n|[\n\r\u2028\u2029\x85])"
    r"|(?<![.!?…])(?P<stop>[.!?…]++)[\"'”’)\]]*+(?=\s+(?P<next>\S))"
    r"|(?<=[a-z]{2})[.!?]++[\"”)]?(?=[A-Z][a-z]|I[ '’])"  # no space: "cheap.It broke"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:(?i:mrs?|ms|dr|st|vs|approx|incl|prof|mt|jr|sr|esp)|[A-HJ-Z])|\b\w\.[A-Za-z])\Z"
)
_UNIT = re.compile(r"\b(?i:etc|oz|lbs?|mins?|hrs?|ft|ave|inc|co)\Z")
# No item of a list ends with one of these words, so a line that does goes on in the next.
_UNFINISHED = re.compile(
    r"(?:\b(?:the|an|a|my|our|their|your|its|of|to|for|with|at|from|by|than|and|or|but|that|because"
    r"|if|as|is|are|was|were|be|been|has|have|had|would|could|not|never|no|very|too|really|quite"
    r"|I|we|they)|n['’]t)\Z"
)
_LINE = re.compile(r"[^\n\r\u2028\u2029\x85]*")
_HEADING = re.compile(r"\w[\w ]{0,24}:")
_LONGEST_LINE = 200  # characters that are looked at on each side of a line break
_WRAPPED_LINE = 40  # a line this long was probably broken for want of room
_ALPHANUMERIC = re.compile(r"[^\W_]")


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Return the spans of the words and punctuation marks."""
    return [
        match.span() for match in _WORD.finditer(text, start, len(text) if end is None else end)
    ]


def split_sentences(text: str) -> list[Span]:
    """Return the sentences without their surrounding space. Together they hold every word once."""
    sentences: list[Span] = []
    start = 0
    for end in [*(m.end() for m in _BOUNDARY.finditer(text) if _ends_sentence(m)), len(text)]:
        if first := _WORD.search(text, start, end):
            sentences.append((first.start(), start + len(text[start:end].rstrip())))
        start = end
    return sentences


def has_content(text: str, start: int, end: int) -> bool:
    """Return whether the span holds a letter or a digit."""
    return _ALPHANUMERIC.search(text, start, end) is not None


def _ends_sentence(match: re.Match[str]) -> bool:
    if match["line"]:
        return not _is_wrapped(match.string, *match.span())
    stop = match["stop"]
    if stop is None or "!" in stop or "?" in stop:
        return True
    runs_on = not match["next"].isupper()
    if stop != ".":
        return not runs_on
    before = (match.string, max(0, match.start() - 8), match.start())
    return not (_ABBREVIATION.search(*before) or (runs_on and _UNIT.search(*before)))


def _is_wrapped(text: str, start: int, end: int) -> bool:
    """Return whether a line break is inside a sentence, and not between the items of a list."""
    before = _LINE.findall(text[max(0, start - _LONGEST_LINE) : start][::-1])[0][::-1].strip()
    after = _LINE.findall(text[end : end + _LONGEST_LINE])[0].strip()
    if not before or not after or not after[0].isalnum() or _HEADING.match(after):
        return False
    if _UNFINISHED.search(before):
        return True
    if not after[0].islower() or not (before[-1].isalnum() or before[-1] == ","):
        return False
    # The items of a list start alike, while a sentence has a capital only at its start.
    starts_sentence = before[0].isupper() and " " in before and not _HEADING.match(before)
    return starts_sentence or (len(before) >= _WRAPPED_LINE and before[0].isalnum())
