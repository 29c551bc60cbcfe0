"""The words of clauses, reduced to stems, without those that say nothing of the subject."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import yaml
from pyarrow import compute as pc
from scipy import sparse

from ray_absa.text import terms
from ray_absa.text.rules import ENGLISH, lower, rules_of, without_accents

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")

_LETTERS = re.compile(r"[^\W_]+")
_LONGEST_WORD = 30
_COMMON_SHARE = 0.01  # of the clauses; a word that is in more of them counts for less
_BRAND_CAPITALS = 0.22  # a common word is a brand if this share of its uses have a capital
_FEWEST_USES = 20  # before a word can be called common


class Vocabulary:
    """The kinds of word in one language. Accents are ignored, since many people type none."""

    def __init__(self, language: str) -> None:
        self.language = language
        rules, own = rules_of(language), _own_lists().get(language, {})
        self.negations = _plain(rules.negations)
        self.stop_words = _plain(rules.stop_words | rules.fillers)
        self.particles = _plain(own.get("particles", "").split())
        self._phrasal_verbs = frozenset(map(self.stem, own.get("phrasal_verbs", "").split()))
        self.unfinished = (
            _plain(rules.unfinished) | self.stop_words | self.negations | self.particles
        )
        self.capitalises_nouns = language == "de"
        self.openings = _plain(
            [*rules.fillers, *rules.term_joiners, *own.get("openings", "").split()]
        )
        self.actions = _plain(own.get("actions", "").split())
        self.advice = frozenset(own.get("advice", "").split())
        self.problems_with = own.get("problems_with")
        self.linking = _plain(own.get("linking", "").split())
        self.vague = frozenset(map(self.stem, own.get("vague", "").split()))
        self._verdicts = frozenset(map(self._listed_form, rules.verdicts))
        self._wholes = frozenset(map(self._listed_form, rules.wholes))
        self._synonyms = {
            frozenset(map(self.stem, name.split())): frozenset(map(self.stem, names[0].split()))
            for names in own.get("synonyms", ())
            for name in names
        }

    def words(self, text: str) -> list[str]:
        """Return the words of `text` in lower case. "Don't" is one word, and "l'eau" is two."""
        pattern = WORD if self.language == ENGLISH else _LETTERS
        return pattern.findall(lower(text).replace("’", "'"))

    def stem(self, word: str) -> str:
        """Return what the forms of a lower-case word share, such as crash, crashes and crashing."""
        return without_accents(terms.stem(word.removesuffix("'s"), self.language))

    def usual_stems(self, stems: frozenset[str]) -> frozenset[str]:
        """Return the stems of "customer service" for those of "support", and others as they are."""
        return self._synonyms.get(stems, stems)

    def ends_in_phrasal_verb(self, words: Sequence[str]) -> bool:
        """Whether lower-case words end like "log in" or "logs me out", and not like "stains on"."""
        verbs = map(self.stem, words[-3:-1])
        return words[-1] in self.particles and not self._phrasal_verbs.isdisjoint(verbs)

    def is_negation(self, word: str) -> bool:
        """Whether a lower-case word is one such as "not" or "never"."""
        return without_accents(word) in self.negations

    def is_verdict(self, word: str) -> bool:
        """Whether a lower-case word is praise or abuse that would fit any subject."""
        return self._listed_form(word) in self._verdicts

    def is_subject(self, word: str) -> bool:
        """Whether a lower-case word can tell what a clause is about."""
        return not (
            word.isdigit()
            or not 1 < len(word) <= _LONGEST_WORD
            or without_accents(word) in self.stop_words
            or word in self.particles
            or self.is_negation(word)
            or self.is_verdict(word)
            or self._listed_form(word) in self._wholes
        )

    def _listed_form(self, word: str) -> str:
        # The English lists have each form that is meant: "stay" is there, and "stays" is not.
        return word if self.language == ENGLISH else self.stem(word)


@cache
def vocabulary_of(language: str) -> Vocabulary:
    """Return the vocabulary for an ISO 639 code. It is empty for a language without rules."""
    return Vocabulary(language)


@lru_cache(maxsize=1 << 16)
def subject_stems(text: str, language: str = ENGLISH) -> tuple[str, ...]:
    """Return the stems of the words in `text` that can tell what it is about."""
    words = vocabulary_of(language).words(text)
    return tuple(filter(None, (_subject_stem(word, language) for word in words)))


def count_stems(
    texts: Sequence[str], languages: Sequence[str]
) -> tuple[sparse.csr_array, list[str]]:
    """Return a matrix of how often each text has each subject stem, and the stems in its order."""
    # Each distinct token of a language is looked at once, so Python does no work for each clause.
    tokens = pc.utf8_split_whitespace(pa.array(texts, pa.string()))
    encoded, offsets = pc.list_flatten(tokens).dictionary_encode(), np.array(tokens.offsets)
    codes, names = pd.factorize(np.asarray(languages, object))
    keys = np.array(encoded.indices, np.int64) * len(names) + np.repeat(codes, np.diff(offsets))
    positions, distinct = pd.factorize(keys)
    ones = np.ones(len(keys), np.float32)
    by_token = sparse.csr_array((ones, positions, offsets), (len(texts), len(distinct)))

    spellings = encoded.dictionary.to_pylist()
    spelled, spoken = np.divmod(distinct, len(names))
    words = map(spellings.__getitem__, spelled.tolist())
    by_word = list(map(subject_stems, words, names[spoken].tolist()))
    numbers, stems = pd.factorize(np.array(list(chain.from_iterable(by_word)), object))
    content = (np.ones(len(numbers), np.float32), numbers, np.cumsum([0, *map(len, by_word)]))
    return by_token @ sparse.csr_array(content, (len(distinct), len(stems))), stems.tolist()


def common_stems(texts: Sequence[str], language: str) -> dict[str, float]:
    """Return a weight below 1 for each stem that many of `texts` have. A brand's weight is 0."""
    uses = Counter(each for text in texts for each in set(subject_stems(text, language)))
    inner_uses: Counter[str] = Counter()  # a clause's first word may have a capital anyway
    capitals: Counter[str] = Counter()
    for word, count in Counter(w for text in texts for w in WORD.findall(text)[1:]).items():
        for each in subject_stems(word, language):
            inner_uses[each] += count
            if word.istitle() and not vocabulary_of(language).capitalises_nouns:
                capitals[each] += count
    weights = {}
    for each, count in sorted(uses.items()):
        share = count / len(texts)
        if count >= _FEWEST_USES and share > _COMMON_SHARE:
            is_brand = capitals[each] > _BRAND_CAPITALS * inner_uses[each]
            weights[each] = 0.0 if is_brand else round((_COMMON_SHARE / share) ** 0.25, 3)
    return weights


@lru_cache(maxsize=1 << 16)
def _subject_stem(word: str, language: str) -> str | None:
    vocabulary = vocabulary_of(language)
    return vocabulary.stem(word) if vocabulary.is_subject(word) else None


@cache
def _own_lists() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load(files(__package__).joinpath("words.yaml").read_bytes()))


def _plain(words: Iterable[str]) -> frozenset[str]:
    return frozenset(without_accents(word.lower()) for word in words)
