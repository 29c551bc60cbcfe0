"""What differs between languages in splitting and reading text. Each has a file in languages/."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

ENGLISH = "en"

_FOLDER = Path(__file__).with_name("languages")
_MARKS = ".,!?;:()-'\""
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
    degree_words: _Words = frozenset()  # leave the polarity of the next word as it is
    turning_words: _Words = frozenset()  # like negations, may turn the meaning of what follows
    negates_after: bool = False  # whether a negation may follow its word, as in "iyi değil"
    stop_words: _Words = frozenset()  # say nothing of the subject; negations are not among them
    verdicts: _Words = frozenset()  # praise and abuse that would fit any subject
    wholes: _Words = frozenset()  # name the whole of what is reviewed, such as "product"
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # a plain word for each polarity
    stemmer: str | None = None  # Snowball's name for the language
    # A noun's forms become alike when its endings, written without accents, are changed and removed
    # until none fits. A language that lists none uses its stemmer, which joins more words.
    noun_changes: Mapping[str, str] = field(default_factory=dict)
    noun_endings: _Words = frozenset()

    @cached_property
    def spaced_stop_words(self) -> _Words:
        """The stop words and commonest marks, in the forms that `Document.spaced_words` gives."""
        forms = {*self.stop_words, *map(str.capitalize, self.stop_words), *_MARKS}
        return frozenset(space + form for form in forms for space in ("", " "))


@cache
def rules_of(language: str) -> Rules:
    """Return the rules for an ISO 639 code. A language that has no file gets empty lists."""
    path = _FOLDER / f"{language}.yaml"
    if not path.is_file():
        return Rules()
    values = read_yaml(path)
    for name, value in values.items():
        if isinstance(getattr(Rules, name, None), frozenset):
            values[name] = frozenset(value.split())
    return Rules(**values)


def read_yaml(path: Path) -> Any:
    """Return the content of one of the package's files. PyYAML's C parser is ten times as fast."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def languages_with_rules() -> list[str]:
    """Return the codes of the languages that have a file."""
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def lower(text: str) -> str:
    """Return `text` in lower case. Python's own turns the Turkish "İ" into two characters."""
    return text.replace("İ", "i").lower()


def without_accents(word: str) -> str:
    """Return a lower-case word as it is typed on a keyboard that has only plain letters."""
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.replace("ı", "i").replace("ß", "ss"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
