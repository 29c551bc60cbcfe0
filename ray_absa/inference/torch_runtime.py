"""The network in torch: for GPUs, and for a model that is being trained."""

import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModel

from ray_absa.errors import InputError
from ray_absa.inference.encoding import Batch, Floats
from ray_absa.inference.folder import WEIGHTS, ModelConfig, ModelFolder
from ray_absa.inference.runtime import INPUTS, OUTPUTS
from ray_absa.models.one_pass import OnePassModel
from ray_absa.models.quantised import dequantise


class TorchRuntime:
    threads = 1  # torch spreads each batch over the cores itself

    def __init__(self, model: OnePassModel, precision: torch.dtype = torch.float32) -> None:
        self.model = model
        self._device = next(model.parameters()).device
        self._precision = precision
        self.device = str(self._device)
        self.batch_tokens = 16_384 if self._device.type == "cuda" else 1024

    @classmethod
    def from_folder(cls, folder: ModelFolder, device: str) -> "TorchRuntime":
        model = load_model(folder).to(torch_device(device))
        return cls(model, torch.float32 if device == "cpu" else torch.float16)

    def __call__(self, batch: Batch) -> list[Floats]:
        self.model.eval()
        with torch.inference_mode(), autocast(self._device, self._precision):
            outputs = self.model(*tensors(batch, self._device))
            return [getattr(outputs, name).float().cpu().numpy() for name in OUTPUTS]


def torch_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    gpus = ["cuda", *(f"cuda:{n}" for n in range(torch.cuda.device_count()))]
    available = ["cpu", *(gpus if torch.cuda.is_available() else [])]
    if name not in available:
        raise InputError(
            f"The device {name!r} is not available. Torch has: {', '.join(available)}."
        )
    return torch.device(name)


def autocast(device: torch.device, precision: torch.dtype) -> torch.autocast:
    reduced = precision != torch.float32
    return torch.autocast(device.type, precision if reduced else None, enabled=reduced)


def tensors(batch: Batch, device: torch.device) -> list[torch.Tensor]:
    return [torch.from_numpy(getattr(batch, name)).to(device) for name in INPUTS]


def build_model(config: ModelConfig, encoder: torch.nn.Module | None = None) -> OnePassModel:
    """Untrained heads, on the given encoder or on an untrained one."""
    if encoder is None:
        encoder_config = AutoConfig.for_model(**config.encoder)
        encoder = AutoModel.from_config(encoder_config, dtype=torch.float32)
    if hasattr(encoder, "pooler"):
        setattr(encoder, "pooler", None)  # noqa: B010 - never read, so not worth storing
    return OnePassModel(
        encoder,
        encoder_width=config.encoder["hidden_size"],
        head_width=config.head_width,
        n_categories=len(config.categories),
        n_domains=len(config.domains),
        local_radius=config.local_radius,
    )


def load_model(folder: ModelFolder) -> OnePassModel:
    """The folder's model in float32, whether or not it is stored in int8."""
    model = build_model(folder.config)
    model.load_state_dict(dequantise(load_file(folder.path / WEIGHTS)))
    return model.eval()
