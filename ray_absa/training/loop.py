"""The training loop: seeded, resumable, selected on dev, and data-parallel if asked."""

import logging
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from ray_absa.inference.torch_runtime import device_of
from ray_absa.progress import progress_bar
from ray_absa.storage.storage_path import StoragePath

log = logging.getLogger(__name__)

Item = TypeVar("Item")

_CHECKPOINT_SECONDS = 180
_MOST_LOADERS = 8


@dataclass(frozen=True)
class WorkerContext:
    """This process's part in a fit. Several workers must already form a torch process group."""

    checkpoint: StoragePath | None = None
    rank: int = 0
    workers: int = 1
    threads: int | None = None  # this and the device stand in for the spec's
    device: str | None = None


@dataclass(frozen=True)
class Schedule:
    """How the learning rate moves, and when a fit stops."""

    seed: int
    warmup: float | None = None  # then a linear decay; None keeps the rates constant
    clip: float | None = None  # the largest norm of a gradient
    patience: int | None = None  # epochs without a better dev score before stopping


@dataclass
class _State:
    step: int = 0
    dev_scores: list[float] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    def is_stale(self, patience: int | None) -> bool:
        scores = self.dev_scores
        return bool(patience and scores and len(scores) - scores.index(max(scores)) > patience)


def fit(
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    *,
    epochs: Sequence[Sequence[Item]],
    prepare: Callable[[Item], Any] | None = None,
    loss_of: Callable[[nn.Module, Any], Tensor],
    dev_score: Callable[[], float],
    schedule: Schedule,
    context: WorkerContext,
) -> list[float]:
    """Leave `model` with the weights of its best epoch, and return each epoch's dev score.

    `epochs` holds each epoch's batches; a step takes one for each worker. A run that finds its
    checkpoint goes on from there, and ends as an unbroken run would. `loss_of` gets what
    `prepare` makes of a batch, which for a GPU is done ahead in other processes.
    """
    steps = [
        (epoch, batches[(first + context.rank) % len(batches)])
        for epoch, batches in enumerate(epochs, 1)
        for first in range(0, len(batches), context.workers)
    ]
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    state = _restore(context, model, optimizer)
    trained, first_step, saved_at = model, state.step, time.monotonic()

    def seed(step: int) -> int:
        return schedule.seed * 1_000_003 + step * context.workers + context.rank

    def prepared(step: int) -> Any:
        torch.default_generator.manual_seed(seed(step) + 2**31)  # not the dropout's draws
        return prepare(steps[step][1]) if prepare else steps[step][1]

    ahead = device_of(model).type == "cuda" and prepare is not None
    batches = _in_order(prepared, range(first_step, len(steps)), ahead)
    with progress_bar("Training", "steps", total=len(steps), done=state.step) as advance:
        while state.step < len(steps) and not state.is_stale(schedule.patience):
            if context.workers > 1 and trained is model:
                # A batch without some kind of label gives that head no gradient.
                trained = nn.parallel.DistributedDataParallel(model, find_unused_parameters=True)
            epoch, batch = steps[state.step][0], next(batches)
            torch.manual_seed(seed(state.step))
            scale = _rate_scale((state.step + 0.5) / len(steps), schedule.warmup)
            for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
                group["lr"] = peak * scale
            model.train()
            loss_of(trained, batch).backward()
            if schedule.clip:
                nn.utils.clip_grad_norm_(model.parameters(), schedule.clip, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            state.step += 1
            advance(1)

            if state.step == len(steps) or steps[state.step][0] != epoch:
                score = _agreed(dev_score, context, device_of(model))
                log.info("Epoch %d of %d: dev score %.4f", epoch, len(epochs), score)
                if score >= max(state.dev_scores, default=score):
                    state.best_weights = {k: v.cpu().clone() for k, v in model.state_dict().items()}
                state.dev_scores.append(score)
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                _save(context, model, optimizer, state)
                saved_at = time.monotonic()

    if state.step > first_step:
        _save(context, model, optimizer, state)
    model.load_state_dict(state.best_weights)
    return state.dev_scores


def _in_order(make: Callable[[int], Any], steps: range, ahead: bool) -> Iterator[Any]:
    # Only a fork gives the loaders the examples without pickling them.
    loaders = (
        min(torch.get_num_threads() - 1, _MOST_LOADERS) if ahead and sys.platform == "linux" else 0
    )
    loader: DataLoader[Any] = DataLoader(
        steps,  # type: ignore[arg-type]
        batch_size=None,
        collate_fn=make,  # type: ignore[arg-type]
        num_workers=loaders,
        multiprocessing_context="fork" if loaders else None,
    )
    yield from loader


def _rate_scale(done: float, warmup: float | None) -> float:
    if warmup is None:
        return 1
    return done / warmup if done < warmup else (1 - done) / (1 - warmup)


def _agreed(dev_score: Callable[[], float], context: WorkerContext, device: torch.device) -> float:
    """Return the first worker's score, so that all stop at the same epoch."""
    if context.workers == 1:
        return dev_score()
    score = torch.tensor(0 if context.rank else dev_score(), dtype=torch.float64, device=device)
    torch.distributed.broadcast(score, 0)
    return score.item()


def _save(
    context: WorkerContext, model: nn.Module, optimizer: torch.optim.Optimizer, state: _State
) -> None:
    if context.checkpoint and context.rank == 0:
        content = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
        with context.checkpoint.replacing() as file:
            torch.save(content | {"state": vars(state)}, file)


def _restore(context: WorkerContext, model: nn.Module, optimizer: torch.optim.Optimizer) -> _State:
    if not (context.checkpoint and context.checkpoint.exists()):
        return _State()
    with context.checkpoint.filesystem.open_input_file(context.checkpoint.path) as file:
        content: dict[str, Any] = torch.load(file, map_location="cpu", weights_only=True)
    model.load_state_dict(content["model"])
    optimizer.load_state_dict(content["optimizer"])
    log.info("Going on from step %d", content["state"]["step"])
    return _State(**content["state"])
