"""Fit the one-pass model to examples."""

import copy
import logging
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase

import numpy as np
import torch
from torch import Tensor

from ray_absa.errors import InputError
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.torch_runtime import autocast, present, tensors
from ray_absa.labels import Example
from ray_absa.models.one_pass import Outputs
from ray_absa.text.document import Document
from ray_absa.training import loop
from ray_absa.training.collator import Collator, Step
from ray_absa.training.common import prepare_torch, score_on_dev, token_counts
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.objective import losses
from ray_absa.training.passages import plan_epoch
from ray_absa.training.spec import MODEL_LABELLED, OnePassSpec
from ray_absa.training.start import starting_model

log = logging.getLogger(__name__)

Run = Callable[[torch.nn.Module], Outputs]  # gives a network the step at hand
LossOf = Callable[[Run, torch.nn.Module, Step, Mapping[str, Tensor]], Tensor]


def fit_one_pass(
    spec: OnePassSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    context: loop.WorkerContext,
    start: LiveModel | None = None,
) -> LiveModel:
    """Return the model of `spec`, or a copy of `start`, fitted to the examples."""
    # First, so that a missing device is refused before an encoder is fetched.
    _, precision = prepare_torch(spec, context)
    live, topic_loss = starting_model(spec, corpus, start, precision)

    def loss_of(
        run: Run, network: torch.nn.Module, step: Step, arrays: Mapping[str, Tensor]
    ) -> Tensor:
        outputs = run(network)
        named = losses(outputs, arrays, spec, live.config.local_radius)
        if topic_loss:
            named |= topic_loss(outputs, step, arrays)
        return torch.stack(list(named.values())).sum()

    if not spec.starting_share:
        return train_on(live, spec, corpus, examples, context, loss_of)
    before = copy.deepcopy(live.network)
    train_on(live, spec, corpus, examples, context, loss_of)
    with torch.no_grad():
        for name, parameter in live.network.named_parameters():
            if not name.startswith("domain."):  # its rows may be new
                parameter.lerp_(before.get_parameter(name).to(parameter), spec.starting_share)
    return live


def train_on(
    live: LiveModel,
    spec: OnePassSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    context: loop.WorkerContext,
    loss_of: LossOf,
) -> LiveModel:
    """Train `live` in place with the given loss, and return it at its best epoch."""
    device, precision = prepare_torch(spec, context)
    config = live.config
    assert isinstance(config, OnePassConfig)
    live.network.to(device)
    encode = Encoder(config, live.tokenizer, live.lexicon)
    collate = Collator(config, encode, spec.hide_opinion_words)
    examples = [e for e in examples if e.word_probabilities or Document(e.text).words]
    lengths = token_counts(live.tokenizer, [example.text for example in examples])
    repeats = _repeats(spec, corpus, examples)
    log.info(
        "Training on %d texts, %d tokens an epoch, on %s", repeats.sum(), repeats @ lengths, device
    )

    def step_loss(trained: torch.nn.Module, step: Step) -> Tensor:
        arrays = tensors(step.arrays, device)

        def run(network: torch.nn.Module) -> Outputs:
            with autocast(device, precision):
                outputs = network(arrays["token_ids"], arrays["mask"], arrays["lexicon"])
            return Outputs(**{name: values.float() for name, values in present(outputs).items()})

        return loss_of(run, trained, step, arrays)

    random = np.random.default_rng(spec.seed)
    scores = loop.fit(
        live.network,
        _optimizer(live.network, spec),
        epochs=[
            plan_epoch(examples, lengths, repeats, spec.batch_tokens, config.window_tokens, random)
            for _ in range(spec.epochs)
        ],
        prepare=lambda step: collate([[examples[n] for n in passage] for passage in step]),
        loss_of=step_loss,
        dev_score=lambda: score_on_dev(live, corpus, precision),
        schedule=loop.Schedule(spec.seed, spec.warmup, clip=1.0),
        context=context,
    )
    live.config.provenance |= {"data": corpus.sources, "dev_score_by_epoch": scores}
    return live


def _repeats(spec: OnePassSpec, corpus: Corpus, examples: Sequence[Example]) -> np.ndarray:
    """Return how often each example is shown in an epoch."""
    sources = [source["name"] for source in corpus.sources]
    by_source: dict[str, float] = {}
    for pattern, repeats in spec.repeats.items():
        names = [n for n in (*sources, MODEL_LABELLED) if n == pattern or fnmatchcase(n, pattern)]
        if not names:
            raise InputError(f"repeats: {pattern} is none of the sources: {', '.join(sources)}.")
        by_source = dict.fromkeys(names, repeats) | by_source
    source_of = {e.text: name for name, own in corpus.train_by_source.items() for e in own}
    return np.array([by_source.get(source_of.get(e.text, MODEL_LABELLED), 1) for e in examples])


def _optimizer(network: torch.nn.Module, spec: OnePassSpec) -> torch.optim.Optimizer:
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
