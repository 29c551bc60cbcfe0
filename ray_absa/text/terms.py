"""Find a term that was given by name, and tell which forms are one term."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ray_absa.text.segments import Span

if TYPE_CHECKING:
    import inflect

_SEPARATORS = re.compile(r"[\s-]+")
_INFLECTED = re.compile(r"[a-z]{2,30}")  # other words are not English nouns


def find_term(text: str, term: str, *, plural: bool = False) -> list[Span]:
    """Return every occurrence, whatever its letter case and spacing. "tea" is not in "steak".

    With `plural`, return the occurrences of the term's plural: "batteries" for "battery".
    """
    words = term.replace("’", "'").split()
    if not words:
        return []
    patterns = [re.escape(word).replace("'", "['’]") for word in words]
    if plural:
        head, hyphen, noun = words[-1].lower().rpartition("-")
        # Some nouns have two plurals, as "chili" has, so other endings are tried and then checked.
        endings = rf"(?:{re.escape(_plural(noun))}|{re.escape(noun)}[a-z]{{1,2}})"
        patterns[-1] = re.escape(head + hyphen) + endings
    before = r"(?<![^\W_])" if words[0][0].isalnum() else ""
    after = r"(?![^\W_])" if words[-1][-1].isalnum() else ""
    matches = re.finditer(before + r"\s+".join(patterns) + after, text, re.IGNORECASE)
    return [match.span() for match in matches if not plural or term_key(match[0]) == term_key(term)]


@lru_cache(maxsize=1 << 16)
def term_key(term: str) -> str:
    """Return what a term's forms share, whatever their case, hyphens and number. It is no word."""
    words = _SEPARATORS.split(term.casefold().replace("’", "'").strip())
    return " ".join(map(_plural, words))


@lru_cache(maxsize=1 << 16)
def _plural(word: str) -> str:
    """Return the plural of a lower-case word that may be a plural already."""
    if not _INFLECTED.fullmatch(word):
        return word.removesuffix("s") + "s" if len(word) > 1 else word  # "ps4" and "cafés"
    # Twice, so that "lenses" and "lens" meet: the library takes "lens" for the plural of "len".
    for _ in range(2):
        word = _inflect().singular_noun(word) or word
    return _inflect().plural_noun(word)


@cache
def _inflect() -> "inflect.engine":
    import inflect  # takes a second, and `predict` must start quickly

    return inflect.engine()
