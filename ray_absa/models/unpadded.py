"""Run a BERT-like encoder on a CPU without spending its large layers on padding."""

from typing import Any

from torch import Tensor

# The CPU's kernels are compiled for each shape, so the number of rows is rounded up to this.
_ROW_MULTIPLE = 32


def unpadded_states(encoder: Any, token_ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Return the embeddings and the last states, as the encoder would, but for padding's.

    It also avoids torch's fused attention, whose backward pass is slow on a CPU.
    """
    embeddings = encoder.embeddings(input_ids=token_ids)
    batch, length, _ = embeddings.shape
    count = -(-int(mask.sum()) // _ROW_MULTIPLE) * _ROW_MULTIPLE
    kept = mask.flatten().argsort(descending=True, stable=True)[:count]
    padding = (1 - mask)[:, None, None, :] * -1e4

    def padded(rows: Tensor) -> Tensor:
        whole = rows.new_zeros(batch * length, rows.shape[1]).index_copy(0, kept, rows)
        return whole.view(batch, length, -1)

    states = embeddings.flatten(0, 1).index_select(0, kept)
    for layer in encoder.encoder.layer:
        own = layer.attention.self
        queries, keys, values = (
            padded(linear(states)).unflatten(2, (-1, own.attention_head_size)).transpose(1, 2)
            for linear in (own.query, own.key, own.value)
        )
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.transpose(2, 3)
        attended = (scores + padding.to(scores.dtype)).softmax(-1) @ values
        attended = attended.transpose(1, 2).reshape(batch * length, -1).index_select(0, kept)
        states = layer.attention.output(attended, states)
        states = layer.output(layer.intermediate(states), states)
    return embeddings, padded(states)
