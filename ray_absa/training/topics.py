"""Train topic vectors: keep them near a sentence encoder's, and match them with categories."""

import copy
import random
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ray_absa.inference.category_vectors import CategoryVectors, unit, wordings
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoder, batches_by_length, summed_by_word
from ray_absa.inference.torch_runtime import autocast, device_of, tensors
from ray_absa.labels import Example
from ray_absa.lexicon.table import Lexicon
from ray_absa.models.one_pass import OnePassModel, Outputs
from ray_absa.models.unpadded import unpadded_states
from ray_absa.text.document import Document
from ray_absa.training.collator import Step
from ray_absa.training.live import LiveModel, load_pretrained
from ray_absa.training.objective import category_losses

ByToken = Callable[[Tensor, Tensor], Tensor]  # from token ids and a mask, to a vector a token
SpaceLoss = Callable[[Tensor, Step, torch.dtype], Tensor]  # as `TopicSpace.loss`

_ANCHOR_WEIGHT = 5.0
_ANCHORED_SHARE = 0.2  # of a step's texts: the anchor is a second network to run
_SAMPLE_TEXTS = 1000
_RIDGE = 30.0
_BATCH_TOKENS = 2048
_NO_LEXICON = Lexicon(("value",), {})


class WordVectors:
    """Gives each word of some documents the sum of its tokens' vectors."""

    def __init__(self, encode: Encoder, by_token: ByToken) -> None:
        self._encode, self._by_token = encode, by_token

    def __call__(
        self, documents: Sequence[Document], device: torch.device, precision: torch.dtype
    ) -> Tensor:
        """Return a row for each word, in order."""
        encoded = self._encode(documents)
        parts, order = [], []
        for windows in batches_by_length(encoded.lengths, _BATCH_TOKENS):
            batch = encoded.batch(windows)
            places = {"rows": batch.rows, "columns": batch.columns, "sizes": batch.sizes}
            inputs = tensors(batch.inputs | places, device)
            with autocast(device, precision):
                vectors = self._by_token(inputs["token_ids"], inputs["mask"])
            parts.append(summed_by_word(vectors.float(), *(inputs[name] for name in places)))
            order.append(batch.words)
        return torch.cat(parts)[np.concatenate(order).argsort()]


class Anchor:
    """Topic vectors for a model's own to stay near, so that they suit unseen categories."""

    def __init__(self, network: nn.Module, vectors: WordVectors) -> None:
        self._network, self._vectors = network.eval().requires_grad_(False), vectors
        self._centre: Tensor | float = 0.0

    @classmethod
    def of_encoder(cls, name: str, config: OnePassConfig, sample: list[Document]) -> "Anchor":
        """Return the token vectors of a pretrained sentence encoder, less their mean."""
        network, tokenizer, special = load_pretrained(name)
        as_pretrained = {"special_tokens": special, "marks_end": True, "window_tokens": 0}
        alone = config.model_copy(update=as_pretrained)
        encode = Encoder(alone, tokenizer.backend_tokenizer, _NO_LEXICON)
        anchor = cls(
            network, WordVectors(encode, lambda *inputs: unpadded_states(network, *inputs)[1])
        )
        anchor._centre = anchor(sample[:200], torch.device("cpu"), torch.float32).mean(0)
        return anchor

    @classmethod
    def of_model(cls, live: LiveModel) -> "Anchor":
        """Return a model's topic vectors as they are now."""
        frozen = copy.deepcopy(live)
        return cls(frozen.network, _own_vectors(frozen))

    @torch.no_grad()
    def __call__(
        self, documents: Sequence[Document], device: torch.device, precision: torch.dtype
    ) -> Tensor:
        """Return a vector for each word."""
        self._network.to(device, precision)  # it is never trained, so it needs no float32 copy
        vectors = unit(self._vectors(documents, device, precision))
        return vectors - torch.as_tensor(self._centre, device=device)


def sample_of(examples: Sequence[Example], seed: int) -> list[Document]:
    """Return some of the texts, to measure an anchor on."""
    drawn = random.Random(seed).sample(examples, min(len(examples), _SAMPLE_TEXTS))
    return [document for e in drawn if (document := Document(e.text, e.language)).words]


@torch.no_grad()
def fit_topic_head(live: LiveModel, anchor: Anchor, sample: list[Document]) -> None:
    """Start a new topic head from the linear map that best gives the anchor's vectors."""
    network, device = _network(live).eval(), device_of(live.network)
    assert network.topic and isinstance(live.config, OnePassConfig)

    def features(ids: Tensor, mask: Tensor) -> Tensor:
        return torch.cat([*network.encode(ids, mask), mask[..., None]], dim=-1)

    encode = Encoder(live.config, live.tokenizer, _NO_LEXICON)
    inputs = WordVectors(encode, features)(sample, device, torch.float32)
    inputs = inputs / inputs[:, -1:]  # the last column counts the word's tokens
    # As long as a token's vector, so that the head's weights are of the size that Adam expects.
    wanted = unit(anchor(sample, device, torch.float32)) * network.topic.out_features**0.5
    moments = inputs.T @ inputs + _RIDGE * torch.eye(inputs.shape[1], device=device)
    weights = torch.linalg.solve(moments, inputs.T @ wanted)
    network.topic.weight.copy_(weights[:-1].T)
    network.topic.bias.copy_(weights[-1])


class TopicLoss:
    """The losses of the topic head: against the anchor, and against the labelled categories."""

    def __init__(
        self,
        live: LiveModel,
        anchor: Anchor | None,
        space: SpaceLoss | None,
        precision: torch.dtype,
    ) -> None:
        assert isinstance(live.config, OnePassConfig)
        self._network, self._anchor, self._precision = live.network, anchor, precision
        self._space = space
        self._threshold = live.config.category_threshold
        self._own = _own_vectors(live)

    def __call__(
        self, outputs: Outputs, step: Step, arrays: Mapping[str, Tensor]
    ) -> dict[str, Tensor]:
        """Return the weighted losses by name."""
        words = arrays["rows"], arrays["columns"]
        topics = unit(summed_by_word(outputs.topics, *words, arrays["sizes"]))
        named: dict[str, Tensor] = {}
        for targets, vectors in zip(step.categories, self._described(step), strict=True):
            scores = vectors.scores(topics, torch)
            parts = category_losses(scores, outputs.term_polarity[words], targets, self._threshold)
            # By its share of the words, so that each list counts as much as it has text.
            share = float(targets.bags.any(0).mean())
            named |= {name: named.get(name, 0) + share * loss for name, loss in parts.items()}
        if self._anchor:
            count = max(1, round(_ANCHORED_SHARE * len(step.documents)))
            first = int(torch.randint(len(step.documents) - count + 1, ()))
            wanted = self._anchor(step.documents[first:][:count], topics.device, self._precision)
            start = sum(len(document.words) for document in step.documents[:first])
            own = slice(start, start + len(wanted))
            errors = 1 - (topics[own] * unit(wanted)).sum(-1)
            errors = errors.masked_fill(arrays["hidden"][own], 0)  # the anchor saw those words
            named["anchor"] = _ANCHOR_WEIGHT * errors.mean()
        if self._space:
            named["space"] = self._space(topics, step, self._precision)
        return named

    def _described(self, step: Step) -> list[CategoryVectors[Tensor]]:
        """Encode each list as it will be in use. An anchor holds the descriptions in place."""
        texts = [[wordings(category) for category in each.categories] for each in step.categories]
        distinct = list(dict.fromkeys(text for each in texts for own in each for text in own))
        if not distinct:
            return []
        documents = [d if d.words else Document(".") for d in map(Document, distinct)]
        self._network.eval()
        with torch.set_grad_enabled(not (self._anchor or self._space)):
            words = unit(self._own(documents, device_of(self._network), self._precision))
        self._network.train()
        by_text = words.split([len(document.words) for document in documents])
        embedded = dict(zip(distinct, (unit(each.sum(0)) for each in by_text), strict=True))
        return [
            CategoryVectors.of(
                torch.stack([embedded[text] for own in each for text in own]), list(map(len, each))
            )
            for each in texts
        ]


def _own_vectors(live: LiveModel) -> WordVectors:
    network = _network(live)
    assert isinstance(live.config, OnePassConfig)

    def topics(ids: Tensor, mask: Tensor) -> Tensor:
        assert network.topic
        vectors: Tensor = network.topic(torch.cat(network.encode(ids, mask), dim=-1))
        return vectors

    return WordVectors(Encoder(live.config, live.tokenizer, _NO_LEXICON), topics)


def _network(live: LiveModel) -> OnePassModel:
    assert isinstance(live.network, OnePassModel)
    return live.network
