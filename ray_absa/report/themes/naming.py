"""Name a theme in the reviews' own words."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count

import pandas as pd

from ray_absa.inference.categories import Category
from ray_absa.records import OTHER
from ray_absa.report.themes.words import WORD, listed, stem, subject_stems, words_in

_OPENING = re.compile(
    r"^(?:(?:and|but|so|also|now|then|plus|the|an?|this|my|our|their|i|we|it|they|it['’]s|is|was"
    r"|are|were|there|very|really|bit|little|simply|even|its|be|most|more|other|am|to)\s+)+",
    re.IGNORECASE,
)
_LONGEST_NAME = 7  # words
_LONGEST_WORDING = 60  # characters of a name or a phrase
_EXAMPLES = 5
_DESCRIBED_BY = 6  # wordings
_NAME_CANDIDATES = 150
_NOT_IN_A_NAME = re.compile(
    r"[\d,.;:!?()\"“”]|\b(?:but|that|which|one|two|three|four|five|six|ten|please)\b"
)
# A word adds the root of the share of clauses that have it. So it earns its place at 1 in 8.
_SUBJECT_WORD_COST = 0.35
_OTHER_WORD_COST = 0.09
_RARE_VERDICT_COST = 0.2
_RARE_SHARE = 0.02
_SIMILARITY_WEIGHT = 0.5
_FLAW_COST = 0.4
_CUT_COST = 10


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
        examples.setdefault(tuple(words_in(text)), text)
    return Category(name, description, tuple(filter(None, examples.values()))[:_EXAMPLES])


def ranked_names(clauses: pd.DataFrame, brands: Collection[str]) -> list[str]:
    """Return names for a theme, the best first: short, and with the words that its clauses share.

    `clauses` are rows of a ClauseSample with their `similarity` to the theme, the highest first.
    """
    texts = zip(clauses["review"].tolist(), clauses["text"].tolist(), strict=True)
    pairs = {(review, stem(word)) for review, text in texts for word in words_in(text)}
    uses = Counter(each for _, each in pairs if each not in brands)
    # A word's own review is not counted, so that a word that is used once has no share.
    reviews = clauses["review"].nunique()
    shares = {each: (count - 1) / reviews for each, count in uses.items()}
    scores: dict[str, float] = {}
    typical = clauses[:_NAME_CANDIDATES][["core", "text", "phrase", "similarity"]]
    for core, text, phrase, similarity in typical.to_numpy().tolist():
        for name in dict.fromkeys(filter(None, map(_as_name, (core, text)))):
            score = _score(name, shares) + _SIMILARITY_WEIGHT * similarity
            if not phrase:
                score -= _FLAW_COST  # a term alone does not say what is wrong with it
            if _is_negated(text) and not _is_negated(name):
                score -= _FLAW_COST  # "much room" may come from "not much room"
            short = " ".join(name.split()[:_LONGEST_NAME])[:_LONGEST_WORDING].strip()
            scores.setdefault(short, score if short == name else score - _CUT_COST)
    return sorted(scores, key=lambda name: -scores[name]) or ["Theme"]


def _score(name: str, shares: Mapping[str, float]) -> float:
    words, stems = words_in(name), set(subject_stems(name))
    score = sum(math.sqrt(shares.get(each, 0)) - _SUBJECT_WORD_COST for each in stems)
    score -= _OTHER_WORD_COST * (len(words) - len(stems))
    for verdict in listed("verdict").intersection(words):
        if shares.get(stem(verdict), 0) < _RARE_SHARE:
            score -= _RARE_VERDICT_COST
    flaws = [
        stems.isdisjoint(shares),
        len(words) == 1,
        words[-1] in listed("function", "negation"),
        bool(_NOT_IN_A_NAME.search(name)),
    ]
    return score - _FLAW_COST * sum(flaws)


def _is_negated(text: str) -> bool:
    return not listed("negation").isdisjoint(words_in(text))


def _as_name(wording: str) -> str:
    spans = [match.span() for match in WORD.finditer(wording)]
    name = _OPENING.sub("", wording[spans[0][0] : spans[-1][1]]) if spans else ""
    if name.isupper() or name.istitle():
        name = name.lower()
    return name[:1].upper() + name[1:]
