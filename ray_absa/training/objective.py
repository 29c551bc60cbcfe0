"""The one-pass model's loss. A head learns only from the examples that label it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Batch, Encoded, Encoder
from ray_absa.inference.torch_runtime import device_of, tensors
from ray_absa.lexicon.table import STRONG
from ray_absa.models.one_pass import Outputs, local_context_tags
from ray_absa.records import POLARITIES, CategoryLabel, Example, TermLabel
from ray_absa.text.document import Document
from ray_absa.training.spec import Fit

_UNLABELLED = -100
_FIRST_WORD, _LATER_WORD = 1, 2
_TAG_WEIGHT = 4.0  # most words are plainly outside any term, which thins the mean
_DOMAIN_WEIGHT = 0.1
_NEGATORS = ("not", "no", "never")


class Objective:
    def __init__(self, config: OnePassConfig, encode: Encoder, fit: Fit) -> None:
        self._config = config
        self._encode = encode
        self._fit = fit
        self._negators = encode([Document(" ".join(_NEGATORS))]).tokens

    def __call__(self, model: torch.nn.Module, examples: Sequence[Example]) -> Tensor:
        documents = [Document(example.text) for example in examples]
        encoded = self._encode(documents)
        batch = encoded.batch(np.arange(len(encoded.lengths)))
        self._hide_opinion_words(encoded, batch)
        inputs = tensors(batch.inputs, device_of(model))
        outputs = Outputs(*(output.float() for output in model(**inputs)))
        with torch.autocast(device_of(model).type, enabled=False):
            losses = self.parts(outputs, inputs["mask"], examples, documents, encoded, batch)
        return torch.stack(list(losses.values())).sum()

    def parts(
        self,
        outputs: Outputs,
        mask: Tensor,
        examples: Sequence[Example],
        documents: Sequence[Document],
        encoded: Encoded,
        batch: Batch,
    ) -> dict[str, Tensor]:
        """The weighted losses by name, without those for which the batch has no label."""
        as_tensor = mask.new_tensor
        domains = list(self._config.domains)
        window_domains = np.repeat(
            [domains.index(str(example.domain)) for example in examples],
            np.diff(encoded.first_windows),
        )
        domain_loss = F.cross_entropy(outputs.domain, as_tensor(window_domains).long())
        losses = {"domain": _DOMAIN_WEIGHT * domain_loss}

        tags, spans, term_targets = _term_labels(examples, documents, encoded)
        if (tags != _UNLABELLED).any():
            by_word = outputs.tags[batch.rows, batch.columns]
            losses["tags"] = _TAG_WEIGHT * F.cross_entropy(by_word, as_tensor(tags).long())

        logits, targets, attention = [], [], []
        if term_targets:
            by_word = outputs.term_polarity[batch.rows, batch.columns]
            logits.append(as_tensor(spans / spans.sum(1, keepdims=True)) @ by_word)
            targets += term_targets
            words = np.flatnonzero(spans.any(0))
            rows, columns = batch.rows[words], batch.columns[words]
            attention.append(outputs.attention[rows, columns])
            local = local_context_tags(mask.shape[1], self._config.local_radius, mask.device)
            errors = F.binary_cross_entropy_with_logits(
                outputs.local_context[rows, columns], local[columns].float(), reduction="none"
            )
            mean_error = (errors * mask[rows]).sum() / mask[rows].sum()
            losses["local_context"] = self._fit.local_context_weight * mean_error

        checked, mentioned = self._category_labels(examples, outputs, encoded, window_domains)
        if checked:
            windows, domain, categories, presence = zip(*checked, strict=True)
            total = F.binary_cross_entropy_with_logits(
                outputs.presence[windows, domain, categories], as_tensor(presence), reduction="sum"
            )
            losses["presence"] = 0.5 * total / len(examples)
        weights = [1.0] * len(targets)
        if mentioned:
            windows, categories, labels = zip(*mentioned, strict=True)
            logits.append(outputs.category_polarity[windows, categories])
            attention.append(outputs.attention[:, mask.shape[1] :][windows, categories])
            targets += map(_distribution, labels)
            weights += [label.presence for label in labels]

        if targets:
            errors = F.cross_entropy(torch.cat(logits), as_tensor(targets), reduction="none")
            losses["polarity"] = errors @ as_tensor(weights) / sum(weights)
            alpha = torch.cat(attention)
            negative_entropy = (alpha * alpha.clamp_min(1e-9).log()).sum(-1).mean()
            losses["entropy"] = self._fit.entropy_weight * negative_entropy
        return losses

    def _category_labels(
        self, examples: Sequence[Example], outputs: Outputs, encoded: Encoded, domains: np.ndarray
    ) -> tuple[list[tuple[int, int, int, float]], list[tuple[int, int, CategoryLabel]]]:
        """A label belongs to a whole text, so it goes to the window likeliest to deserve it."""
        presence = outputs.presence.detach().cpu().numpy()
        checked, mentioned = [], []
        for index, example in enumerate(examples):
            first, stop = encoded.first_windows[index : index + 2].tolist()
            domain = int(domains[first])
            surest = (first + presence[first:stop, domain].argmax(0)).tolist()
            present = {label.name: label.presence for label in example.categories}
            for name in sorted(example.categories_checked):
                category = self._config.categories.index(name)
                checked.append((surest[category], domain, category, present.get(name, 0.0)))
            for label in example.categories:
                if label.polarity:
                    category = self._config.categories.index(label.name)
                    mentioned.append((surest[category], category, label))
        return checked, mentioned

    def _hide_opinion_words(self, encoded: Encoded, batch: Batch) -> None:
        """Mask some words but keep their lexicon values, which are then the only clue."""
        sizes = np.diff(encoded.word_tokens, append=len(encoded.tokens))
        strong = np.abs(batch.lexicon[batch.rows, batch.columns, 0]) >= STRONG
        strong &= ~np.isin(batch.token_ids[batch.rows, batch.columns], self._negators)
        drawn = torch.rand(len(strong)).numpy() < self._fit.hide_opinion_words
        for word in np.flatnonzero(strong & drawn):
            columns = slice(batch.columns[word], batch.columns[word] + sizes[word])
            batch.token_ids[batch.rows[word], columns] = self._config.special_tokens.mask


def _term_labels(
    examples: Sequence[Example], documents: Sequence[Document], encoded: Encoded
) -> tuple[np.ndarray, np.ndarray, list[Sequence[float]]]:
    """Each word's tag; then, for each term with a polarity, its words and its target."""
    tags = np.full(encoded.first_words[-1], _UNLABELLED)
    spans, targets = [], []
    for example, document, base in zip(examples, documents, encoded.first_words, strict=False):
        if example.all_terms_marked:
            tags[base : base + len(document.words)] = 0
        for term in example.terms:
            first, stop = (base + word for word in document.words_in(term.start, term.end))
            if example.all_terms_marked:
                tags[first], tags[first + 1 : stop] = _FIRST_WORD, _LATER_WORD
            if term.polarity:
                spans.append(np.zeros(len(tags), np.float32))
                spans[-1][first:stop] = 1
                targets.append(_distribution(term))
    return tags, np.array(spans), targets


def _distribution(label: TermLabel | CategoryLabel) -> Sequence[float]:
    return label.probabilities or [float(name == label.polarity) for name in POLARITIES]
