"""Make a BERT-like encoder cheaper: fewer feed-forward units, fewer attention heads, and ReLU.

Each function takes `calibrate`, which runs the encoder on typical text.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

import torch
from torch import Tensor, nn

Calibrate = Callable[[], object]

_DAMPING = 1e-3  # of a unit's mean square; keeps the refit sane when units outnumber tokens


@torch.no_grad()
def narrow(encoder: Any, width: int, calibrate: Calibrate) -> None:
    """Keep `width` units in each feed-forward block."""
    layers = encoder.encoder.layer
    moments = _input_moments([layer.output.dense for layer in layers], calibrate)
    for layer, seen in zip(layers, moments, strict=True):
        kept = _drop_inputs(layer.output, seen, width, size=1)
        _keep_outputs(layer.intermediate.dense, kept)
    encoder.config.intermediate_size = width


@torch.no_grad()
def prune_heads(encoder: Any, count: int, calibrate: Calibrate) -> None:
    """Keep `count` heads in each attention block."""
    blocks = [layer.attention for layer in encoder.encoder.layer]
    moments = _input_moments([block.output.dense for block in blocks], calibrate)
    for block, seen in zip(blocks, moments, strict=True):
        own = block.self
        kept = _drop_inputs(block.output, seen, count, own.attention_head_size)
        for linear in (own.query, own.key, own.value):
            _keep_outputs(linear, kept)


@torch.no_grad()
def keep_first_heads(encoder: Any, count: int) -> None:
    """Give an untrained encoder the shape of a pruned one. Hugging Face's configs cannot say it."""
    for layer in encoder.encoder.layer:
        own, output = layer.attention.self, layer.attention.output.dense
        kept = slice(count * own.attention_head_size)
        _refill(output, output.weight[:, kept], output.bias)
        for linear in (own.query, own.key, own.value):
            _keep_outputs(linear, kept)


@torch.no_grad()
def use_relu(encoder: Any, calibrate: Calibrate) -> None:
    """Put ReLU in each feed-forward block, and refit its second layer by least squares."""
    layers = encoder.encoder.layer

    def both(linear: nn.Module, inputs: Tensor) -> Tensor:
        block = next(each.intermediate for each in layers if each.intermediate.dense is linear)
        middle = nn.functional.linear(inputs, block.dense.weight, block.dense.bias)
        return torch.cat([block.intermediate_act_fn(middle), middle.relu()], dim=-1)

    moments = _input_moments([layer.intermediate.dense for layer in layers], calibrate, both)
    for layer, seen in zip(layers, moments, strict=True):
        output = layer.output.dense
        width, weights = output.in_features, output.weight.double()
        # The change to the weights is what is damped, so a unit that never fired keeps its own.
        gap = seen[width:, :width] - seen[width:, width:-1]
        change = (_damped_inverse(seen[width:, width:]) @ gap @ weights.T).T
        _refill(output, weights + change[:, :-1], output.bias + change[:, -1])
        layer.intermediate.intermediate_act_fn = nn.ReLU()
    encoder.config.hidden_act = "relu"


def _input_moments(
    linears: Sequence[nn.Module],
    calibrate: Calibrate,
    features: Callable[[nn.Module, Tensor], Tensor] = lambda _, inputs: inputs,
) -> list[Tensor]:
    """Return the second moments of each layer's inputs, with a last input of 1 for the bias."""
    moments: dict[nn.Module, Tensor] = {}

    def observe(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = nn.functional.pad(features(linear, inputs[0].flatten(0, -2)), (0, 1), value=1)
        moments[linear] = (seen.T @ seen).double() + moments.get(linear, 0)

    with ExitStack() as hooks:
        for linear in linears:
            hooks.enter_context(linear.register_forward_pre_hook(observe))
        calibrate()
    return [moments[linear] for linear in linears]


def _damped_inverse(moments: Tensor) -> Tensor:
    damping = _DAMPING * moments.diag().mean()
    inverse: Tensor = torch.linalg.inv(moments + damping * torch.eye(len(moments)).to(moments))
    return inverse


def _drop_inputs(output: Any, moments: Tensor, count: int, size: int) -> Tensor:
    """Keep `count` groups of `size` inputs of a block's last layer, and return those inputs.

    This is Optimal Brain Surgeon (Hassibi and Stork 1993), a group at a time: drop the one that the
    others can best stand in for, and give them its work.
    """
    weights = torch.cat([output.dense.weight, output.dense.bias[:, None]], dim=1).double()
    gains, inverse = output.LayerNorm.weight[:, None], _damped_inverse(moments)
    groups = torch.arange(len(moments) - 1, device=moments.device).view(-1, size)
    while len(groups) > count:
        blocks = torch.linalg.inv(inverse[groups[:, :, None], groups[:, None]])
        own = (weights * gains).T[groups]  # group, input, output
        cheapest = int((blocks @ own * own).sum((1, 2)).argmin())
        shares = blocks[cheapest] @ inverse[groups[cheapest]]
        for matrix in (weights, inverse):
            matrix.addmm_(matrix[:, groups[cheapest]], shares, alpha=-1)
        groups = torch.cat([groups[:cheapest], groups[cheapest + 1 :]])
    _refill(output.dense, weights[:, groups.flatten()], weights[:, -1])
    return groups.flatten()


def _keep_outputs(linear: nn.Linear, kept: Tensor | slice) -> None:
    _refill(linear, linear.weight[kept], linear.bias[kept])


def _refill(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.out_features, linear.in_features = weight.shape
    trained = linear.weight.requires_grad
    linear.weight, linear.bias = (
        nn.Parameter(v.float().clone(memory_format=torch.contiguous_format), trained)
        for v in (weight, bias)
    )
