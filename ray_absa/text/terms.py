"""Find a term that was given by name, and tell which forms are one term."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ray_absa.text.rules import ENGLISH, lower, rules_of, without_accents
from ray_absa.text.segments import Span

_SEPARATORS = re.compile(r"[\s-]+")
_LETTERS = re.compile(r"[^\W_]+")
_SUFFIX_AFTER_APOSTROPHE = re.compile(r"(?<=\w{3})'\w+$")  # Dutch "foto's", Turkish "Steam'de"
_LONGEST_WORD = 50
_SHORTEST_KEY = 3  # "mes" is not the plural of "m"
# English words of reviews that the library gets wrong.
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


def find_term(text: str, term: str, *, plural: bool = False, language: str = ENGLISH) -> list[Span]:
    """Return every occurrence, whatever its letter case and spacing. "tea" is not in "steak".

    With `plural`, return the occurrences of the term's plural: "batteries" for "battery". In
    another `language` than English, those are all its forms, such as its cases.
    """
    words = term.replace("’", "'").split()
    if not words:
        return []
    if plural and language != ENGLISH:
        return _find_forms(text, term, language)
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
def term_key(term: str, language: str = ENGLISH) -> str:
    """Return what a term's forms share, whatever their case, hyphens and number. It is no word."""
    words = _SEPARATORS.split(lower(term).casefold().replace("’", "'").strip())
    if language == ENGLISH:
        return " ".join(map(_plural, words))
    return " ".join(_noun_key(word, language) for word in words)


@lru_cache(maxsize=1 << 16)
def stem(word: str, language: str) -> str:
    """Return the Snowball stem of a lower-case word, or the word if its language has no stemmer."""
    import Stemmer

    name = rules_of(language).stemmer
    # A stemmer is quick to make, and threads may not share one.
    return str(Stemmer.Stemmer(name, 0).stemWord(word)) if name and word.isalpha() else word


def _noun_key(word: str, language: str) -> str:
    word = _SUFFIX_AFTER_APOSTROPHE.sub("", word)
    rules = rules_of(language)
    if not rules.noun_endings or len(word) > _LONGEST_WORD:
        return without_accents(stem(word, language))
    removals = dict.fromkeys(sorted(rules.noun_endings, key=len, reverse=True), "")
    return _without_endings(without_accents(word), {**rules.noun_changes, **removals})


def _without_endings(word: str, changes: Mapping[str, str]) -> str:
    for ending, replacement in changes.items():
        changed = word.removesuffix(ending) + replacement
        if word.endswith(ending) and len(changed) >= _SHORTEST_KEY:
            return _without_endings(changed, changes)
    return word


def _find_forms(text: str, term: str, language: str) -> list[Span]:
    """Return the runs of words that have the same key as a term."""
    wanted = [term_key(word, language) for word in _LETTERS.findall(term)]
    words = list(_LETTERS.finditer(text))
    keys = [term_key(word[0], language) for word in words]
    size = len(wanted)
    return [
        (words[first].start(), words[first + size - 1].end())
        for first in range(len(words) if size else 0)
        if keys[first : first + size] == wanted
    ]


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
