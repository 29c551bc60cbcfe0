"""Static int8: layers with fixed activation scales, so that no text affects its neighbours."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

# Seven bits: without VNNI, x86 sums pairs of products in 16 bits, which eight would overflow.
_LINEAR_LEVELS = 63
_EMBEDDING_LEVELS = 127
_LARGEST_BIAS = 2**30  # in levels, so that the sum stays within int32
_SMALLEST_LINEAR = 4096  # weights; a smaller layer saves nothing


class Int8Linear(nn.Module):
    """Exists to be exported. Torch computes with the weights that `dequantise` gives back."""

    def __init__(self, linear: nn.Linear, lowest: Tensor, highest: Tensor) -> None:
        """`lowest` and `highest` are the inputs seen in each channel during calibration."""
        super().__init__()
        # A few channels dwarf the rest. As in SmoothQuant, move half of that into the weights.
        reach = torch.maximum(highest, -lowest)
        smoothing = reach.clamp_min(reach.median().clamp_min(1e-6)).rsqrt()
        low, high = (
            (lowest * smoothing).min().clamp_max(0),
            (highest * smoothing).max().clamp_min(0),
        )
        input_scale = ((high - low) / 255).clamp_min(1e-8)
        weight, weight_scale = _rounded(linear.weight.detach() / smoothing, _LINEAR_LEVELS)

        self.smoothing = nn.Buffer(smoothing)
        self.input_scale = nn.Buffer(input_scale)
        self.input_zero = nn.Buffer((-low / input_scale).round().to(torch.uint8))
        self.weight = nn.Buffer(weight.T.contiguous())
        self.weight_scale = nn.Buffer(weight_scale)
        self.weight_zero = nn.Buffer(torch.zeros((), dtype=torch.int8))
        self.bias = linear.bias

    def levels(self, inputs: Tensor) -> Tensor:
        """Return the inputs in uint8, unless the layer before has given them so."""
        if inputs.dtype == torch.uint8:
            return inputs
        return torch.onnx.ops.symbolic(
            "QuantizeLinear",
            (inputs * self.smoothing, self.input_scale, self.input_zero),
            dtype=torch.uint8,
            shape=inputs.shape,
        )

    def forward(self, inputs: Tensor) -> Tensor:
        """Return the layer's output in float32."""
        scales = (self.input_scale, self.weight_scale, self.input_zero, self.weight_zero)
        return torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (self.levels(inputs), self.weight, *scales, self.bias),
            dtype=torch.float32,
            shape=(*inputs.shape[:-1], self.weight.shape[1]),
            version=1,
        )


class Int8Relu(nn.Module):
    """The first layer of a feed-forward block with its ReLU, in one product that gives uint8.

    The second layer has seen no negative input, so its lowest level is zero, and rounding to its
    levels is the ReLU.
    """

    def __init__(self, first: Int8Linear, second: Int8Linear) -> None:
        super().__init__()
        self.dense = first
        bias = (first.bias.detach() / (first.input_scale * first.weight_scale)).round()
        derived = partial(nn.Buffer, persistent=False)
        self.bias = derived(bias.clamp(-_LARGEST_BIAS, _LARGEST_BIAS).to(torch.int32))
        self.smoothed_scale = derived(first.weight_scale * second.smoothing)
        self.weight_zeros = derived(torch.zeros_like(first.weight[0]))
        self.output_scale = derived(second.input_scale.clone())
        self.output_zero = derived(second.input_zero.clone())

    def forward(self, inputs: Tensor) -> Tensor:
        """Return the second layer's input levels."""
        first = self.dense
        rows = first.levels(inputs).flatten(0, -2)
        left = (rows, first.input_scale, first.input_zero)
        right = (first.weight, self.smoothed_scale, self.weight_zeros)
        levels = torch.onnx.ops.symbolic(
            "com.microsoft::QGemm",
            (*left, *right, self.bias, self.output_scale, self.output_zero),
            dtype=torch.uint8,
            shape=(rows.shape[0], first.weight.shape[1]),
            version=1,
        )
        return levels.view(*inputs.shape[:-1], -1)


class Int8Embedding(nn.Module):
    """Word embeddings in int8, with a scale for each word."""

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        weight, weight_scale = _rounded(embedding.weight.detach(), _EMBEDDING_LEVELS)
        self.weight = nn.Buffer(weight)
        self.weight_scale = nn.Buffer(weight_scale[:, None])

    def forward(self, ids: Tensor) -> Tensor:
        """Return the layer's output in float32."""
        look_up = nn.functional.embedding
        return look_up(ids, self.weight).float() * look_up(ids, self.weight_scale)


def quantise(model: nn.Module, calibrate: Callable[[], object]) -> None:
    """Swap the large layers for int8 ones. `calibrate` runs the model on typical input."""
    ranges: dict[nn.Module, tuple[Tensor, Tensor]] = {}

    def observe(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = torch.cat([inputs[0].flatten(0, -2), *(row[None] for row in ranges.get(layer, ()))])
        ranges[layer] = (seen.amin(0), seen.amax(0))

    for layer in model.modules():
        if isinstance(layer, nn.Linear) and layer.weight.numel() >= _SMALLEST_LINEAR:
            layer.register_forward_pre_hook(observe)
    calibrate()
    for name, layer in list(model.named_modules()):
        if isinstance(layer, nn.Linear) and layer in ranges:
            model.set_submodule(name, Int8Linear(layer, *ranges[layer]))
        elif isinstance(layer, nn.Embedding) and name.endswith("word_embeddings"):
            model.set_submodule(name, Int8Embedding(layer))
    for layer in list(model.modules()):
        if isinstance(getattr(layer, "intermediate", None), nn.Module):
            _fuse_relu(layer)


def _fuse_relu(layer: Any) -> None:
    first, second = layer.intermediate.dense, layer.output.dense
    has_relu = isinstance(layer.intermediate.intermediate_act_fn, nn.ReLU)
    if has_relu and isinstance(first, Int8Linear):
        layer.intermediate = Int8Relu(first, second)


def dequantise(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """Return a state dict for the unquantised model."""
    state = dict(state)
    for layer in [key.removesuffix("weight_scale") for key in state if "weight_scale" in key]:
        weight = state[f"{layer}weight"].float() * state.pop(f"{layer}weight_scale")
        if f"{layer}smoothing" in state:
            weight = weight.T * state.pop(f"{layer}smoothing")
            for name in ("input_scale", "input_zero", "weight_zero"):
                del state[layer + name]
        state[f"{layer}weight"] = weight
    return state


def _rounded(rows: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scale = (rows.abs().amax(1) / levels).clamp_min(1e-12)
    return (rows / scale[:, None]).round().to(torch.int8), scale
