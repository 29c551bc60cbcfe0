"""The ATLX paper's domain and aspect lexicons (section 3.3): an SVM on fixed seed words."""

from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.svm import SVC

from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.errors import InputError
from ray_absa.lexicon.table import GENERIC, Lexicon

# Table 2 of the paper. The polar seeds are after Mudinas et al. 2018.
_SEEDS = {
    1.0: """amazing awesome beneficial best correct delightful excellent fantastic fortunate gains
        genius gifted good happy improved improving incredible interesting love loved lovely loves
        nice perfect pleasant positive profit success successful superior unforgettable""",
    -1.0: """awful bad bland bore damages disappointed disappointing disgusting down evil failure
        hate hated hates horrible inferior lifeless litigation loss losses nasty negative negligent
        poor sad shallow simplistic terrible unfortunate unhappy unpleasant volatile worst wrong""",
    0.0: """absolutely actual actually air anyway baby basically difference else entirely exact
        exactly expression eyebrows idea imagination information intention judgement know likely
        much nature opinion particular particularly perhaps point seem should so such think thinking
        to""",
}
_CALIBRATION_FOLDS = 5


def adapt_as_published(base: Lexicon, vectors: Any, spec: AdaptSpec) -> Lexicon:
    """Return `base` adapted by `spec.method`. A confident prediction replaces a word's values."""
    aspects = [GENERIC] if spec.method in ("binary", "ternary") else spec.aspects
    if unknown := [aspect for aspect in aspects if aspect and aspect not in vectors]:
        raise InputError(f"The aspect {unknown[0]!r} has no word vector. Set `aspects`.")

    def features(words: list[str]) -> np.ndarray:
        rows = vectors[words]
        if aspects == [GENERIC]:
            return np.asarray(rows)
        left, right = np.repeat(rows, len(aspects), 0), np.tile(vectors[aspects], (len(words), 1))
        if spec.method == "concatenate":
            return np.hstack([left, right])
        return np.asarray((left + right) / (2 if spec.method == "mean" else 1))

    # As in the authors' runs, add and mean have no neutral seeds.
    classes = [value for value in _SEEDS if value or spec.method in ("ternary", "concatenate")]
    seeds = {word: value for value in classes for word in _SEEDS[value].split() if word in vectors}
    if min(list(seeds.values()).count(value) for value in classes) < _CALIBRATION_FOLDS:
        raise InputError("Too few of the paper's seed words have a vector. Add reviews.")
    classifier = CalibratedClassifierCV(SVC(C=spec.penalty), cv=_CALIBRATION_FOLDS, ensemble=False)
    classifier.fit(features(list(seeds)), np.repeat(list(seeds.values()), len(aspects)))

    words = [word for word, aspect in base.entries if not aspect and word in vectors]
    keys = [(word, aspect) for word in words for aspect in aspects]
    probabilities = classifier.predict_proba(features(words)) if words else ()
    return base.changed(
        {
            key: float(classifier.classes_[row.argmax()])
            for key, row in zip(keys, probabilities, strict=True)
            if row.max() >= spec.threshold
        }
    )
