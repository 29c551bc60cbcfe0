"""What the papers' models share. Each reads "[start] sentence [end] aspect [end]".

Shapes: B pairs, L tokens, W width, n lexicon columns.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ray_absa.records import Role

MASKED = -1e4


class PairOutputs(NamedTuple):
    """A model that has no attention, or predicts no tags, gives zeros for it."""

    polarity: Tensor  # B, 3 (logits)
    attention: Tensor  # B, L (weights)
    local_context: Tensor  # B, L: the log-odds that a token is in the aspect's local context


def having(roles: Tensor, first: Role, last: Role | None = None) -> Tensor:
    """Return 1.0 for each token whose role is from `first` to `last`, and else 0.0."""
    return ((roles >= int(first)) & (roles <= int(last or first))).float()


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Return the softmax over the last axis, with no weight where `mask` is 0."""
    return (scores.float() + (1 - mask) * MASKED).softmax(-1)


def pooled(weights: Tensor, states: Tensor) -> Tensor:
    """Return the sum of the states (B, L, W) under the weights (B, L), as B, W."""
    return (weights[..., None] * states).sum(1)


def last_state(states: Tensor, mask: Tensor) -> Tensor:
    """Return each row's state at the last token of `mask`, which covers its first tokens."""
    positions = torch.arange(1, mask.shape[1] + 1, device=mask.device)
    return pooled((positions == mask.sum(1, keepdim=True)).float(), states)


class SelfAttention(nn.Module):
    """LCA-Net's MHSA: tanh([H_1; ...; H_h] W), with no residual and no position signal."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Linear(width, 3 * width)
        self.output = nn.Linear(width, width)
        self.dropout = nn.Dropout(0.1)

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The new states, and what the first token attends to, averaged over the heads."""
        queries, keys, values = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in self.project(states).chunk(3, dim=-1)
        )
        scores = queries @ keys.transpose(2, 3) * keys.shape[-1] ** -0.5
        weights = masked_softmax(scores, mask[:, None, None])
        joined = (self.dropout(weights) @ values).transpose(1, 2).flatten(2)
        return torch.tanh(self.output(joined)), weights[:, :, 0].mean(1)
