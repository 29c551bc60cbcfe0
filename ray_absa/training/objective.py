"""The one-pass model's loss. A head learns only from the examples that label it.

Nothing here reads a value back from the device, so a GPU never waits for Python.
"""

import math
from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional as F

from ray_absa.inference.category_vectors import SHARPNESS
from ray_absa.models.one_pass import Outputs, local_context_tags
from ray_absa.records import POLARITIES
from ray_absa.training.category_targets import CategoryTargets
from ray_absa.training.spec import Fit

_TAG_WEIGHT = 4.0  # most words are plainly outside any term, which thins the mean
_DOMAIN_WEIGHT = 0.15
_PRESENCE_WEIGHT = 0.25
_WORD_POLARITY_WEIGHT = 0.5
_PHRASE_POLARITY_WEIGHT = 0.5
_LINK_WEIGHT = 2.0
# How far a mere mention will do where a source marks no judged term. Under 1, so that the model
# does not come to call every word a neutral term.
_MENTION_CREDIT = 0.6
_NEUTRAL = POLARITIES.index("neutral")


def losses(
    outputs: Outputs, step: Mapping[str, Tensor], fit: Fit, local_radius: int
) -> dict[str, Tensor]:
    """Return the weighted losses of terms, phrases and domains. One with no label is zero."""
    mask, words = step["mask"], (step["rows"], step["columns"])
    polarity = outputs.term_polarity[words]
    spans = torch.zeros_like(step["span_polarity"])
    spans = spans.index_add(0, step["word_spans"], polarity[step["span_words"]])
    spans = spans / step["span_sizes"][:, None]
    span_weights = _PHRASE_POLARITY_WEIGHT + (1 - _PHRASE_POLARITY_WEIGHT) * step["span_is_term"]

    in_terms = tuple(index[step["term_words"]] for index in words)
    local = local_context_tags(mask.shape[1], local_radius, mask.device)
    local_errors = F.binary_cross_entropy_with_logits(
        outputs.local_context[in_terms], local[in_terms[1]].float(), reduction="none"
    )
    attention = outputs.attention[in_terms]
    negative_entropy = (attention * attention.clamp_min(1e-9).log()).sum(-1)
    named = {
        "domain": _DOMAIN_WEIGHT * _cross_entropy(outputs.domain, step["domains"]),
        "tags": _TAG_WEIGHT * _term_tag_loss(outputs.tags[words], polarity, step),
        "polarity": _cross_entropy(spans, step["span_polarity"] * span_weights[:, None]),
        "word_polarity": _WORD_POLARITY_WEIGHT * _cross_entropy(polarity, step["word_polarity"]),
        "local_context": fit.local_context_weight * _mean(local_errors, mask[in_terms[0]]),
        "entropy": fit.entropy_weight * _mean(negative_entropy, torch.ones_like(negative_entropy)),
    }
    if outputs.phrase_tags is not None and outputs.links is not None:
        phrases, terms = step["link_words"].T
        links = outputs.links[
            step["rows"][phrases], step["columns"][phrases], step["columns"][terms]
        ]
        link_errors = F.binary_cross_entropy_with_logits(links, step["links"], reduction="none")
        named["links"] = _LINK_WEIGHT * _mean(link_errors, torch.ones_like(link_errors))
        phrase_tags = _cross_entropy(outputs.phrase_tags[words], step["phrase_tags"])
        named["phrase_tags"] = _TAG_WEIGHT * phrase_tags
    return named


def category_losses(
    scores: Tensor, polarity: Tensor, targets: CategoryTargets, threshold: float
) -> dict[str, Tensor]:
    """Return the losses of one list, from its scores (W, C) and the words' polarity logits."""
    bags, presence, checked, verdicts = (
        torch.from_numpy(values).to(scores.device)
        for values in (targets.bags, targets.presence, targets.checked, targets.polarity)
    )
    logits = torch.where(bags[:, :, None], SHARPNESS * (scores - threshold), -1e4)  # N, W, C
    errors = F.binary_cross_entropy_with_logits(logits.amax(1), presence, checked, reduction="sum")
    # The weights only choose the words. A gradient through them would bend topics to verdicts.
    pooled = logits.detach().softmax(1).transpose(1, 2) @ polarity
    return {
        "presence": _PRESENCE_WEIGHT * errors / len(bags),
        "category_polarity": _PHRASE_POLARITY_WEIGHT * _cross_entropy(pooled, verdicts),
    }


def _term_tag_loss(tags: Tensor, polarity: Tensor, step: Mapping[str, Tensor]) -> Tensor:
    """Where a source marks only judged terms, another word is outside any term or a mere mention.

    The loss sums over those two cases, so such sources agree with those that mark every mention.
    """
    tags = tags.log_softmax(-1)
    mention = tags[:, 1:].logsumexp(-1) + polarity.log_softmax(-1)[:, _NEUTRAL]
    not_judged = torch.logaddexp(tags[:, 0], mention + math.log(_MENTION_CREDIT))
    return _mean(
        -torch.cat([tags, not_judged[:, None]], dim=1),
        torch.cat([step["tags"], step["not_judged"][:, None]], dim=1),
    )


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """A row counts as much as its target sums to."""
    return _mean(-logits.log_softmax(-1), targets)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp_min(1e-6)
