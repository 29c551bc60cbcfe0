"""Name a theme in the reviews' own words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, pairwise
from typing import Any

import pandas as pd

from ray_absa.inference.categories import Category
from ray_absa.records import OTHER
from ray_absa.report.themes.words import WORD, Vocabulary, subject_stems, vocabulary_of
from ray_absa.text.rules import ENGLISH, lower, without_accents
from ray_absa.text.terms import term_key

_LONGEST_NAME = 7  # words
_LONGEST_WORDING = 60  # characters of a name or a phrase
_EXAMPLES = 5
_DESCRIBED_BY = 6  # wordings
_NAME_CANDIDATES = 150  # clauses
_FIRST_HALF_SHARE = 0.5  # of a word's uses, which one other word follows
_SUBJECT_SHARE = 0.65  # of a theme's clauses, for a thing to be the subject of all of it
_ENGLISH_SHARE = 0.2  # names are in English, like the page, if this share of the clauses are
_ACRONYM = 3  # letters
_ADVICE_SHARE = 0.3
_MARKS = re.compile(r"[^\w\s'’/-]|\d\d|\s-|-\s")

# A name's score is the logarithm of the number of reviews that say as much, and then these.
_FOR_SUBJECT_WORDS = (0.0, 0.0, 0.75, 1.15)  # by their number
_FOR_REPEATS = 0.4  # times the logarithm of the uses of the very same words
_FOR_SIMILARITY = 1.5
_OTHER_WORD_COST = 0.15
_RARE_PAIR_COST = 0.35  # of two words in a row that no other clause has
_BROAD_COST = 0.3
_VAGUE_COST = 0.3
_FLAW_COST = 1.0
_MINOR_LANGUAGE_COST = 2.0


@dataclass(frozen=True)
class Name:
    """A wording that could name a theme."""

    text: str
    language: str
    stems: frozenset[str]
    said_by: list[int]  # the labels of the clauses that have these stems, negated or not alike
    subjects: frozenset[str]  # those of the stems that name a thing, and not its fault
    is_vague: bool
    is_broad: bool  # like "Poor service", it judges a subject and names no fault
    is_flawless: bool
    score: float


@dataclass(frozen=True)
class _Wording:
    words: list[str]
    stems: frozenset[str]
    verdicts: list[str]
    is_negated: bool

    @property
    def denies(self) -> bool:
        """Whether it is like "no camera", and unlike "the camera is not good"."""
        return self.is_negated and not self.verdicts

    def agrees_with(self, name: "_Wording", *, in_verdict: bool) -> bool:
        """Whether a clause with a name's stems is negated alike and, if asked, has its verdict."""
        return self.denies == name.denies and not (
            in_verdict and set(name.verdicts) - set(self.verdicts)
        )


class Namer:
    """Names groups of clauses, by how their words are used in the whole of a sample."""

    def __init__(self, clauses: pd.DataFrame, others: pd.DataFrame, brands: frozenset[str]) -> None:
        """`clauses` are the rows of a ClauseSample with one polarity, and `others` the rest."""
        self.brands = brands
        is_english = (clauses["language"] == ENGLISH).mean() >= _ENGLISH_SHARE
        self._language = ENGLISH if is_english else clauses["language"].mode()[0]
        in_phrases, in_terms = (
            Counter(s for each in _wordings(clauses, column) if not each.denies for s in each.stems)
            for column in ("phrase", "term")
        )
        # Words such as "slow" and "crashes", which say what is wrong with a subject.
        self._faults = {s for s, uses in in_phrases.items() if uses > max(1, 1.5 * in_terms[s])}
        own, opposite = (
            Counter(w for each in _wordings(table, "phrase") for w in each.verdicts)
            for table in (clauses, others)
        )
        self._opposite_verdicts = {w for w, uses in opposite.items() if uses > own[w]}
        self._pairs = Counter(
            p for each in _wordings(clauses, "text") for p in pairwise(each.words)
        )
        # Words that seldom stand alone, as "Apple" does not where reviews speak of Apple Pay.
        self._uses = Counter(word for each in _wordings(clauses, "text") for word in each.words)
        vocabulary = vocabulary_of(self._language)
        self._first_halves = {
            first
            for (first, second), together in self._pairs.items()
            if together > max(3, _FIRST_HALF_SHARE * self._uses[first])
            and (vocabulary.is_subject(second) or vocabulary.ends_in_phrasal_verb([first, second]))
        }

    def names(self, clauses: pd.DataFrame) -> list[Name]:
        """Return names for some clauses, the best first. There is none if they share no subject.

        `clauses` are rows of a ClauseSample with their `similarity` to the rest, the highest first.
        """
        wordings = dict(zip(clauses.index.tolist(), _wordings(clauses, "text"), strict=True))
        having = defaultdict(set)
        for label, wording in wordings.items():
            for stem in wording.stems:
                having[stem].add(label)

        reviews = clauses["review"].to_dict()
        users = defaultdict(set)  # the reviews that have each wording
        sources: dict[str, tuple[str, Any]] = {}  # the first spelling of each, and its clause
        for clause in clauses[:_NAME_CANDIDATES].itertuples():
            for text in _candidates(clause.text, clause.core, clause.phrase, clause.language):
                users[text.lower()].add(clause.review)
                sources.setdefault(text.lower(), (text, clause))

        names = []
        for text, clause in sources.values():
            wording, vocabulary = _wording(text, clause.language), vocabulary_of(clause.language)
            stems = wording.stems - self.brands
            if not stems or not stems <= having.keys():
                continue
            names_no_fault = not wording.denies and stems.isdisjoint(self._faults)
            is_broad = names_no_fault and bool(set(wording.verdicts) - vocabulary.actions)
            is_vague = stems <= vocabulary.vague
            said_by = sorted(
                label
                for label in set.intersection(*(having[stem] for stem in stems))
                if is_broad or wordings[label].agrees_with(wording, in_verdict=names_no_fault)
            )
            support = len({reviews[label] for label in said_by})
            flaws = self._flaws(text, wording, wordings[clause.Index], vocabulary)
            score = (
                math.log(max(support - 0.8, 0.1))  # a name's own review proves little
                + _FOR_SUBJECT_WORDS[min(len(stems), len(_FOR_SUBJECT_WORDS) - 1)]
                + _FOR_REPEATS * math.log(len(users[text.lower()]))
                + _FOR_SIMILARITY * clause.similarity
                - _OTHER_WORD_COST
                * (sum(w not in vocabulary.particles for w in wording.words) - len(stems))
                - _RARE_PAIR_COST * sum(self._pairs[pair] < 2 for pair in pairwise(wording.words))
                - _BROAD_COST * is_broad
                - _VAGUE_COST * is_vague
                - _FLAW_COST * flaws
                - _MINOR_LANGUAGE_COST * (clause.language != self._language)
            )
            said_by, subjects = said_by or [clause.Index], stems - self._faults
            names.append(
                Name(
                    text,
                    clause.language,
                    stems,
                    said_by,
                    subjects,
                    is_vague,
                    is_broad,
                    not flaws,
                    score,
                )
            )
        return sorted(names, key=lambda name: -name.score)

    def is_advice(self, clauses: pd.DataFrame) -> bool:
        """Whether many of some clauses tell others to come or to stay away."""
        words = (each.words for each in _wordings(clauses, "text"))
        lists = (vocabulary_of(language).advice for language in clauses["language"])
        advising = sum(not advice.isdisjoint(own) for advice, own in zip(lists, words, strict=True))
        return advising >= _ADVICE_SHARE * len(clauses)

    def problems_with_subject(self, clauses: pd.DataFrame, language: str) -> str | None:
        """Return a name such as "Pool problems", if most of some complaints name one thing."""
        clauses = clauses[clauses["language"] == language]
        uses = Counter(s for each in _wordings(clauses, "text") for s in each.stems - self.brands)
        vocabulary = vocabulary_of(language)
        shared = {s for s, number in uses.items() if number >= _SUBJECT_SHARE * len(clauses)}
        terms = Counter(
            text
            if vocabulary.capitalises_nouns or (text.isupper() and len(text) <= _ACRONYM)
            else lower(text)
            for text, term in zip(clauses["term"], _wordings(clauses, "term"), strict=True)
            if term.stems and term.stems <= shared - vocabulary.vague - self._faults
        )
        if not terms or not vocabulary.problems_with:
            return None
        key = term_key(terms.most_common(1)[0][0], language)
        singular = min((term for term in terms if term_key(term, language) == key), key=len)
        return _capitalised(vocabulary.problems_with.format(singular))

    def _flaws(self, text: str, name: _Wording, clause: _Wording, vocabulary: Vocabulary) -> float:
        """Count what keeps a wording from reading as a whole complaint, or as whole praise."""
        words = list(map(without_accents, name.words))
        judges = name.is_negated or name.verdicts or not name.stems.isdisjoint(self._faults)
        is_opposed = not name.is_negated and not self._opposite_verdicts.isdisjoint(name.verdicts)
        is_cut = words[-1] in vocabulary.unfinished and not vocabulary.ends_in_phrasal_verb(words)
        return (
            1.7 * (len(words) == 1)
            + 1.5 * (not judges)
            + 2 * is_opposed
            + 2 * (clause.is_negated and not name.is_negated)  # "much room", from "not much room"
            + 1.5 * (is_cut or name.words[-1] in self._first_halves)
            + bool(_MARKS.search(text))
            + (not vocabulary.linking.isdisjoint(words))
            + (not name.stems.isdisjoint(self.brands))
        )


def describe(clauses: pd.DataFrame, names: Sequence[str], taken: Collection[str]) -> Category:
    """Return a theme with the first of `names` that is not `taken`, a description and examples.

    `clauses` are rows of a ClauseSample, the most typical first.
    """
    lowered = {name.lower() for name in (*taken, OTHER)}
    numbered = (f"{names[0]} ({number})" for number in count(2))
    name = next(name for name in chain(names, numbered) if name.lower() not in lowered)
    wordings = Counter(c.lower() for c in clauses["core"] if 0 < len(c) <= _LONGEST_WORDING)
    description = "; ".join(wording for wording, _ in wordings.most_common(_DESCRIBED_BY))
    examples: dict[tuple[str, ...], str] = {}
    for text in clauses["text"][:_NAME_CANDIDATES]:
        examples.setdefault(tuple(WORD.findall(text.lower())), text)
    return Category(name, description, tuple(filter(None, examples.values()))[:_EXAMPLES])


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _wordings(clauses: pd.DataFrame, column: str) -> Iterator[_Wording]:
    return map(_wording, clauses[column].tolist(), clauses["language"].tolist())


@lru_cache(maxsize=1 << 15)
def _wording(text: str, language: str) -> _Wording:
    vocabulary = vocabulary_of(language)
    words = vocabulary.words(text)
    verdicts = list(filter(vocabulary.is_verdict, words))
    is_negated = any(map(vocabulary.is_negation, words))
    return _Wording(words, frozenset(subject_stems(text, language)), verdicts, is_negated)


def _candidates(clause: str, core: str, phrase: str, language: str) -> list[str]:
    """Return a clause and its core as names, if they are short, without their opening words."""
    vocabulary = vocabulary_of(language)
    words = list(WORD.finditer(clause))
    plain = [without_accents(word[0].lower().replace("’", "'")) for word in words]
    start = max(clause.find(core), 0)
    inside = [n for n, word in enumerate(words) if start < word.end() <= start + len(core) + 1]
    if not inside:
        return []
    last = inside[-1] + vocabulary.ends_in_phrasal_verb(plain[: inside[-1] + 2])
    last = min(last, len(words) - 1)
    names = []
    for first, stop in ((inside[0], last + 1), (0, len(words))):
        while first < stop - 1 and plain[first] in vocabulary.stop_words:
            # A phrase keeps such words as "too" and "keeps", but not "is" or "the".
            if (
                words[first].start() >= clause.find(phrase)
                and plain[first] not in vocabulary.openings
            ):
                break
            first += 1
        name = clause[words[first].start() : words[stop - 1].end()].replace("’", "'")
        is_shouted = any(
            w.isupper() and len(w) > 2 and w.lower() in phrase.lower() for w in name.split()
        )
        if is_shouted or name.isupper() or (name.istitle() and not vocabulary.capitalises_nouns):
            name = name.lower()
        if stop - first <= _LONGEST_NAME and len(name) <= _LONGEST_WORDING:
            names.append(_capitalised(name))
    return list(dict.fromkeys(names))
