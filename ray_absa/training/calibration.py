"""Choose a model's temperatures and thresholds on dev."""

import logging
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from statistics import fmean

import numpy as np
import torch

from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.finding import finding_metrics
from ray_absa.evaluation.metrics import by_categories, judge_given
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Floats
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.inference.runtime import Inputs, Runtime
from ray_absa.inference.torch_runtime import TorchRuntime
from ray_absa.labels import Example
from ray_absa.records import POLARITIES, Opinion
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel

log = logging.getLogger(__name__)

Answered = Sequence[tuple[Opinion, str]]  # each with its gold polarity

_FEWEST_LABELS = 100
_FEWEST_TEXTS = 1000  # to choose thresholds on; with fewer, chance would choose them
_MOST_CHARACTERS = 200_000  # of each source
# For each threshold: the size of a step, and the measures that it moves.
_SPAN_THRESHOLDS = {
    "term_threshold": (0.05, ("span_f1", "polar_term_f1", "triplet_f1")),
    "phrase_threshold": (0.05, ("triplet_f1",)),
    "link_threshold": (0.5, ("triplet_f1",)),
}
_CATEGORY_THRESHOLD = {"category_threshold": (0.01, ("category_detection_f1",))}
_MOST_STEPS = 5
_NEUTRAL_BIASES = (0.0, -0.2, -0.4, -0.6)  # the first wins a tie; more would cost calibration


def calibrate(
    live: LiveModel, corpus: Corpus, precision: torch.dtype, unseen_categories: Sequence[str] = ()
) -> None:
    """Make the probabilities of `live` the chances of being right, and choose its thresholds.

    One temperature goes into the polarity layer. Categories beside terms get their own.
    """
    config = live.config
    if isinstance(config, OnePassConfig):
        config.category_temperature, config.asked_neutral_bias = 1, 0
        marked = [_sample([e for e in own if e.all_terms_marked]) for own in corpus.dev.values()]
        if sum(map(len, marked)) >= _FEWEST_TEXTS:
            _choose_thresholds(live, _SPAN_THRESHOLDS, marked, precision)
        if unseen := [_sample(read_labelled(name, "dev").examples) for name in unseen_categories]:
            _choose_thresholds(live, _CATEGORY_THRESHOLD, unseen, precision)
    analyzer = live.analyzer(precision)
    by_source = [
        [(v.opinion, v.gold) for v in judge_given(analyzer, examples) if v.opinion]
        for examples in corpus.dev.values()
    ]
    answered = list(chain.from_iterable(by_source))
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
        if config.has_topics:
            asked = [[pair for pair in own if pair[0].kind == "category"] for own in by_source]
            config.asked_neutral_bias = best_neutral_bias(asked, categories)


def best_temperature(answered: Answered) -> float | None:
    """Return the temperature for opinions and their gold polarities, or None if they are few."""
    if len(answered) < _FEWEST_LABELS:
        return None
    logits, gold = _logits_and_gold(answered)
    best: float = min(
        np.geomspace(0.5, 4, 43).tolist(),
        key=lambda value: torch.nn.functional.cross_entropy(logits / value, gold).item(),
    )
    return best


def best_neutral_bias(by_source: Sequence[Answered], temperature: float) -> float:
    """Return the shift of the neutral logit that gives the best mean accuracy over the sources.

    A category's verdict is pooled from words, and most words are neutral.
    """
    sources = [_logits_and_gold(own) for own in by_source if len(own) >= _FEWEST_LABELS]
    neutral = torch.tensor([name == "neutral" for name in POLARITIES])

    def accuracy(bias: float) -> float:
        right = (
            (logits / temperature + bias * neutral).argmax(1) == gold for logits, gold in sources
        )
        return sum(each.float().mean().item() for each in right)

    return max(_NEUTRAL_BIASES, key=accuracy)


def _logits_and_gold(answered: Answered) -> tuple[torch.Tensor, torch.Tensor]:
    logits = torch.tensor([list(o.probabilities.values()) for o, _ in answered]).add(1e-6).log()
    return logits, torch.tensor([POLARITIES.index(label) for _, label in answered])


def _choose_thresholds(
    live: LiveModel,
    thresholds: Mapping[str, tuple[float, Sequence[str]]],
    dev: list[list[Example]],
    precision: torch.dtype,
) -> None:
    """Move each threshold in turn, a step at a time, for as long as its measures rise."""
    runtime = _CachedRuntime(TorchRuntime(live.network, precision))
    analyzer = OnePassAnalyzer(live.config, live.tokenizer, live.lexicon, runtime)
    groups = [by_categories(analyzer, examples) for examples in dev]

    def score(measures: Sequence[str]) -> float:
        figures = map(finding_metrics, groups)
        return fmean([each[m] for each in figures for m in measures if m in each] or [0])

    for name, (size, measures) in thresholds.items():
        best, best_score = getattr(live.config, name), score(measures)
        for step in (-size, size):
            for _ in range(_MOST_STEPS):
                setattr(live.config, name, round(best + step, 3))
                if (tried := score(measures)) <= best_score:
                    break
                best, best_score = getattr(live.config, name), tried
        setattr(live.config, name, best)
        log.info("Chose %s %g on dev", name, best)


def _sample(examples: Sequence[Example]) -> list[Example]:
    """Return as many of the examples as fit in the characters allowed for one source."""
    ends = accumulate(len(example.text) for example in examples)
    return [e for e, end in zip(examples, ends, strict=True) if end <= _MOST_CHARACTERS]


class _CachedRuntime:
    """Runs each batch once, since thresholds do not change what the network says."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.device, self.batch_tokens, self.threads = runtime.device, runtime.batch_tokens, 1
        self._outputs: dict[tuple[tuple[int, ...], bytes], list[Floats]] = {}

    def __call__(self, inputs: Inputs, outputs: Sequence[str]) -> list[Floats]:
        key = inputs["token_ids"].shape, inputs["token_ids"].tobytes()
        if key not in self._outputs:
            self._outputs[key] = self._runtime(inputs, outputs)
        return self._outputs[key]
