"""The network in torch: for GPUs, and for a model that is being trained."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ray_absa.errors import InputError
from ray_absa.inference.encoding import Floats
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.networks import load_model
from ray_absa.inference.runtime import Inputs

# Not cuDNN's, which compiles for each new batch shape and so took 15 times as long on reviews.
_ATTENTION = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class TorchRuntime:
    """Runs a torch network on the device that it is on."""

    threads = 1  # torch spreads each batch over the cores itself

    def __init__(self, model: torch.nn.Module, precision: torch.dtype = torch.float32) -> None:
        self.model = model
        self._device = device_of(model)
        self._precision = precision
        self.device = str(self._device)
        self.batch_tokens = 16_384 if self._device.type == "cuda" else 1024

    @classmethod
    def from_folder(cls, folder: ModelFolder, device: str) -> "TorchRuntime":
        """Load a stored model. On a GPU it computes in half precision."""
        model = load_model(folder).to(torch_device(device))
        return cls(model, torch.float32 if device == "cpu" else torch.float16)

    def __call__(self, inputs: Inputs, outputs: Sequence[str]) -> list[Floats]:
        """Return the network's outputs with these names."""
        self.model.eval()
        with torch.inference_mode(), autocast(self._device, self._precision):
            results = self.model(**tensors(inputs, self._device))
            return [getattr(results, name).float().cpu().numpy() for name in outputs]


def torch_device(name: str) -> torch.device:
    """Return the device of this name or of "auto", and refuse one that is not here."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    gpus = ["cuda", *(f"cuda:{n}" for n in range(torch.cuda.device_count()))]
    available = ["cpu", *(gpus if torch.cuda.is_available() else [])]
    if name not in available:
        raise InputError(
            f"The device {name!r} is not available. Torch has: {', '.join(available)}."
        )
    return torch.device(name)


@contextmanager
def autocast(device: torch.device, precision: torch.dtype) -> Iterator[None]:
    """Compute in `precision` within the block."""
    reduced = precision != torch.float32
    with (
        torch.autocast(device.type, precision if reduced else None, enabled=reduced),
        sdpa_kernel(_ATTENTION) if device.type == "cuda" else nullcontext(),
    ):
        yield


def tensors(inputs: Inputs, device: torch.device) -> dict[str, torch.Tensor]:
    """Return the arrays as tensors on a device."""
    return {k: torch.from_numpy(v).to(device, non_blocking=True) for k, v in inputs.items()}


def present(outputs: Any) -> dict[str, torch.Tensor]:
    """Return, by name, the outputs that a network has."""
    return {name: values for name, values in outputs._asdict().items() if values is not None}


def device_of(model: torch.nn.Module) -> torch.device:
    """Return the device of a model's parameters."""
    return next(model.parameters()).device
