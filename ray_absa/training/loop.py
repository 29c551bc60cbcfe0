"""The training loop: seeded, resumable, and selected on dev."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from ray_absa.progress import progress_bar

log = logging.getLogger(__name__)

Item = TypeVar("Item")

_CHECKPOINT_SECONDS = 180


@dataclass
class _State:
    step: int = 0
    dev_scores: list[float] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)


def fit(
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    *,
    epochs: Sequence[Sequence[Item]],
    loss_of: Callable[[Item], Tensor],
    dev_score: Callable[[], float],
    warmup: float,
    seed: int,
    checkpoint: Path,
) -> list[float]:
    """Leave `model` with the weights of its best epoch, and return each epoch's dev score.

    `epochs` holds each epoch's batches. A run that finds `checkpoint` goes on from there, and
    ends as an unbroken run would.
    """
    steps = [(n, batch) for n, batches in enumerate(epochs, 1) for batch in batches]
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    state = _restore(checkpoint, model, optimizer) if checkpoint.exists() else _State()
    saved_at = time.monotonic()

    with progress_bar("Training", "steps", total=len(steps), done=state.step) as advance:
        while state.step < len(steps):
            epoch, batch = steps[state.step]
            torch.manual_seed(seed * 1_000_003 + state.step)
            done = (state.step + 0.5) / len(steps)
            scale = done / warmup if done < warmup else (1 - done) / (1 - warmup)
            for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
                group["lr"] = peak * scale
            model.train()
            loss_of(batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            state.step += 1
            advance(1)

            if state.step == len(steps) or steps[state.step][0] != epoch:
                score = dev_score()
                log.info("Epoch %d of %d: dev score %.4f", epoch, len(epochs), score)
                if score >= max(state.dev_scores, default=score):
                    state.best_weights = {k: v.cpu().clone() for k, v in model.state_dict().items()}
                state.dev_scores.append(score)
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                _save(checkpoint, model, optimizer, state)
                saved_at = time.monotonic()

    _save(checkpoint, model, optimizer, state)
    model.load_state_dict(state.best_weights)
    return state.dev_scores


def _save(path: Path, model: nn.Module, optimizer: torch.optim.Optimizer, state: _State) -> None:
    partial = path.with_suffix(".partial")
    content = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
    torch.save(content | {"state": asdict(state)}, partial)
    partial.replace(path)


def _restore(path: Path, model: nn.Module, optimizer: torch.optim.Optimizer) -> _State:
    content: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    model.load_state_dict(content["model"])
    optimizer.load_state_dict(content["optimizer"])
    log.info("Resuming at step %d", content["state"]["step"])
    return _State(**content["state"])
