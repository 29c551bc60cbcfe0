"""How a review's rating follows from its opinions, to test a reading of a word against."""

import logging

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ray_absa.adaptation.evidence import Evidence
from ray_absa.adaptation.ratings import Numbers, has_both_moods, moods

log = logging.getLogger(__name__)

READINGS = (-1, 0, 1)  # negative, neutral and positive


class RatingModel:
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
        self.effects = np.array([fit.coef_[0, 0], 0, fit.coef_[0, 1]])  # of each of READINGS
        self._logits = fit.decision_function(features)
        expected = expit(self._logits[rated])
        self._dispersion = ((targets - expected) ** 2).sum() / (expected * (1 - expected)).sum()

    def gain(self, reviews: np.ndarray, moved: Numbers) -> float:
        """Return the rise in log-likelihood if `moved` is added to these reviews' opinions."""
        before = self._logits[reviews]
        after = before + moved @ self.effects * self._scale[reviews]
        rises = self._ratings[reviews] * (after - before)
        rises -= np.logaddexp(0, after) - np.logaddexp(0, before)
        return float(rises @ self._rated[reviews] / self._dispersion)


def rating_model(evidence: Evidence, ratings: Numbers) -> RatingModel | None:
    """Return the fitted model, or None if the ratings cannot be used."""
    if not has_both_moods(moods(ratings)):
        log.info("There are too few high and low ratings, so only 'and' and 'but' are used.")
        return None
    model = RatingModel(evidence, ratings)
    if model.effects[0] >= model.effects[2]:
        log.warning("The ratings do not rise with the reviews' verdicts, so they are not used.")
        return None
    return model
