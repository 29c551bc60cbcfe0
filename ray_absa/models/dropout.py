"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn


class ByteDropout(nn.Dropout):
    """Draws a byte for each value. Torch's own draws took a tenth of a training step on a CPU."""

    def forward(self, values: Tensor) -> Tensor:
        """Return `values` with a share `p` of them, to the nearest 1/256, set to zero."""
        if not self.training or not self.p or values.device.type != "cpu":
            return super().forward(values)
        dropped = min(round(256 * self.p), 255)
        words = torch.empty(-(-values.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
        kept = words.view(torch.uint8)[: values.numel()].view(values.shape) >= dropped
        return values * (kept.to(values.dtype) * (256 / (256 - dropped)))


def set_dropout(encoder: nn.Module, share: float) -> None:
    """Set the dropout of a BERT-like encoder's states.

    Its attention weights get none: there are many, and so many draws are slow.
    """
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Dropout):
            on_attention = name.endswith("attention.self.dropout")
            encoder.set_submodule(name, ByteDropout(0 if on_attention else share))
