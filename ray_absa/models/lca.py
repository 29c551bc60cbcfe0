"""LCA-Net (Yang and Zeng) on an LSTM, on self-attention or on BERT, and its baselines."""

from typing import Literal

import torch
from torch import Tensor, nn

from ray_absa.models.pairs import MASKED, PairOutputs, SelfAttention, having, last_state
from ray_absa.records import Role


class LcaNet(nn.Module):
    """A global path over sentence and aspect, fused with a local one over the aspect's context.

    The baselines are switches. Without `local_path`, `lce` and `lcp` this is a plain LSTM or
    BERT-SPC; without `lce` and `lcp`, and with `attends_last`, it is LCF-BERT.
    """

    def __init__(
        self,
        encoder: nn.Module,
        *,
        body: Literal["lstm", "mhsa", "bert"],
        width: int,
        lstm_width: int,
        heads: int,
        local_radius: int,
        local_path: bool,
        attends_last: bool,
        lce: bool,
        lcp: bool,
        cdm: bool,
        spc: bool,
        dropout: float,
    ) -> None:
        """`encoder` is a Hugging Face one for the body "bert", and else the word vectors."""
        super().__init__()
        self.body, self.local_radius, self.cdm, self.spc = body, local_radius, cdm, spc

        def attention(wanted: bool) -> SelfAttention | None:
            return SelfAttention(width, heads) if wanted else None

        self.global_attention = attention(body == "mhsa")
        self.first_local_attention = attention(body == "mhsa")
        self.local_attention = attention(body != "lstm" and local_path)
        self.last_attention = attention(attends_last)
        self.fuse = nn.Linear(2 * width, width) if local_path else None
        self.tagger = nn.Linear(width, 2) if lcp else None
        self.lstm = nn.LSTM(width, lstm_width, batch_first=True) if body == "lstm" else None
        self.pool = None if self.lstm else nn.Linear(width, width)
        self.polarity = nn.Linear(lstm_width if self.lstm else width, 3)
        for parameter in self.parameters():
            if parameter.ndim > 1:
                nn.init.xavier_uniform_(parameter)
        # It multiplies the states, so it starts by leaving them as they are.
        self.context_embedding = nn.Parameter(torch.ones(2, width)) if lce else None
        self.dropout = nn.Dropout(dropout)
        self.encoder = encoder

    def forward(
        self, token_ids: Tensor, roles: Tensor, distance: Tensor, lexicon: Tensor
    ) -> PairOutputs:
        """Return the outputs for a batch of pairs, as `inference.pairs.padded` makes it."""
        alone = having(roles, Role.MARKER, Role.SENTENCE)
        whole = having(roles, Role.MARKER, Role.CLOSING) if self.spc else alone
        tags = ((distance <= self.local_radius) * alone)[..., None]
        attention = local_context = torch.zeros_like(alone)

        encoded = states = self._encode(token_ids, roles, whole)
        if self.global_attention:
            states = self.dropout(self.global_attention(states, whole)[0])
        if self.context_embedding is not None:
            far, near = self.context_embedding
            states = states * (tags * near + (1 - tags) * far)

        if self.fuse:
            local = self._encode(token_ids, roles, alone) if self.spc else encoded
            if self.first_local_attention:
                local = self.dropout(self.first_local_attention(local, alone)[0])
            if self.cdm:
                local = local * tags
            if self.local_attention:
                local, attention = self.local_attention(local, alone)
            states = self.fuse(torch.cat([local * alone[..., None], states], dim=-1))
        if self.last_attention:
            states, _ = self.last_attention(states, whole)
        if self.tagger:
            outside, inside = self.tagger(states).unbind(-1)
            local_context = inside - outside

        states = self.dropout(states)
        if self.pool:
            summary = torch.tanh(self.pool(states[:, 0]))
        elif self.lstm:
            summary = last_state(self.lstm(states)[0], whole)
        return PairOutputs(self.polarity(summary), attention, local_context)

    def _encode(self, token_ids: Tensor, roles: Tensor, mask: Tensor) -> Tensor:
        if self.body != "bert":
            states: Tensor = self.encoder(token_ids)
        else:
            inputs = {"input_ids": token_ids, "attention_mask": (1 - mask[:, None, None]) * MASKED}
            if getattr(self.encoder.config, "type_vocab_size", 1) > 1:
                inputs["token_type_ids"] = having(roles, Role.ASPECT, Role.CLOSING).long()
            states = self.encoder(**inputs)[0]
        return states * mask[..., None]
