"""Narrow a transformer's feed-forward blocks, which hold two thirds of its arithmetic."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import torch
from torch import Tensor, nn

_DAMPING = 1e-3  # of a unit's mean square; keeps the refit sane when units outnumber tokens


@torch.no_grad()
def narrow(encoder: Any, width: int, calibrate: Callable[[], object]) -> None:
    """Keep `width` units in each block of a BERT-like encoder. `calibrate` runs it on typical text.

    This is Optimal Brain Surgeon (Hassibi and Stork 1993), a unit at a time: drop the one that the
    others can best stand in for, and give them its work.
    """
    layers = encoder.encoder.layer
    moments: dict[nn.Module, Tensor] = {}

    def observe(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = nn.functional.pad(inputs[0].flatten(0, -2), (0, 1), value=1)  # for the bias
        moments[linear] = (seen.T @ seen).double() + moments.get(linear, 0)

    with ExitStack() as hooks:
        for layer in layers:
            hooks.enter_context(layer.output.dense.register_forward_pre_hook(observe))
        calibrate()

    for layer in layers:
        widen, shrink = layer.intermediate.dense, layer.output.dense
        weights = torch.cat([shrink.weight, shrink.bias[:, None]], dim=1).double()
        kept = _drop_units(weights, moments[shrink], layer.output.LayerNorm.weight, width)
        _refill(widen, widen.weight[kept], widen.bias[kept])
        _refill(shrink, weights[:, kept], weights[:, -1])
    encoder.config.intermediate_size = width


def _drop_units(weights: Tensor, moments: Tensor, gains: Tensor, width: int) -> Tensor:
    """Refit `weights` in place, and return the units that are left. The last column is the bias."""
    damping = _DAMPING * moments.diag().mean()
    inverse = torch.linalg.inv(moments + damping * torch.eye(len(moments)).to(moments))
    kept = torch.ones(len(moments) - 1, dtype=torch.bool, device=moments.device)
    for _ in range(len(kept) - width):
        errors = (weights * gains[:, None]).square().sum(0) / inverse.diag()
        unit = errors[:-1].where(kept, torch.inf).argmin()
        shares = inverse[unit] / inverse[unit, unit]
        for matrix in (weights, inverse):
            matrix.addr_(matrix[:, unit].clone(), shares, alpha=-1)
        kept[unit] = False
    return kept.nonzero()[:, 0]


def _refill(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.out_features, linear.in_features = weight.shape
    trained = linear.weight.requires_grad
    linear.weight, linear.bias = (
        nn.Parameter(v.float().contiguous(), trained) for v in (weight, bias)
    )
