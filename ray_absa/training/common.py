"""What every architecture's fit shares: the device, the batches, and the choice of an epoch."""

import logging
from collections.abc import Sequence
from statistics import fmean

import numpy as np
import torch
from tokenizers import Tokenizer

from ray_absa.evaluation.metrics import evaluate, selection_score
from ray_absa.inference.encoding import Ints
from ray_absa.inference.torch_runtime import torch_device
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.spec import TrainSpec

log = logging.getLogger(__name__)

_COUNTED_AT_ONCE = 20_000
_LENGTH_JITTER = 0.12  # lets a batch differ between epochs, at the cost of a little padding


def prepare_torch(spec: TrainSpec, context: WorkerContext) -> tuple[torch.device, torch.dtype]:
    """Return the device, and the fastest precision that the spec allows on it."""
    device = torch_device(context.device or spec.device)
    if threads := context.threads or spec.threads:
        torch.set_num_threads(threads)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    reduced = spec.precision == "bfloat16" or (spec.precision == "auto" and native)
    return device, torch.bfloat16 if reduced else torch.float32


def token_counts(tokenizer: Tokenizer, texts: Sequence[str]) -> Ints:
    """Return the number of tokens in each text, with the markers around it."""
    tokenizer.no_padding()
    parts = (
        texts[first : first + _COUNTED_AT_ONCE] for first in range(0, len(texts), _COUNTED_AT_ONCE)
    )
    return np.array([len(row) for part in parts for row in tokenizer.encode_batch_fast(part)])


def nearly_sorted(lengths: Ints, random: np.random.Generator) -> Ints:
    """Return an order by length that differs a little from epoch to epoch."""
    return np.argsort(lengths * random.uniform(1, 1 + _LENGTH_JITTER, len(lengths)))


def shuffled(batches: list[Ints], random: np.random.Generator) -> list[Ints]:
    """Return the batches in random order."""
    return [batches[index] for index in random.permutation(len(batches))]


def score_on_dev(live: LiveModel, corpus: Corpus, precision: torch.dtype) -> float:
    """Return the mean of the dev sets' selection scores, or 0 if there is none."""
    analyzer = live.analyzer(precision)
    by_source = {name: evaluate(analyzer, dev) for name, dev in corpus.dev.items()}
    log.debug("Dev figures: %s", by_source)
    return fmean([selection_score(metrics) for metrics in by_source.values()] or [0])
