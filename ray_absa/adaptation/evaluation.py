"""Measure a lexicon against a gold one."""

import hashlib
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from ray_absa.errors import InputError
from ray_absa.lexicon.table import Lexicon


def paired_values(lexicon: Lexicon, gold: Lexicon) -> dict[str, tuple[float, float]]:
    """Return the lexicon's value and the gold one for each gold word. A missing word is 0."""
    means = lexicon.means()
    pairs = {
        key[0]: (means.get(key, 0.0), value) for key, value in gold.means().items() if not key[1]
    }
    if not pairs:
        raise InputError("The gold lexicon holds no generic entries.")
    return pairs


def evaluate_lexicon(lexicon: Lexicon, gold: Lexicon) -> dict[str, dict[str, Any]]:
    """Return accuracy and F1 on all gold words, and on each half of them.

    The self-seeded method's constants were chosen on the first half.
    """
    pairs = paired_values(lexicon, gold)
    halves = [[w for w in pairs if hashlib.sha256(w.encode()).digest()[0] % 2 == n] for n in (0, 1)]
    return {
        name: _metrics(*np.sign([pairs[word] for word in words]).T)
        for name, words in zip(("all", "first_half", "second_half"), (pairs, *halves), strict=True)
        if words
    }


def _metrics(said: np.ndarray, gold: np.ndarray) -> dict[str, Any]:
    """Binary figures are on the polar gold words, where a neutral value is wrong."""
    metrics = {
        "words": len(gold),
        "ternary_accuracy": float((said == gold).mean()),
        "ternary_f1": float(f1_score(gold, said, average="macro")),
    }
    if (polar := gold != 0).any():
        said, gold = said[polar], gold[polar]
        metrics["binary_accuracy"] = float((said == gold).mean())
        metrics["binary_f1"] = float(
            f1_score(gold, said, labels=[-1, 1], average="macro", zero_division=0)
        )
    return metrics
