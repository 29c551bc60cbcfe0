"""Tell when a review is clearly not English. In doubt, it is English."""

import re
from collections.abc import Callable
from typing import NamedTuple

import pycld2

_LETTERS = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[a-z\u00c0-\u024f\u1e00-\u1eff]")
# Common in English reviews, and not words of other widely written languages.
_ENGLISH = frozenset(
    """the and it this that with you very not but my they have had were are from would its it's
    good great nice love loved like best awesome excellent amazing works well thanks thank what
    when there their she his your our which about really just one all at be been or if out
    phone food place delicious""".split()  # noqa: SIM905
)
# A few English words can pass for Danish or a rarer language, but seldom for one of these.
_DISTINCT = {"cs", "de", "es", "fi", "fr", "hu", "id", "it", "nl", "pl", "pt", "ro", "sv", "tr"}
_FEW_WORDS = 8
_SAMPLE_CHARACTERS = 2000
_MOST_ENGLISH_SHARE = 0.12


class Language(NamedTuple):
    """A language's ISO 639 code, and its name in English."""

    code: str
    name: str


def foreign_language(text: str, is_known: Callable[[str], bool] | None = None) -> Language | None:
    """Return the text's language, if it is clearly not English.

    `is_known` tells whether an English vocabulary has a word, which helps with very short texts.
    """
    words = _LETTERS.findall(text[:_SAMPLE_CHARACTERS].lower())
    if not words or sum(word in _ENGLISH for word in words) > _MOST_ENGLISH_SHARE * len(words):
        return None
    sample = " ".join(words)
    letters = sum(map(len, words))
    # One letter over and over is an emoticon.
    other_script = len(set(sample) - {" "}) >= 2 and len(_LATIN.findall(sample)) < letters / 3
    strange = is_known is not None and _is_short_and_strange(words, is_known)
    guess = other_script or strange  # the detector would otherwise want more text
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True, bestEffort=guess)
    name, code, percent, _ = guesses[0]
    if code in ("en", "un", "sco") or code.startswith("xx") or any(g[1] == "en" for g in guesses):
        return None
    if len(words) <= _FEW_WORDS and sample.isascii() and code not in _DISTINCT:
        return None
    sure = reliable and percent >= 80 and len(set(words)) >= 3
    if other_script or (code in _DISTINCT if strange else sure):
        return Language(code, str(name).split("_")[0].title())
    return None


def _is_short_and_strange(words: list[str], is_known: Callable[[str], bool]) -> bool:
    """Return whether most of a few words are unknown. A short known one may be foreign too."""
    if not 2 <= len(words) <= _FEW_WORDS or "app" in words:
        return False
    known = [word for word in words if is_known(word)]
    return len(known) <= len(words) / 2 and all(len(word) < 5 for word in known)
