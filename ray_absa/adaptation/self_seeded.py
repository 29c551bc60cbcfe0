"""Adapt hints by word vectors, with the lexicon as its own seed list. No sign is reversed.

Words on which its sources agree strongly are polar, and common words outside it are neutral.
A listed word that the reviews use like the neutral ones is set to 0. An unlisted word that they
use like the polar ones is added. The constants were chosen on half of the gold lexicon.
"""

from typing import Any

import numpy as np
from sklearn.svm import SVC

from ray_absa.errors import InputError
from ray_absa.lexicon.table import GENERIC, NEGATORS, Lexicon

# How many of the commonest words each step takes. A rarer word's vector says too little.
_NEUTRAL_SEEDS = 3000
_ADDED = 6000
_POLAR_SEEDS = 10_000
_JUDGED = 20_000
_STRONG = 0.35  # in every source
_FEWEST_SEEDS = 5
_ENOUGH_SEEDS = 100
_KEEP_FROM = 0.2  # a word's margin plus its strength in the lexicon
_ADD_FROM = 0.6
_ADDED_VALUE = 0.5


def margins(base: Lexicon, vectors: Any) -> dict[str, dict[int, float]]:
    """Return each common word's SVM margins for being positive (1) and negative (-1)."""
    values = {word: np.array(v) for (word, aspect), v in base.entries.items() if not aspect}
    words = vectors.index_to_key[:_JUDGED]
    strong = {
        word: sign
        for word in words[:_POLAR_SEEDS]
        for sign in (1, -1)
        if word in values and (values[word] * sign).min() >= _STRONG
    }
    # Where only one source has a word, merging copies its value to the other columns.
    agreed = {word: sign for word, sign in strong.items() if np.ptp(values[word]) > 0}
    seeds = dict.fromkeys((word for word in words[:_NEUTRAL_SEEDS] if word not in values), 0)
    seeds |= agreed if len(agreed) >= _ENOUGH_SEEDS else strong
    labels = np.array(list(seeds.values()))
    if min((labels == sign).sum() for sign in (-1, 0, 1)) < _FEWEST_SEEDS:
        raise InputError("The reviews use too few of the lexicon's positive or negative words.")

    rows = vectors.get_normed_vectors()[: len(words)]
    seed_rows = rows[[vectors.key_to_index[word] for word in seeds]]
    polar, positive, negative = (
        SVC(class_weight="balanced").fit(seed_rows, wanted).decision_function(rows)
        for wanted in (labels != 0, labels > 0, labels < 0)
    )
    return {
        word: {1: float(polar[n] + positive[n]) / 2, -1: float(polar[n] + negative[n]) / 2}
        for n, word in enumerate(words)
    }


def adapt_self_seeded(base: Lexicon, vectors: Any) -> Lexicon:
    """Return `base` with words added or made neutral, by how `vectors` show them to be used."""
    means, changes = base.means(), {}
    for rank, (word, margin) in enumerate(margins(base, vectors).items()):
        if (word, GENERIC) in base.enforced:
            continue
        value = means.get((word, GENERIC))
        if value is None:
            sign = max(margin, key=margin.__getitem__)
            if margin[sign] >= _ADD_FROM and margin[-sign] < 0 and rank < _ADDED:
                changes[word, GENERIC] = sign * _ADDED_VALUE
        elif value and word not in NEGATORS and margin[np.sign(value)] + abs(value) < _KEEP_FROM:
            changes[word, GENERIC] = 0.0
    return base.changed(changes)
