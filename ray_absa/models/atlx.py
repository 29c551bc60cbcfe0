"""AT-LSTM (Wang et al. 2016), and ATLX with its variants (Bao, Lambert and Badia)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ray_absa.models.pairs import PairOutputs, having, last_state, masked_softmax, pooled
from ray_absa.records import LONGEST_PAIR, Role


class Atlx(nn.Module):
    """With a `lexicon_width` of 0 this is AT-LSTM. Layers are named as in the paper."""

    def __init__(
        self,
        vectors: nn.Embedding,
        *,
        width: int,
        lexicon_width: int,
        variant: int,
        published: bool,
        dropout: float,
    ) -> None:
        super().__init__()

        def linear(inputs: int = width, outputs: int = width) -> nn.Linear:
            return nn.Linear(inputs, outputs, bias=False)

        self.uses_lexicon = lexicon_width > 0
        self.variant = variant if self.uses_lexicon else 0
        self.published = published
        self.vectors = vectors
        self.lstm = nn.LSTM(vectors.embedding_dim, width, batch_first=True)
        self.w_h, self.w, self.w_p, self.w_x = linear(), linear(outputs=1), linear(), linear()
        if not published:
            self.w_v = linear(vectors.embedding_dim)
        if self.uses_lexicon:
            self.w_l, self.w_o = linear(lexicon_width), linear()
        if self.variant == 1:
            self.w_v1 = nn.Parameter(torch.empty(LONGEST_PAIR))
        if self.variant == 2:
            self.w_v2, self.w_lexical = linear(), linear(outputs=1)
        if self.variant == 4:
            self.w_b = linear(outputs=1)
        self.dropout = nn.Dropout(dropout)
        self.polarity = nn.Linear(3 * width if self.variant == 3 else width, 3)
        for name, parameter in self.named_parameters():
            if not name.startswith("vectors."):
                nn.init.uniform_(parameter, -0.01, 0.01)
        with torch.no_grad():  # TensorFlow, which the authors used, adds 1 to the forget gate
            self.lstm.get_parameter("bias_ih_l0")[width : 2 * width] += 1

    def forward(
        self, token_ids: Tensor, roles: Tensor, distance: Tensor, lexicon: Tensor
    ) -> PairOutputs:
        """Return the outputs for a batch of pairs, as `inference.pairs.padded` makes it."""
        words = self.vectors(token_ids[:, 1:])
        sentence, aspect = having(roles[:, 1:], Role.SENTENCE), having(roles[:, 1:], Role.ASPECT)
        states, _ = self.lstm(words)

        keys = self.w_h(states)
        # In the published form the aspect has a tanh of its own. That adds the same to every
        # score and cancels in the softmax, so it is left out.
        if not self.published:
            keys = keys + self.w_v(pooled(aspect / aspect.sum(1, keepdim=True), words))[:, None]
        scores = self.w(torch.tanh(keys))
        lexical = self.w_l(lexicon[:, 1:]) if self.uses_lexicon else states
        if self.variant == 2:
            scores = scores + self.w_lexical(torch.tanh(self.w_v2(lexical)))
        alpha = masked_softmax(scores[..., 0], sentence)

        parts = [self.w_p(pooled(alpha, states)), self.w_x(last_state(states, sentence))]
        if self.uses_lexicon:
            weights = alpha
            if self.variant == 1:
                weights = self.w_v1[torch.arange(alpha.shape[1], device=alpha.device)] * sentence
            parts.append(self.w_o(pooled(weights, lexical)))
        attention = F.pad(alpha, (1, 0))
        logits = self.polarity(self.dropout(self._mixed(parts)))
        return PairOutputs(logits, attention, torch.zeros_like(attention))

    def _mixed(self, parts: list[Tensor]) -> Tensor:
        """The paper's h*."""
        if self.variant == 3:
            return torch.tanh(torch.cat(parts, dim=-1))
        if self.variant == 4:
            both = torch.tanh(torch.stack([parts[0] + parts[1], parts[2]], dim=1))
            return pooled(self.w_b(both)[..., 0].softmax(-1), both)
        return torch.tanh(torch.stack(parts).sum(0))
