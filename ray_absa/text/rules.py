"""What differs between languages in splitting and reading text. Each has a file in languages/."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

ENGLISH = "en"

_FOLDER = Path(__file__).with_name("languages")
_Words = frozenset[str]


@dataclass(frozen=True, eq=False)
class Rules:
    """The word lists of one language. Words are in lower case, but for the English "I"."""

    letters: str = ""  # those beyond a to z
    abbreviations: _Words = frozenset()  # a full stop after one does not end a sentence
    units: _Words = frozenset()  # a full stop after one ends a sentence only before a capital
    ordinals: bool = False  # whether "3." means "third"
    unfinished: _Words = frozenset()  # a line that ends with one goes on in the next
    unfinished_endings: _Words = frozenset()  # the same, for the end of a word
    term_joiners: _Words = frozenset()  # trimmed from the ends of a term
    phrase_joiners: _Words = frozenset()  # trimmed from the ends of a phrase
    fillers: _Words = frozenset()  # these alone make no phrase
    clause_joiners: _Words = frozenset()  # a clause ends at one
    pronouns: _Words = frozenset()  # a sentence that starts with one needs the sentence before it
    headings: _Words = frozenset()  # start a list of pros or cons
    negations: _Words = frozenset()
    stop_words: _Words = frozenset()  # say nothing of the subject; negations are not among them
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # a plain word for each polarity
    stemmer: str | None = None  # Snowball's name for the language
    # Endings without accents, and what replaces the first that fits to make singular and plural
    # alike. With none, the stemmer does that, which suits languages whose nouns have cases.
    plurals: Mapping[str, str] = field(default_factory=dict)


@cache
def rules_of(language: str) -> Rules:
    """Return the rules for an ISO 639 code. A language that has no file gets empty lists."""
    path = _FOLDER / f"{language}.yaml"
    if not path.is_file():
        return Rules()
    values = yaml.safe_load(path.read_bytes())
    for name, value in values.items():
        if isinstance(getattr(Rules, name, None), frozenset):
            values[name] = frozenset(value.split())
    return Rules(**values)


def lower(text: str) -> str:
    """Return `text` in lower case. Python's own turns the Turkish "İ" into two characters."""
    return text.replace("İ", "i").lower()
