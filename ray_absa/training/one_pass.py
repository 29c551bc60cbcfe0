"""Fit the one-pass model to examples."""

import logging
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoder, Ints, batches_by_length
from ray_absa.inference.torch_runtime import autocast, tensors
from ray_absa.labels import Example
from ray_absa.models.one_pass import Outputs
from ray_absa.text.document import Document
from ray_absa.training import loop
from ray_absa.training.collator import Collator, Lesson
from ray_absa.training.common import (
    nearly_sorted,
    prepare_torch,
    score_on_dev,
    shuffled,
    token_counts,
)
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.objective import losses
from ray_absa.training.spec import OnePassSpec
from ray_absa.training.start import starting_model

log = logging.getLogger(__name__)

Run = Callable[[torch.nn.Module], Outputs]  # gives a network the lesson at hand


def fit_one_pass(
    spec: OnePassSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    share: loop.WorkerContext,
    start: LiveModel | None = None,
) -> LiveModel:
    prepare_torch(spec, share)  # refuses a missing device before an encoder is fetched
    live = starting_model(spec, corpus, start)

    def loss_of(run: Run, network: torch.nn.Module, lesson: Mapping[str, Tensor]) -> Tensor:
        named = losses(run(network), lesson, spec, live.config.local_radius)
        return torch.stack(list(named.values())).sum()

    return train_on(live, spec, corpus, examples, share, loss_of)


def train_on(
    live: LiveModel,
    spec: OnePassSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    share: loop.WorkerContext,
    loss_of: Callable[[Run, torch.nn.Module, Mapping[str, Tensor]], Tensor],
) -> LiveModel:
    device, precision = prepare_torch(spec, share)
    assert isinstance(live.config, OnePassConfig)
    live.network.to(device)
    config = live.config
    lessons = Collator(
        config, Encoder(config, live.tokenizer, live.lexicon), spec.hide_opinion_words
    )
    examples = [e for e in examples if e.word_probabilities or Document(e.text).words]
    lengths = token_counts(live.tokenizer, [example.text for example in examples])
    log.info("Training on %d texts, %d tokens, on %s", len(examples), lengths.sum(), device)

    def step_loss(trained: torch.nn.Module, arrays: Lesson) -> Tensor:
        lesson = tensors(arrays, device)

        def run(network: torch.nn.Module) -> Outputs:
            with autocast(device, precision):
                outputs = network(lesson["token_ids"], lesson["mask"], lesson["lexicon"])
            return Outputs(*(output.float() for output in outputs))

        return loss_of(run, trained, lesson)

    def epoch() -> list[Ints]:
        order = nearly_sorted(lengths, random)
        return shuffled(list(batches_by_length(lengths, spec.batch_tokens, order)), random)

    random = np.random.default_rng(spec.seed)
    scores = loop.fit(
        live.network,
        _optimizer(live.network, spec),
        epochs=[epoch() for _ in range(spec.epochs)],
        prepare=lambda batch: lessons([examples[index] for index in batch]),
        loss_of=step_loss,
        dev_score=lambda: score_on_dev(live, corpus, precision),
        schedule=loop.Schedule(spec.seed, spec.warmup, clip=1.0),
        share=share,
    )
    live.config.provenance |= {"data": corpus.sources, "dev_score_by_epoch": scores}
    return live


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
