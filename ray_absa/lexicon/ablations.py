"""The ATLX paper's two ways of making a lexicon worse."""

import random
from collections.abc import Collection

import numpy as np

from ray_absa.lexicon.table import Lexicon

_POLARITIES = (-1.0, 0.0, 1.0)


def shrunk(lexicon: Lexicon, corpus_words: Collection[str], size: int, seed: int) -> Lexicon:
    """Return the lexicon with `size` of its corpus words. A larger size only adds words."""
    words = sorted({word for word, _ in lexicon.entries if word in corpus_words})
    random.Random(seed).shuffle(words)
    kept = set(words[:size])
    return Lexicon(lexicon.columns, {k: v for k, v in lexicon.entries.items() if k[0] in kept})


def with_noise(lexicon: Lexicon, share: float, seed: int) -> Lexicon:
    """Return the lexicon with a share of its entries given another polarity, at random."""
    draw = random.Random(seed)
    keys, means, changes = sorted(lexicon.entries), lexicon.means(), {}
    draw.shuffle(keys)
    for key in keys[: round(share * len(keys))]:
        sign = np.sign(means[key])
        changes[key] = draw.choice([value for value in _POLARITIES if value != sign])
    return lexicon.changed(changes)
