"""Decide from the evidence what each word or phrase means, and keep the entries that are sure.

An entry is negative, neutral or positive. Each reading gets a log-likelihood from the ratings of
the reviews that use it, and from the phrases that are joined to it. The constants were chosen on
reviews of apps, phones and services.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from ray_absa.adaptation.changes import Change, example_of
from ray_absa.adaptation.evidence import Evidence, Observation
from ray_absa.adaptation.rating_model import READINGS, RatingModel, rating_model
from ray_absa.adaptation.ratings import Numbers
from ray_absa.lexicon.table import GENERIC, Key, Lexicon

_FEWEST_REVIEWS = 6
_AGREEMENT = 0.85  # how often joined phrases have the sign that the conjunction implies
_MOSTLY, _NEARLY_ALL = 0.7, 0.85

# Leads in log-likelihood. To confirm the model's usual sign:
_LEAD_OVER_OPPOSITE, _LEAD_OVER_NEUTRAL = 4.0, 1.0
_LEAD_IN_CATEGORY = 1.5  # over the opposite sign; a category has few uses
# To go against it. Ratings alone make any mild complaint look harmless, given enough reviews.
_LEAD_TO_REVERSE, _LEAD_TO_REVERSE_PER_USE = 5.0, 0.1
_LEAD_TO_BE_NEUTRAL, _LEAD_OF_JOINS_TO_BE_NEUTRAL = 4.0, 2.0

# Where the model nearly always gives one verdict, its exceptions are mostly right: "used to love".
_LEAST_CHANGED, _FEWEST_CHANGED = 0.07, 2
# A word that is seldom part of an opinion has other senses. Several words together have fewer.
_LEAST_IN_PHRASES = 0.4
_COST_OF_EXCEPTION = 0.3  # in log-likelihood, for each opposite verdict that an entry overrules
_LEAST_STRENGTH = 0.2


@dataclass(frozen=True)
class _Support:
    """The evidence for each of READINGS."""

    uses: int
    ratings: dict[int, float]  # log-likelihoods, over the model's own verdicts
    joins: dict[int, float]  # log-likelihoods, over chance
    verdicts: dict[int, float]  # the shares of the model's own

    @classmethod
    def of(cls, uses: Sequence[Observation], model: RatingModel | None) -> "_Support":
        verdicts = np.sum([use.opinions for use in uses], 0)
        return cls(
            uses=len(uses),
            ratings={sign: model.gain(*_moved(uses, sign)) if model else 0 for sign in READINGS},
            joins={sign: _of_joins(uses, sign) for sign in READINGS},
            verdicts=dict(zip(READINGS, verdicts / max(verdicts.sum(), 1), strict=True)),
        )

    @property
    def usual(self) -> int:
        """The sign that the model gives more often."""
        return 1 if self.verdicts[1] > self.verdicts[-1] else -1

    def lead(self, sign: int, over: int) -> float:
        return self.ratings[sign] + self.joins[sign] - self.ratings[over] - self.joins[over]

    def sure_sign(self) -> int | None:
        """Return the reading that the evidence proves, if there is one."""
        usual = self.usual
        is_polar = self.lead(usual, 0) >= _LEAD_OVER_NEUTRAL
        if is_polar and self.lead(usual, -usual) >= _LEAD_OVER_OPPOSITE:
            return usual
        needed = max(_LEAD_TO_REVERSE, _LEAD_TO_REVERSE_PER_USE * self.uses)
        lead = min(self.lead(-usual, usual), self.lead(-usual, 0))
        if lead >= needed and self.joins[usual] <= 0:
            return -usual
        is_refuted = (
            self.verdicts[usual] >= _MOSTLY
            and self.lead(0, usual) >= _LEAD_TO_BE_NEUTRAL
            and self.joins[usual] <= -_LEAD_OF_JOINS_TO_BE_NEUTRAL
        )
        return 0 if is_refuted else None

    def sure_sign_in_category(self) -> int | None:
        """Less evidence will do for a category in which the model mostly gives one sign."""
        for sign in (-1, 1):
            if self.verdicts[sign] >= _MOSTLY and self.lead(sign, -sign) >= _LEAD_IN_CATEGORY:
                return sign
        return self.sure_sign()


class Learnt(NamedTuple):
    """What the evidence proves."""

    enforced: list[Change]  # the strongest first
    signs: dict[str, int]  # of the words that the model mostly gets right, to give it as hints


def learn(evidence: Evidence, ratings: Numbers, *, per_aspect: bool) -> Learnt:
    """Return the entries to enforce, and the signs that are sure.

    `ratings` are scaled, one for each review of `evidence`, and NaN where there is none. A word
    whose sign differs between categories gets an entry for each with `per_aspect`, and else none.
    """
    model = rating_model(evidence, ratings)
    by_word: dict[str, dict[str, _Support]] = defaultdict(dict)
    for (word, aspect), uses in sorted(evidence.uses.items()):
        is_common = len({use.review for use in uses}) >= _FEWEST_REVIEWS
        if is_common and not ENGLISH_STOP_WORDS.issuperset(word.split()):
            by_word[word][aspect] = _Support.of(uses, model)

    generic, changes, signs = [], [], {}
    for word, supports in by_word.items():
        overall = supports.pop(GENERIC)
        if entries := _by_category(word, supports, evidence):
            changes += entries if per_aspect else []
        elif entry := _generic(word, overall, evidence, has_ratings=model is not None):
            generic.append(entry)
        elif (sign := overall.sure_sign()) and overall.verdicts[sign] >= _NEARLY_ALL:
            signs[word] = sign
    changes += _without_repeats(generic, evidence)
    return Learnt(sorted(changes, key=lambda change: (-change.strength, change.word)), signs)


def enforcing(lexicon: Lexicon, entries: Sequence[Change]) -> Lexicon:
    """Return `lexicon` with these entries added and enforced."""
    return lexicon.changed({(e.word, e.aspect): e.value for e in entries}, enforce=True)


def _by_category(word: str, supports: dict[str, _Support], evidence: Evidence) -> list[Change]:
    """Return an entry for each category where a word's sign is sure, if those signs differ."""
    signs = {name: s for name, each in supports.items() if (s := each.sure_sign_in_category())}
    if len(set(signs.values())) < 2:
        return []
    strength = min(
        max(supports[name].lead(sign, -sign) for name in signs if signs[name] == sign)
        for sign in (-1, 1)
    )
    return [
        _change((word, name), sign, strength, evidence, evidence.uses[word, name])
        for name, sign in signs.items()
    ]


def _generic(
    word: str, support: _Support, evidence: Evidence, *, has_ratings: bool
) -> Change | None:
    """Return an entry if a word's sign is sure, and the uses that it would change bear it out."""
    sign = support.sure_sign()
    if sign is None or (sign == 0 and not has_ratings):
        return None
    uses = evidence.uses[word, GENERIC]
    changed = _changed(uses, sign)
    if len(changed) < max(_FEWEST_CHANGED, _LEAST_CHANGED * len(uses)):
        return None
    if evidence.share_in_phrases(word) < _LEAST_IN_PHRASES / len(word.split()):
        return None
    # "Cheap" is mostly praise, but where the model says otherwise it is "cheap and flimsy".
    strength = support.ratings[sign] + _of_joins(changed, sign)
    if sign == support.usual:
        strength -= _COST_OF_EXCEPTION * sum(use.opinions[1 - sign] > 0 for use in changed)
    if strength < _LEAST_STRENGTH:
        return None
    return _change((word, GENERIC), sign, strength, evidence, changed)


def _without_repeats(entries: Iterable[Change], evidence: Evidence) -> list[Change]:
    """Drop an entry such as "beware" if a longer one, "buyer beware", makes most of its changes."""
    kept: list[Change] = []
    done: set[tuple[int, tuple[int, int]]] = set()
    for entry in sorted(entries, key=lambda entry: -len(entry.word)):
        changed = _changed(evidence.uses[entry.word, GENERIC], int(entry.value))
        places = {(use.review, use.sentence) for use in changed}
        if len(places & done) < _MOSTLY * len(places):
            kept.append(entry)
            done |= places
    return kept


def _of_joins(uses: Iterable[Observation], sign: int) -> float:
    """Return the log-likelihood of the joined phrases' signs under a reading, over chance."""
    return sum(
        math.log(2 * (_AGREEMENT if use.joined * sign > 0 else 1 - _AGREEMENT))
        for use in uses
        if use.joined and sign
    )


def _moved(uses: Sequence[Observation], sign: int) -> tuple[np.ndarray, Numbers]:
    """Return the reviews of `uses`, and how a reading moves their opinions of each sign."""
    moves = -np.array([use.opinions for use in uses], float)
    moves[:, sign + 1] -= moves.sum(1)
    moves[:, sign + 1] += [use.is_missed for use in uses]
    reviews, owners = np.unique([use.review for use in uses], return_inverse=True)
    totals = np.zeros((len(reviews), len(READINGS)))
    np.add.at(totals, owners, moves)
    return reviews, totals


def _changed(uses: Iterable[Observation], sign: int) -> list[Observation]:
    """Return the uses whose verdict a reading would replace or add."""
    return [
        use
        for use in uses
        if (use.opinions[sign + 1] == 0 if use.is_phrase else sign != 0 and use.is_missed)
    ]


def _change(
    key: Key, sign: int, strength: float, evidence: Evidence, shown: Iterable[Observation]
) -> Change:
    sentences = (evidence.texts[use.review][slice(*use.sentence)] for use in shown)
    count = len(evidence.uses[key])
    return Change(*key, float(sign), count, example_of(key[0], sentences), strength)
