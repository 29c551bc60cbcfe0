"""The one-pass model: encode a sentence once, and read every aspect from those states.

Shapes: B sentences, L tokens, C categories, D domains, W head width, 3 polarities or tags.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

_MASKED = -1e4
_MAX_DISTANCE = 24


class Outputs(NamedTuple):
    """Logits. The first five are what scoring needs; the rest feed the regularisers."""

    tags: Tensor  # B, L, 3: outside a term, its first word, a later word
    term_polarity: Tensor  # B, L, 3: were this token part of an aspect
    category_polarity: Tensor  # B, C, 3
    presence: Tensor  # B, D, C: given the domain, is the category mentioned
    domain: Tensor  # B, D
    attention: Tensor  # B, L + C, L (weights)
    local_context: Tensor  # B, L, L: is the column in the row's local context


def local_context_tags(length: int, radius: int, device: torch.device) -> Tensor:
    """LCA's tags with each token in turn as the target: L, L."""
    return _distances(length, device).abs() <= radius


def _distances(length: int, device: torch.device) -> Tensor:
    positions = torch.arange(length, device=device)
    return positions[None, :] - positions[:, None]


class OnePassModel(nn.Module):
    """Every token and every category asks the polarity head its own question.

    A span's polarity is the mean over its words, so the graph need not know the aspects, and
    a sentence costs the same however many it has.
    """

    def __init__(
        self,
        encoder: nn.Module,
        *,
        encoder_width: int,
        head_width: int,
        n_categories: int,
        n_domains: int,
        local_radius: int,
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.local_radius = local_radius
        self.dropout = nn.Dropout(0.1)
        self.project = nn.Linear(encoder_width, 4 * head_width)
        self.tagger = nn.Linear(encoder_width, 3)
        self.domain = nn.Linear(encoder_width, n_domains)

        # A model without categories keeps one unused slot, so that no tensor is empty.
        slots = max(n_categories, 1)
        self.category_query = nn.Parameter(torch.randn(slots, head_width) * 0.5)
        self.category_state = nn.Parameter(torch.zeros(slots, head_width))
        self.presence = nn.Parameter(torch.randn(n_domains, slots, head_width) * 0.02)
        self.presence_bias = nn.Parameter(torch.full((n_domains, slots), -2.0))

        distances = torch.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1)
        self.distance_bias = nn.Parameter(-0.1 * distances.abs())
        self.context_embedding = nn.Parameter(torch.ones(2, head_width))  # LCA: far, local
        self.lexicon_salience = nn.Parameter(torch.ones(()))
        self.lexicon_gate = nn.Linear(head_width, 1)
        self.lexicon_channel = nn.Linear(2, head_width, bias=False)  # ATLX's W_o W_l
        self.mix = nn.Linear(head_width, head_width)
        self.polarity = nn.Linear(head_width, 3)

    def forward(self, token_ids: Tensor, mask: Tensor, lexicon: Tensor) -> Outputs:
        """`mask` is 1.0 on real tokens. `lexicon` is B, L, 1 + C: generic, then per category."""
        length = token_ids.shape[1]
        padding = ((1 - mask) * _MASKED)[:, None, :]
        states = self.encoder(input_ids=token_ids, attention_mask=padding[:, None])[0]
        states = self.dropout(states)
        queries, keys, values, own = self.project(states).chunk(4, dim=-1)
        keys = keys.transpose(1, 2) * keys.shape[-1] ** -0.5
        # Context can turn a lexicon value round, as negation does.
        gate = torch.tanh(self.lexicon_gate(values)).transpose(1, 2)

        def attend(scores: Tensor, polarities: Tensor) -> tuple[Tensor, Tensor]:
            weights = (scores + self.lexicon_salience * polarities.abs() + padding).softmax(-1)
            weighted = weights * polarities
            lexical = torch.stack([weighted.sum(-1), (weighted * gate).sum(-1)], dim=-1)
            return weights, self.lexicon_channel(lexical)

        lexicon = lexicon.transpose(1, 2)
        distances = _distances(length, mask.device).clamp(-_MAX_DISTANCE, _MAX_DISTANCE)
        by_term, lexical = attend(
            queries @ keys + self.distance_bias[distances + _MAX_DISTANCE], lexicon[:, :1]
        )
        near = by_term * local_context_tags(length, self.local_radius, mask.device).to(mask.dtype)
        far_embedding, near_embedding = self.context_embedding
        pooled = near @ values * near_embedding + (by_term - near) @ values * far_embedding
        terms = torch.tanh(self.mix(pooled) + own + lexical)

        by_category, lexical = attend(self.category_query @ keys, lexicon[:, 1:])
        sentence = own[:, :1] + self.category_state
        categories = torch.tanh(self.mix(by_category @ values) + sentence + lexical)

        return Outputs(
            tags=self.tagger(states),
            term_polarity=self.polarity(terms),
            category_polarity=self.polarity(categories),
            presence=(categories[:, None] * self.presence).sum(-1) + self.presence_bias,
            domain=self.domain(states[:, 0]),
            attention=torch.cat([by_term, by_category], dim=1),
            local_context=own @ keys,
        )
