"""Find a term that was given by name, and tell which forms are one term."""

import re
from functools import lru_cache

from ray_absa.text.segments import Span

_SEPARATORS = re.compile(r"[\s-]+")
# Words of reviews that the library gets wrong.
_PLURALS = {
    "bonus": "bonuses",
    "canvas": "canvases",
    "chili": "chilies",
    "leaf": "leaves",
    "lens": "lenses",
    "loaf": "loaves",
    "stylus": "styluses",
    "toe": "toes",
    "tooth": "teeth",
    "virus": "viruses",
}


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
    import inflection  # only here, since `predict` must start quickly

    if len(word) < 3:
        return word + "s"  # "os" is not the plural of "o"
    if word in _PLURALS.values():
        return word
    singular = word if word in _PLURALS else inflection.singularize(word)
    return _PLURALS.get(singular) or inflection.pluralize(singular)
