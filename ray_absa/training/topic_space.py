"""Keep a multilingual model's topic vectors in the space of an English model's.

Themes can then join what the two models read. Shapes: W words of the step, E English words.
"""

import torch
from torch import Tensor

from ray_absa.errors import InputError
from ray_absa.inference.category_vectors import unit
from ray_absa.inference.folder import ModelFolder
from ray_absa.text.document import Document
from ray_absa.training.collator import Step
from ray_absa.training.live import LiveModel
from ray_absa.training.topics import Anchor

_WORD_WEIGHT = 4.0
_TEXT_WEIGHT = 2.0


class TopicSpace:
    """The topic vectors of a stored English model, as targets."""

    def __init__(self, model: str) -> None:
        live = LiveModel.from_folder(ModelFolder.open(model))
        if not live.config.has_topics:
            raise InputError(f"topic_space: {model} has no topic vectors.")
        self.anchor = Anchor.of_model(live)

    def loss(self, topics: Tensor, step: Step, precision: torch.dtype) -> Tensor:
        """Return how far `topics` (W, T) are from those of the step's texts in English.

        An English word has its own target. A word of a translation takes the nearest word of its
        original, and each word of the original takes the nearest of the translation.
        """
        english = {n: text for n, text in enumerate(step.in_english) if text and text.words}
        if not english:
            return topics.new_zeros(())
        wanted = self.anchor(list(english.values()), topics.device, precision)
        by_text = topics.split([len(document.words) for document in step.documents])
        own = torch.cat([by_text[n] for n in english])
        documents = [step.documents[n] for n in english]

        (owners, places), (their_owners, their_places) = (
            _owners_and_places(each, topics.device) for each in (documents, [*english.values()])
        )
        translated = owners.new_tensor([step.documents[n] is not english[n] for n in english]) > 0
        may_match = (owners[:, None] == their_owners) & (
            translated[owners, None] | (places[:, None] == their_places)
        )
        cosines = (own @ wanted.T).masked_fill(~may_match, -1)
        by_word = (cosines.amax(0).mean() + cosines.amax(1).mean()) / 2

        sums = topics.new_zeros(len(english), topics.shape[1])
        texts = unit(sums.index_add(0, owners, own)) * unit(sums.index_add(0, their_owners, wanted))
        loss: Tensor = _WORD_WEIGHT * (1 - by_word) + _TEXT_WEIGHT * (1 - texts.sum(-1).mean())
        return loss


def _owners_and_places(documents: list[Document], device: torch.device) -> tuple[Tensor, Tensor]:
    """Return the number of each word's document, and its place there."""
    pairs = [(n, place) for n, each in enumerate(documents) for place in range(len(each.words))]
    owners, places = torch.tensor(pairs, device=device).T
    return owners, places
