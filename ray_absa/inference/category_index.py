"""The lists of categories that an Analyzer detects, and their vectors, made when first needed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from ray_absa.inference.categories import (
    GENERAL,
    CategoryList,
)
from ray_absa.inference.category_vectors import SHARPNESS, CategoryVectors, unit, wordings
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Floats
from ray_absa.inference.reading import Reading, softmax
from ray_absa.inference.selection import Selection, known_category

# Gives the unit topic vector of each word of each text.
WordTopics = Callable[[Sequence[str]], Iterable[Floats]]

_SURE_OF_DOMAIN = 0.6
_MOST_REMEMBERED = 4096  # categories that were asked about outside a list
_EXAMPLE_FOCUS = 10.0
_DESCRIPTION_WEIGHT = 4.0  # in examples
_EXAMPLE_PARTS = 8


class CategoryIndex:
    """Scores words against the user's categories, or against those of each review's domain."""

    def __init__(
        self, config: OnePassConfig, selection: Selection, word_topics: WordTopics, threads: int
    ) -> None:
        self._config, self._selection = config, selection
        self._word_topics, self._threads = word_topics, threads
        self._vectors: dict[str, CategoryVectors[Floats]] = {}
        self._asked: dict[str, Floats] = {}

    @cached_property
    def known(self) -> frozenset[str]:
        """The names of the user's categories, and of those in the model's domains."""
        return frozenset([*self._selection.names(self._config), *Selection().names(self._config)])

    def domains_of(self, reading: Reading) -> list[str]:
        """Return the domain whose list applies to each document."""
        if self._selection.is_chosen:
            return [self._selection.domain or GENERAL] * len(reading.documents)
        return guessed_domains(reading)

    def names(self, domain: str) -> list[str]:
        """Return the names of the categories that are detected in a domain."""
        return [category.name for category in self._list(domain)]

    def logits(self, domain: str, topics: Floats) -> Floats:
        """Return, by word and category, the logit that the word speaks of the category."""
        with self._own_threads():
            return self._logits(self._vectors_of(domain).scores(topics))

    def logits_of_one(self, domain: str, name: str, topics: Floats) -> Floats:
        """Return each word's logit for a category outside the domain's list."""
        if (embedded := self._asked.get(name)) is None:
            if len(self._asked) > _MOST_REMEMBERED:
                self._asked = {}
            category = known_category(name, self._config)
            embedded = self._asked[name] = self._embedded(wordings(category))
        vectors = CategoryVectors.of(embedded, [len(embedded)], self._vectors_of(domain).centre)
        return self._logits(vectors.scores(topics))[:, 0]

    def _logits(self, scores: Floats) -> Floats:
        return np.asarray(SHARPNESS * (scores - self._config.category_threshold))

    def _list(self, domain: str) -> CategoryList:
        if self._selection.categories is None:
            return self._config.categories_of(domain)
        return self._selection.lists(self._config)[0]

    def _vectors_of(self, domain: str) -> CategoryVectors[Floats]:
        if domain not in self._vectors:
            categories = self._list(domain)
            texts = [wordings(category) for category in categories]
            embedded = self._embedded([text for each in texts for text in each])
            vectors = CategoryVectors.of(embedded, list(map(len, texts)))
            if any(category.examples for category in categories):
                examples = [list(self._word_topics(category.examples)) for category in categories]
                vectors = _with_examples(vectors, examples)
            self._vectors[domain] = vectors
        return self._vectors[domain]

    def _embedded(self, texts: Sequence[str]) -> Floats:
        return unit(np.stack([words.sum(0) for words in self._word_topics(texts)]))

    def _own_threads(self) -> AbstractContextManager[Any]:
        """NumPy would use every core, whatever the user asked for."""
        limit: AbstractContextManager[Any] = _thread_pools().limit(limits=self._threads)
        return limit


def guessed_domains(reading: Reading) -> list[str]:
    """Return each document's likeliest domain, or the general one if the model is unsure."""
    names, probabilities = list(reading.config.domains), softmax(reading.domain_votes())
    best = [names[number] for number in probabilities.argmax(1).tolist()]
    if reading.config.own_categories:
        return best  # the general list is not one of the user's
    sure = (probabilities.max(1) >= _SURE_OF_DOMAIN).tolist()
    return [name if is_sure else GENERAL for name, is_sure in zip(best, sure, strict=True)]


def _with_examples(
    vectors: CategoryVectors[Floats], examples: Sequence[Sequence[Floats]]
) -> CategoryVectors[Floats]:
    """Move each category towards its examples, which are given as their words' vectors."""
    whole, parts = vectors.whole.copy(), []
    for number, texts in enumerate(examples):
        own = vectors.parts[vectors.first_parts[number] : vectors.first_parts[number + 1]]
        if texts:
            # An example may be a whole sentence, so its words count by how well they fit.
            weights = [softmax(_EXAMPLE_FOCUS * vectors.scores(t)[:, number]) for t in texts]
            focused = np.stack([w @ t for w, t in zip(weights, texts, strict=True)])
            focused = unit(unit(focused) - vectors.centre)
            whole[number] = unit(_DESCRIPTION_WEIGHT * whole[number] + focused.sum(0))
            own = np.concatenate([own, focused[:_EXAMPLE_PARTS]])
        parts.append(own)
    first_parts = np.cumsum([0, *map(len, parts)]).tolist()
    return replace(vectors, whole=whole, parts=np.concatenate(parts), first_parts=first_parts)


@cache
def _thread_pools() -> Any:
    return ThreadpoolController().select(user_api="blas")
