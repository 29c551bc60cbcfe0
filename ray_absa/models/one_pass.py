"""The one-pass model: encode a window once, and read every opinion from those states.

Shapes: B windows, L tokens, C fixed categories, D domains, T topic width, 3 polarities or tags.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ray_absa.models.unpadded import unpadded_states

_MASKED = -1e4
_MAX_DISTANCE = 24
_LINK_WIDTH = 64


class Outputs(NamedTuple):
    """Logits, but for the attention weights and the topic vectors. A missing head gives None."""

    tags: Tensor  # B, L, 3: outside a term, its first word, a later word
    term_polarity: Tensor  # B, L, 3: were this token part of an aspect or a phrase
    domain: Tensor  # B, D
    attention: Tensor  # B, L + C, L
    local_context: Tensor  # B, L, L: is the column in the row's local context
    phrase_tags: Tensor | None = None  # B, L, 3: as `tags`
    links: Tensor | None = None  # B, L, L: does the row's phrase judge the column's term
    topics: Tensor | None = None  # B, L, T
    category_polarity: Tensor | None = None  # B, C, 3
    presence: Tensor | None = None  # B, D, C: given the domain, is the category mentioned


def local_context_tags(length: int, radius: int, device: torch.device) -> Tensor:
    """Return LCA's tags with each token in turn as the target: L, L."""
    return _distances(length, device).abs() <= radius


def _distances(length: int, device: torch.device) -> Tensor:
    positions = torch.arange(length, device=device)
    return positions[None, :] - positions[:, None]


class OnePassModel(nn.Module):
    """Every token asks the polarity head its own question.

    A span's polarity is the mean over its words, so the graph need not know the aspects, and
    a window costs the same however many it has.
    """

    def __init__(
        self,
        encoder: nn.Module,
        *,
        encoder_width: int,
        head_width: int,
        n_domains: int,
        local_radius: int,
        finds_phrases: bool,
        topic_width: int,
        n_fixed_categories: int | None,
    ) -> None:
        """A `topic_width` of 0 leaves out that head, and so does `n_fixed_categories` of None."""
        super().__init__()
        self.encoder = encoder
        self.local_radius = local_radius
        self.dropout = nn.Dropout(0.1)
        self.project = nn.Linear(encoder_width, 4 * head_width)
        self.tagger = nn.Linear(encoder_width, 3)
        self.domain = nn.Linear(encoder_width, n_domains)

        distances = torch.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1)
        self.distance_bias = nn.Parameter(-0.1 * distances.abs())
        self.context_embedding = nn.Parameter(torch.ones(2, head_width))  # LCA: far, local
        self.lexicon_salience = nn.Parameter(torch.ones(()))
        self.lexicon_gate = nn.Linear(head_width, 1)
        self.lexicon_channel = nn.Linear(2, head_width, bias=False)  # ATLX's W_o W_l
        self.mix = nn.Linear(head_width, head_width)
        self.polarity = nn.Linear(head_width, 3)

        self.finds_phrases = finds_phrases
        if finds_phrases:
            self.phrase_tagger = nn.Linear(encoder_width, 3)
            self.link = nn.Linear(encoder_width, 2 * _LINK_WIDTH)
            self.link_distance_bias = nn.Parameter(2 - 0.35 * distances.abs().clamp_max(14))
        # The last layer keeps what a word says, and the embedding keeps what it is about.
        self.topic = nn.Linear(2 * encoder_width, topic_width) if topic_width else None

        self.fixed_categories = n_fixed_categories is not None
        if n_fixed_categories is not None:
            slots = max(n_fixed_categories, 1)  # one unused slot, so that no tensor is empty
            self.category_query = nn.Parameter(torch.zeros(slots, head_width))
            self.category_state = nn.Parameter(torch.zeros(slots, head_width))
            self.presence = nn.Parameter(torch.zeros(n_domains, slots, head_width))
            self.presence_bias = nn.Parameter(torch.zeros(n_domains, slots))

    def encode(self, token_ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return the encoder's embeddings and its last states. `mask` is 1.0 on real tokens."""
        if mask.device.type == "cpu" and not torch.compiler.is_exporting():
            return unpadded_states(self.encoder, token_ids, mask)
        padding = ((1 - mask) * _MASKED)[:, None, None, :]
        encoded = self.encoder(
            input_ids=token_ids, attention_mask=padding, output_hidden_states=True
        )
        return encoded.hidden_states[0], encoded.last_hidden_state

    def forward(self, token_ids: Tensor, mask: Tensor, lexicon: Tensor) -> Outputs:
        """`lexicon` is B, L, 1 + C: each token's generic value, then one for each category."""
        length = token_ids.shape[1]
        embeddings, last = self.encode(token_ids, mask)
        states = self.dropout(last)
        queries, keys, values, own = self.project(states).chunk(4, dim=-1)
        keys = keys.transpose(1, 2) * keys.shape[-1] ** -0.5
        # Context can turn a lexicon value round, as negation does.
        gate = torch.tanh(self.lexicon_gate(values)).transpose(1, 2)
        padding = ((1 - mask) * _MASKED)[:, None, :]

        def attend(scores: Tensor, polarities: Tensor) -> tuple[Tensor, Tensor]:
            weights = (scores + self.lexicon_salience * polarities.abs() + padding).softmax(-1)
            weighted = weights * polarities
            lexical = torch.stack([weighted.sum(-1), (weighted * gate).sum(-1)], dim=-1)
            return weights, self.lexicon_channel(lexical)

        lexicon = lexicon.transpose(1, 2)
        distances = _distances(length, mask.device).clamp(-_MAX_DISTANCE, _MAX_DISTANCE)
        distances = distances + _MAX_DISTANCE
        attention, lexical = attend(queries @ keys + self.distance_bias[distances], lexicon[:, :1])
        near = attention * local_context_tags(length, self.local_radius, mask.device).to(mask.dtype)
        far_embedding, near_embedding = self.context_embedding
        pooled = near @ values * near_embedding + (attention - near) @ values * far_embedding
        outputs = Outputs(
            tags=self.tagger(states),
            term_polarity=self.polarity(torch.tanh(self.mix(pooled) + own + lexical)),
            domain=self.domain(states[:, 0]),
            attention=attention,
            local_context=own @ keys,
        )

        if self.finds_phrases:
            phrases, terms = self.link(states).chunk(2, dim=-1)
            links = phrases @ terms.transpose(1, 2) * _LINK_WIDTH**-0.5
            outputs = outputs._replace(
                phrase_tags=self.phrase_tagger(states),
                links=links + self.link_distance_bias[distances],
            )
        if self.topic:
            outputs = outputs._replace(topics=self.topic(torch.cat([embeddings, last], dim=-1)))
        if self.fixed_categories:
            by_category, lexical = attend(self.category_query @ keys, lexicon[:, 1:])
            sentence = own[:, :1] + self.category_state
            categories = torch.tanh(self.mix(by_category @ values) + sentence + lexical)
            outputs = outputs._replace(
                category_polarity=self.polarity(categories),
                presence=(categories[:, None] * self.presence).sum(-1) + self.presence_bias,
                attention=torch.cat([attention, by_category], dim=1),
            )
        return outputs
