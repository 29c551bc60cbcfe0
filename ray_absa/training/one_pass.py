"""Fit the one-pass model to examples."""

import logging
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from ray_absa.inference.encoding import Encoder, Ints, batches_by_length
from ray_absa.inference.torch_runtime import autocast, torch_device
from ray_absa.records import Example
from ray_absa.text.document import Document
from ray_absa.training import loop
from ray_absa.training.corpus import Corpus
from ray_absa.training.evaluation import evaluate, selection_score
from ray_absa.training.objective import Objective
from ray_absa.training.spec import TrainSpec
from ray_absa.training.start import LiveModel, starting_model

log = logging.getLogger(__name__)

_LENGTH_JITTER = 0.12  # lets a batch differ between epochs, at the cost of a little padding


def fit_one_pass(
    spec: TrainSpec, corpus: Corpus, examples: Sequence[Example], checkpoint: Path
) -> LiveModel:
    device = torch_device(spec.device)
    precision = fastest_precision(spec, device)
    if spec.threads:
        torch.set_num_threads(spec.threads)
    live = starting_model(spec, corpus)
    network = live.network.to(device)
    encode = Encoder(live.config, live.tokenizer, live.lexicon)
    objective = Objective(live.config, encode, spec)
    examples = [example for example in examples if Document(example.text).words]
    lengths = np.array([encode([Document(e.text)]).lengths.sum() for e in examples])
    log.info("Training on %d texts, %d tokens, on %s", len(examples), lengths.sum(), device)

    def loss_of(batch: Ints) -> torch.Tensor:
        with autocast(device, precision):
            return objective(network, [examples[index] for index in batch])

    def dev_score() -> float:
        analyzer = live.analyzer(precision)
        by_source = {name: evaluate(analyzer, dev) for name, dev in corpus.dev.items()}
        log.debug("Dev figures: %s", by_source)
        return fmean(map(selection_score, by_source.values()))

    random = np.random.default_rng(spec.seed)
    scores = loop.fit(
        network,
        _optimizer(network, spec),
        epochs=[_shuffled_batches(lengths, spec.batch_tokens, random) for _ in range(spec.epochs)],
        loss_of=loss_of,
        dev_score=dev_score,
        warmup=spec.warmup,
        seed=spec.seed,
        checkpoint=checkpoint,
    )
    live.config.provenance |= {"data": corpus.sources, "dev_score_by_epoch": scores}
    return live


def fastest_precision(spec: TrainSpec, device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    reduced = spec.precision == "bfloat16" or (spec.precision == "auto" and native)
    return torch.bfloat16 if reduced else torch.float32


def _shuffled_batches(lengths: Ints, max_tokens: int, random: np.random.Generator) -> list[Ints]:
    order = np.argsort(lengths * random.uniform(1, 1 + _LENGTH_JITTER, len(lengths)))
    batches = list(batches_by_length(lengths, max_tokens, order))
    return [batches[index] for index in random.permutation(len(batches))]


def _optimizer(network: torch.nn.Module, spec: TrainSpec) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[torch.Tensor]] = {}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            rate = spec.learning_rate if name.startswith("encoder.") else spec.head_learning_rate
            decay = spec.weight_decay if parameter.ndim > 1 else 0.0
            groups.setdefault((rate, decay), []).append(parameter)
    return torch.optim.AdamW(
        [{"params": group, "lr": lr, "weight_decay": wd} for (lr, wd), group in groups.items()],
        betas=(0.9, 0.98),
        fused=True,
    )
