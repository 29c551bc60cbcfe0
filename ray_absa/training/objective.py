"""The one-pass model's loss. A head learns only from the examples that label it.

Nothing here reads a value back from the device, so a GPU never waits for Python.
"""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional as F

from ray_absa.models.one_pass import Outputs, local_context_tags
from ray_absa.training.spec import Fit

_TAG_WEIGHT = 4.0  # most words are plainly outside any term, which thins the mean
_DOMAIN_WEIGHT = 0.1
_PRESENCE_WEIGHT = 0.5
_WORD_POLARITY_WEIGHT = 0.5


def losses(
    outputs: Outputs, lesson: Mapping[str, Tensor], fit: Fit, local_radius: int
) -> dict[str, Tensor]:
    """The weighted losses by name. One for which the lesson has no label is zero."""
    mask, words = lesson["mask"], (lesson["rows"], lesson["columns"])
    in_terms = tuple(index[lesson["term_words"]] for index in words)
    terms = torch.zeros_like(lesson["term_polarity"])
    terms = terms.index_add(0, lesson["word_terms"], outputs.term_polarity[in_terms])
    terms = terms / lesson["term_sizes"][:, None]

    # A category's label belongs to a whole text, so it goes to the window likeliest to deserve it.
    presence = outputs.presence[torch.arange(len(mask), device=mask.device), lesson["domains"]]
    surest = lesson["windows"].gather(1, presence[lesson["windows"]].argmax(1))
    categories = (surest, torch.arange(surest.shape[1], device=mask.device))
    verdicts = lesson["category_polarity"]
    presence_errors = F.binary_cross_entropy_with_logits(
        presence[categories], lesson["presence"], lesson["checked"], reduction="sum"
    )

    local = local_context_tags(mask.shape[1], local_radius, mask.device)
    local_errors = F.binary_cross_entropy_with_logits(
        outputs.local_context[in_terms], local[in_terms[1]].float(), reduction="none"
    )
    by_term = _negative_entropy(outputs.attention[in_terms])
    by_category = _negative_entropy(outputs.attention[:, mask.shape[1] :][categories])
    entropy = _mean(
        torch.cat([by_term, by_category.flatten()]),
        torch.cat([torch.ones_like(by_term), verdicts.sum(-1).flatten()]),
    )
    weighted_verdicts = verdicts * lesson["presence"][..., None]
    return {
        "domain": _DOMAIN_WEIGHT * F.cross_entropy(outputs.domain, lesson["domains"]),
        "tags": _TAG_WEIGHT * _cross_entropy(outputs.tags[words], lesson["tags"]),
        "presence": _PRESENCE_WEIGHT * presence_errors / len(surest),
        "polarity": _cross_entropy(
            torch.cat([terms, outputs.category_polarity[categories].flatten(0, 1)]),
            torch.cat([lesson["term_polarity"], weighted_verdicts.flatten(0, 1)]),
        ),
        "word_polarity": _WORD_POLARITY_WEIGHT
        * _cross_entropy(outputs.term_polarity[words], lesson["word_polarity"]),
        "local_context": fit.local_context_weight * _mean(local_errors, mask[in_terms[0]]),
        "entropy": fit.entropy_weight * entropy,
    }


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """A row counts as much as its target sums to."""
    return _mean(-logits.log_softmax(-1), targets)


def _negative_entropy(weights: Tensor) -> Tensor:
    return (weights * weights.clamp_min(1e-9).log()).sum(-1)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp_min(1e-6)
