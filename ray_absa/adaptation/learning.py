"""Decide from the evidence what each word or phrase means, and keep the entries that are sure.

An entry is negative, neutral or positive. Each reading gets a log-likelihood from the ratings of
the reviews that use it, and from the phrases that are joined to it. The constants were chosen on
reviews of apps, phones and services.
"""

import logging
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.linear_model import LogisticRegression

from ray_absa.adaptation.changes import Change, example_of
from ray_absa.adaptation.evidence import Evidence, Observation
from ray_absa.adaptation.ratings import Numbers, balanced_weights, has_both_moods, moods
from ray_absa.lexicon.table import GENERIC, Key, Lexicon

log = logging.getLogger(__name__)

_READINGS = (-1, 0, 1)
_FEWEST_REVIEWS = 8
_AGREEMENT = 0.85  # how often joined phrases have the sign that the conjunction implies
# The lead in log-likelihood that a reading needs over each other one.
_LEAD = 2.0
_LEAD_TO_BE_NEUTRAL = 4.0
_LEAD_TO_REVERSE = 5.0  # against most of the model's verdicts
_LEAD_WITH_THE_MODEL = 1.5  # for one category, and over the opposite sign only
_MOSTLY = 0.7
_LEAST_CHANGED = 0.03  # the share of its uses that an entry must change
_LEAST_AS_PHRASE = 0.4  # the share of its uses that the model must take for opinions
_LEAST_AS_PHRASE_UNRATED = 0.6
_LEAST_GAIN = 0.1  # in log-likelihood of the ratings, over the model's own verdicts
_SOFTNESS = 1.5  # opinions: a net verdict this near to zero could go either way


class _RatingModel:
    """A logistic regression of a review's rating on its numbers of opinions of each sign."""

    def __init__(self, evidence: Evidence, ratings: Numbers) -> None:
        counts = np.array(evidence.counts, float)
        rated = ~np.isnan(ratings)
        self._ratings = np.nan_to_num(ratings)
        self._rated = rated
        self._scale = 1 / np.sqrt(counts.sum(1) + 1)  # each says less in a review that says much
        features, targets = (counts * self._scale[:, None]), ratings[rated]
        # A rating between the ends counts partly as a happy review and partly as an unhappy one.
        fit = LogisticRegression().fit(
            np.tile(features[rated], (2, 1)),
            np.repeat([1, 0], len(targets)),
            sample_weight=np.concatenate([targets, 1 - targets]),
        )
        self.effects = np.array([fit.coef_[0, 0], 0, fit.coef_[0, 1]])  # of each of _READINGS
        self._logits = fit.decision_function(features)
        expected = expit(self._logits[rated])
        self._dispersion = ((targets - expected) ** 2).sum() / (expected * (1 - expected)).sum()

        self._moods = moods(ratings)
        self._weights = balanced_weights(self._moods)
        self._nets = counts[:, 1] - counts[:, 0]

    def gain(self, reviews: np.ndarray, moved: Numbers) -> float:
        """Return the rise in log-likelihood if `moved` is added to these reviews' opinions."""
        before = self._logits[reviews]
        after = before + moved @ self.effects * self._scale[reviews]
        rises = self._ratings[reviews] * (after - before)
        rises -= np.logaddexp(0, after) - np.logaddexp(0, before)
        return float(rises @ self._rated[reviews] / self._dispersion)

    def accept_if_helpful(self, reviews: np.ndarray, moved: Numbers) -> bool:
        """Move the net verdicts if that brings them nearer to the ratings, and return whether."""
        before, mood = self._nets[reviews], self._moods[reviews]
        after = before + moved @ _READINGS
        nearer = expit(mood * after / _SOFTNESS) - expit(mood * before / _SOFTNESS)
        if is_helpful := bool(nearer @ self._weights[reviews] >= 0):
            self._nets[reviews] = after
        return is_helpful


@dataclass(frozen=True)
class _Reading:
    """The likeliest sign of an entry, and the evidence for it in log-likelihood."""

    sign: int
    lead: float  # over the next best reading or, if it is neutral, over the model's usual sign
    lead_over_opposite: float
    gain: float  # of the ratings, over the model's own verdicts
    agreeing: float  # the share of the model's verdicts that have this sign
    opposing: float

    @property
    def is_sure(self) -> bool:
        """Whether the evidence is strong enough for an entry that holds everywhere."""
        if self.sign == 0:
            return self.lead >= _LEAD_TO_BE_NEUTRAL
        return self.lead >= (_LEAD_TO_REVERSE if self.opposing > self.agreeing else _LEAD)

    @property
    def is_sure_for_category(self) -> bool:
        """A category has few uses, so less evidence will do where the model mostly agrees."""
        if self.agreeing >= _MOSTLY:
            return self.lead_over_opposite >= _LEAD_WITH_THE_MODEL
        return self.is_sure


def learn(evidence: Evidence, ratings: Numbers, *, per_aspect: bool) -> list[Change]:
    """Return the entries to enforce, the strongest first.

    `ratings` are scaled, one for each review of `evidence`, and NaN where there is none. A word
    whose sign differs between categories gets an entry for each with `per_aspect`, and else none.
    """
    model = _rating_model(evidence, ratings)
    generic: dict[str, _Reading] = {}
    by_category: dict[str, dict[str, _Reading]] = defaultdict(dict)
    for (word, aspect), uses in evidence.uses.items():
        is_common = len({use.review for use in uses}) >= _FEWEST_REVIEWS
        if not is_common or ENGLISH_STOP_WORDS.issuperset(word.split()):
            continue
        if aspect == GENERIC:
            generic[word] = _reading(uses, model, _READINGS)
        elif (reading := _reading(uses, model, (-1, 1))).is_sure_for_category:
            by_category[word][aspect] = reading

    changes = []
    for word in sorted(generic, key=lambda word: (-generic[word].lead, word)):
        reading, categories = generic[word], by_category[word]
        leads = [
            max((r.lead_over_opposite for r in categories.values() if r.sign == sign), default=0)
            for sign in (-1, 1)
        ]
        if not min(leads):
            if reading.is_sure and _is_needed(reading, evidence.uses[word, GENERIC], model):
                strength = min(reading.lead, reading.gain) if model else reading.lead
                changes.append(_change((word, GENERIC), reading.sign, strength, evidence))
        elif per_aspect:
            for aspect, each in sorted(categories.items()):
                changes.append(_change((word, aspect), each.sign, min(leads), evidence))
    return sorted(changes, key=lambda change: (-change.strength, change.word))


def enforcing(lexicon: Lexicon, entries: Sequence[Change]) -> Lexicon:
    """Return `lexicon` with these entries added and enforced."""
    return lexicon.changed({(e.word, e.aspect): e.value for e in entries}, enforce=True)


def _rating_model(evidence: Evidence, ratings: Numbers) -> _RatingModel | None:
    if not has_both_moods(moods(ratings)):
        log.info("There are too few high and low ratings, so only 'and' and 'but' are used.")
        return None
    model = _RatingModel(evidence, ratings)
    if model.effects[0] >= model.effects[2]:
        log.warning("The ratings do not rise with the reviews' verdicts, so they are not used.")
        return None
    return model


def _moved(uses: Sequence[Observation], sign: int) -> tuple[np.ndarray, Numbers]:
    """Return the reviews of `uses`, and how a reading moves their opinions of each sign."""
    moves = -np.array([use.opinions for use in uses], float)
    moves[:, sign + 1] -= moves.sum(1)
    moves[:, sign + 1] += [use.is_missed for use in uses]
    reviews, owners = np.unique([use.review for use in uses], return_inverse=True)
    totals = np.zeros((len(reviews), len(_READINGS)))
    np.add.at(totals, owners, moves)
    return reviews, totals


def _reading(
    uses: Sequence[Observation], model: _RatingModel | None, signs: Sequence[int]
) -> _Reading:
    """Return the likeliest of `signs` for an entry."""
    gains = {sign: model.gain(*_moved(uses, sign)) if model else 0.0 for sign in _READINGS}
    joined = [np.sign(use.joined) for use in uses if use.joined]
    likelihoods = dict(gains)
    for sign in (-1, 1):
        likelihoods[sign] += joined.count(sign) * math.log(2 * _AGREEMENT)
        likelihoods[sign] += joined.count(-sign) * math.log(2 * (1 - _AGREEMENT))
    verdicts = np.sum([use.opinions for use in uses], 0)
    shares = verdicts / max(verdicts.sum(), 1)
    best = max(signs, key=likelihoods.__getitem__)
    lead = min(likelihoods[best] - likelihoods[sign] for sign in _READINGS if sign != best)

    # Where the model's usual sign is refuted and the opposite is not proven, neutral is safest.
    usual = 1 if shares[2] > shares[0] else -1
    if 0 in signs and (best == 0 or (best == -usual and lead < _LEAD_TO_REVERSE)):
        best, lead = 0, likelihoods[0] - likelihoods[usual]
        # Faint praise such as "fine" predicts no rating, but it is joined to other praise.
        if likelihoods[usual] > gains[usual] or shares[1 + usual] < _MOSTLY:
            lead = 0
    return _Reading(
        sign=best,
        lead=lead,
        lead_over_opposite=likelihoods[best] - likelihoods[-best],
        gain=gains[best],
        agreeing=shares[1 + best],
        opposing=shares[1 - best],
    )


def _is_changed(use: Observation, sign: int) -> bool:
    if use.is_phrase:
        return use.opinions[sign + 1] == 0
    return sign != 0 and use.is_missed


def _is_needed(reading: _Reading, uses: Sequence[Observation], model: _RatingModel | None) -> bool:
    """Return whether a generic entry is an opinion word on which the model does worse."""
    as_phrase = sum(use.is_phrase for use in uses) / len(uses)
    if sum(_is_changed(use, reading.sign) for use in uses) < _LEAST_CHANGED * len(uses):
        return False
    if model is None:
        return reading.sign != 0 and as_phrase >= _LEAST_AS_PHRASE_UNRATED
    if as_phrase < _LEAST_AS_PHRASE or reading.gain < _LEAST_GAIN:
        return False
    return model.accept_if_helpful(*_moved(uses, reading.sign))


def _change(key: Key, sign: int, strength: float, evidence: Evidence) -> Change:
    """The example of a generic entry is a use that it changes, so that a reader sees its effect."""
    word, aspect = key
    uses = evidence.uses[key]
    shown = uses if aspect else [use for use in uses if _is_changed(use, sign)]
    sentences = (evidence.texts[use.review][slice(*use.sentence)] for use in shown)
    return Change(word, aspect, float(sign), len(uses), example_of(word, sentences), strength)
