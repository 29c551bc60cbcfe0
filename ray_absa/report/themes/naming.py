"""Name a theme in the reviews' own words, and tell whether its clauses give a reason at all."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from itertools import count

import pandas as pd
import yaml

from ray_absa.inference.categories import Category
from ray_absa.records import OTHER
from ray_absa.text.terms import term_key

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_OPENING = re.compile(
    r"^(?:(?:and|but|so|also|now|then|plus|the|a|an|this|my|our|their|i|we|it|they|it's|is|was)\s+)+",
    re.IGNORECASE,
)
_LONGEST_NAME = 7  # words
_LONGEST_WORDING = 60  # characters of a name or a phrase
_EXAMPLES = 5
_DESCRIBED_BY = 6  # wordings
_NAME_CANDIDATES = 200
_WORD_COST = 0.12  # a word earns its place in a name if this share of the theme's clauses have it
_FEWEST_NAME_USES = 3


def words_in(text: str) -> list[str]:
    """Return the words of `text` in lower case."""
    return _WORD.findall(text.lower().replace("’", "'"))


def proper_names(texts: Iterable[str]) -> set[str]:
    """Return the words that mostly have a capital inside a clause, such as a product's name."""
    capitalised: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for text in texts:
        for word in _WORD.findall(text)[1:]:
            seen[word.lower()] += 1
            capitalised[word.lower()] += word.istitle()
    return {w for w, n in capitalised.items() if n >= _FEWEST_NAME_USES and n > seen[w] / 2}


def gives_no_reason(text: str, names: Collection[str]) -> bool:
    """Whether `text` only judges the whole product, as "worst app ever" does."""
    empty = _words("function", "verdict", "whole")
    return all(word in empty or word in names or word.isdigit() for word in words_in(text))


def describe(clauses: pd.DataFrame, taken: Collection[str]) -> Category:
    """Return a name that is not `taken`, a description and examples.

    `clauses` are rows of a ClauseSample, with their `similarity` to the theme.
    """
    clauses = clauses.sort_values("similarity", ascending=False, kind="stable")
    lowered = {name.lower() for name in (*taken, OTHER)}
    ranked = _ranked_names(clauses) or ["Theme"]
    numbered = (f"{ranked[0]} ({number})" for number in count(2))
    free = (name for names in (ranked, numbered) for name in names if name.lower() not in lowered)
    wordings = Counter(
        core.lower() for core in clauses["core"] if 0 < len(core) <= _LONGEST_WORDING
    )
    description = "; ".join(wording for wording, _ in wordings.most_common(_DESCRIBED_BY))
    distinct = clauses["text"][~clauses["text"].map(lambda t: tuple(words_in(t))).duplicated()]
    return Category(next(free), description, tuple(filter(None, distinct[:_EXAMPLES])))


def _ranked_names(clauses: pd.DataFrame) -> list[str]:
    """Rank the clauses' wordings. The best has the words that many clauses share, and no others."""
    uses = Counter(key for text in clauses["text"] for key in _keys(text))
    scores: dict[str, float] = {}
    for clause in clauses[:_NAME_CANDIDATES].itertuples():
        for wording in (clause.core, clause.text):
            name = _as_name(wording)
            if not (words := words_in(name)):
                continue
            # A word's own clause is not counted, so that a word used once scores nothing.
            shared = sum(max(uses[key] - 1, 0) for key in _keys(name)) / len(clauses)
            score = shared - _WORD_COST * len(words) + clause.similarity
            if len(words) > _LONGEST_NAME or len(name) > _LONGEST_WORDING:
                score -= 10
            if not clause.phrase:
                score -= 1  # a term alone does not say what is wrong with it
            name = " ".join(name.split()[:_LONGEST_NAME])[:_LONGEST_WORDING].strip()
            scores.setdefault(name, score)
    return sorted(scores, key=lambda name: -scores[name])


def _as_name(wording: str) -> str:
    spans = [match.span() for match in _WORD.finditer(wording)]
    name = _OPENING.sub("", wording[spans[0][0] : spans[-1][1]]) if spans else ""
    if name.isupper() or name.istitle():
        name = name.lower()
    return name[:1].upper() + name[1:]


def _keys(text: str) -> set[str]:
    return {term_key(word) for word in words_in(text) if word not in _words("function")}


@cache
def _words(*kinds: str) -> frozenset[str]:
    lists = yaml.safe_load(files(__package__).joinpath("words.yaml").read_bytes())
    return frozenset(word for kind in kinds for word in lists[kind].split())
