"""Split plain text into sentences and words."""

import re
from collections.abc import Iterable
from functools import cache

from ray_absa.text.rules import ENGLISH, lower, rules_of

Span = tuple[int, int]

_ATTACHED = r"\u0300-\u036f\ufe0f\u200d\u00ad"  # accents, emoji joiners and soft hyphens
_BLANK = r"\s\x00-\x1f\x7f-\x9f\u200b\u200c\u200e\u200f\u2060\ufeff\ud800-\udfff"
# "don't" stays whole for the lexicon's sake; "chef's" splits so that "chef" can be a term.
_WORD = re.compile(
    rf"[^\W_]+(?:[{_ATTACHED}]+[^\W_]*)*(?:['’][tT]\b)?"
    r"|(?<=\w)['’](?i:s|re|ve|ll|d|m)\b"
    rf"|[^{_BLANK}{_ATTACHED}][{_ATTACHED}]*"
)
_LINE = re.compile(r"[^\n\r\u2028\u2029\x85]*")
_HEADING = re.compile(r"\w[\w ]{0,24}:")
_LONGEST_LINE = 200  # characters that are looked at on each side of a line break
_LONGEST_LISTED_WORD = 16
_WRAPPED_LINE = 40  # a line this long was probably broken for want of room
_ALPHANUMERIC = re.compile(r"[^\W_]")


class _Patterns:
    """The regular expressions that find the ends of sentences in one language."""

    def __init__(self, language: str) -> None:
        rules = rules_of(language)
        small = "a-z" + lower(rules.letters)
        capitals = "".join(c for c in map(str.upper, rules.letters) if len(c) == 1 and c != "I")
        # It starts with a plain set of characters, which lets `re` skip quickly to the next one.
        self.boundary = re.compile(
            r"[.!?…\n\r\u2028\u2029\x85](?:"
            r"(?P<line>(?<=\r)\n|(?<![.!?…]))"
            r"|(?<![.!?…]{2})(?P<more>[.!?…]*+)[\"'”’)\]]*+(?:[ \xa0]?»)?(?=\s+[¡¿]?(?P<next>\S))"
            # No space follows the stop, as in "cheap.It broke".
            rf"|(?<=[{small}]{{2}}[.!?])[.!?]*+[\"”)]?(?=[A-Z{capitals}][{small}]|I[ '’]))"
        )
        self.abbreviation = re.compile(
            rf"(?:\b(?:(?i:{_any_of(rules.abbreviations)})|[A-HJ-Z{capitals}])|\b\w\.[A-Z{small}]"
            + (r"|(?<!\S)\d\d?)\Z" if rules.ordinals else r")\Z")
        )
        self.unit = re.compile(rf"\b(?i:{_any_of(rules.units)})\Z")
        self.unfinished = re.compile(
            rf"(?:\b(?:{_any_of(rules.unfinished)})|{_any_of(rules.unfinished_endings)})\Z"
        )


_patterns_of = cache(_Patterns)


def _any_of(words: Iterable[str]) -> str:
    """Return a pattern for any of the words. With no words, it matches nothing."""
    return "|".join(map(re.escape, sorted(words))) or "(?!)"


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Return the spans of the words and punctuation marks."""
    return list(map(re.Match.span, _WORD.finditer(text, start, len(text) if end is None else end)))


def split_sentences(text: str, language: str = ENGLISH) -> list[Span]:
    """Return the sentences without their surrounding space. Together they hold every word once."""
    sentences: list[Span] = []
    patterns = _patterns_of(language)
    ends = [m.end() for m in patterns.boundary.finditer(text) if _ends_sentence(m, patterns)]
    start = 0
    for end in [*ends, len(text)]:
        if first := _WORD.search(text, start, end):
            sentences.append((first.start(), start + len(text[start:end].rstrip())))
        start = end
    return sentences


def has_content(text: str, start: int, end: int) -> bool:
    """Return whether the span holds a letter or a digit."""
    return _ALPHANUMERIC.search(text, start, end) is not None


def _ends_sentence(match: re.Match[str], patterns: _Patterns) -> bool:
    if match["line"] is not None:
        return not _is_wrapped(match.string, *match.span(), patterns)
    if match["more"] is None:
        return True
    stop = match.string[match.start() : match.end("more")]
    if "!" in stop or "?" in stop:
        return True
    runs_on = not match["next"].isupper()
    if stop != ".":
        return not runs_on
    before = (match.string, max(0, match.start() - 8), match.start())
    if patterns.abbreviation.search(*before):
        return False
    return not (runs_on and patterns.unit.search(*before))


def _is_wrapped(text: str, start: int, end: int, patterns: _Patterns) -> bool:
    """Return whether a line break is inside a sentence, and not between the items of a list."""
    before = _LINE.findall(text[max(0, start - _LONGEST_LINE) : start][::-1])[0][::-1].strip()
    after = _LINE.findall(text[end : end + _LONGEST_LINE])[0].strip()
    if not before or not after or not after[0].isalnum() or _HEADING.match(after):
        return False
    if patterns.unfinished.search(before, max(0, len(before) - _LONGEST_LISTED_WORD)):
        return True
    if not after[0].islower() or not (before[-1].isalnum() or before[-1] == ","):
        return False
    # The items of a list start alike, while a sentence has a capital only at its start.
    starts_sentence = before[0].isupper() and " " in before and not _HEADING.match(before)
    return starts_sentence or (len(before) >= _WRAPPED_LINE and before[0].isalnum())
