"""Temperature scaling on dev, so that a probability is the chance of being right."""

from collections.abc import Sequence

import numpy as np
import torch

from ray_absa.evaluation.metrics import judge_given
from ray_absa.inference.config import OnePassConfig
from ray_absa.records import POLARITIES, Opinion
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel

_FEWEST_LABELS = 100


def calibrate(live: LiveModel, corpus: Corpus, precision: torch.dtype) -> None:
    """One temperature goes into the polarity layer. Categories beside terms get their own."""
    config = live.config
    if isinstance(config, OnePassConfig):
        config.category_temperature = 1
    dev = [example for examples in corpus.dev.values() for example in examples]
    answered = [
        (v.opinion, v.gold) for v in judge_given(live.analyzer(precision), dev) if v.opinion
    ]
    terms, categories = (
        best_temperature([pair for pair in answered if pair[0].kind == kind])
        for kind in ("term", "category")
    )
    if not (temperature := terms or best_temperature(answered)):
        return
    with torch.no_grad():
        for parameter in live.network.get_submodule("polarity").parameters():
            parameter.div_(temperature)
    config.provenance["temperature"] = round(temperature, 3)
    if isinstance(config, OnePassConfig) and categories:
        config.category_temperature = round(categories / temperature, 3)


def best_temperature(answered: Sequence[tuple[Opinion, str]]) -> float | None:
    """For opinions and their gold polarities. None if they are too few to tell."""
    if len(answered) < _FEWEST_LABELS:
        return None
    logits = torch.tensor([list(o.probabilities.values()) for o, _ in answered]).add(1e-6).log()
    gold = torch.tensor([POLARITIES.index(label) for _, label in answered])
    best: float = min(
        np.geomspace(0.5, 4, 43).tolist(),
        key=lambda value: torch.nn.functional.cross_entropy(logits / value, gold).item(),
    )
    return best
