"""The lists of categories that an Analyzer detects, and their vectors, made when first needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, cached_property
from itertools import starmap
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from ray_absa.inference.categories import GENERAL, CategoryList
from ray_absa.inference.category_examples import of_content_words, with_examples
from ray_absa.inference.category_vectors import SHARPNESS, CategoryVectors, unit, wordings
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Floats, Ints
from ray_absa.inference.reading import Reading, on_grid, softmax
from ray_absa.inference.selection import Selection, known_category
from ray_absa.text.document import Document

# Gives each text's document, and the unit topic vector of each of its words.
WordTopics = Callable[[Sequence[str]], Iterable[tuple[Document, Floats]]]

_SURE_OF_DOMAIN = 0.6
_FEW_WORDS = 32
_WORDS_AT_ONCE = 512  # so that their vectors stay in the cache
_MOST_REMEMBERED = 4096  # categories that were asked about outside a list


class CategoryIndex:
    """Scores words against the user's categories, or against those of each review's domain."""

    def __init__(
        self,
        config: OnePassConfig,
        selection: Selection,
        word_topics: WordTopics,
        threads: int,
        stored: Mapping[str, Floats],
    ) -> None:
        """`stored` has the summed word vectors of some wordings."""
        self._config, self._selection = config, selection
        self._word_topics, self._threads, self._stored = word_topics, threads, stored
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

    def logits(self, domain: str, reading: Reading, words: Ints) -> Iterator[tuple[Ints, Floats]]:
        """Yield some of `words` at a time, with the logit that each speaks of each category."""
        # NumPy would use every core, whatever the user asked for. Few words never need the limit.
        many = len(words) > _FEW_WORDS
        with _thread_pools().limit(limits=self._threads) if many else nullcontext():
            vectors = self._vectors_of(domain)
            for start in range(0, len(words), _WORDS_AT_ONCE):
                some = words[start : start + _WORDS_AT_ONCE]
                yield some, self._logits(vectors.scores(reading.topics(some)))

    def logits_of_one(self, domain: str, name: str, topics: Floats) -> Floats:
        """Return each word's logit for a category outside the domain's list."""
        if (embedded := self._asked.get(name)) is None:
            if len(self._asked) > _MOST_REMEMBERED:
                self._asked = {}
            category = known_category(name, self._config)
            embedded = self._asked[name] = self._embedded(wordings(category))
        vectors = CategoryVectors.of(embedded, [len(embedded)], self._vectors_of(domain).centre)
        return self._logits(_exact(vectors).scores(topics))[:, 0]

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
            if examples := list(dict.fromkeys(text for c in categories for text in c.examples)):
                read = starmap(of_content_words, self._word_topics(examples))
                topics = dict(zip(examples, read, strict=True))
                threshold = self._config.category_threshold
                vectors = with_examples(vectors, categories, topics, threshold)
            self._vectors[domain] = _exact(vectors)
        return self._vectors[domain]

    def _embedded(self, texts: Sequence[str]) -> Floats:
        new = [text for text in dict.fromkeys(texts) if text not in self._stored]
        read = zip(new, self._word_topics(new), strict=True)
        sums = {text: words.sum(0) for text, (_, words) in read}
        return unit(np.stack([sums[t] if t in sums else self._stored[t] for t in texts]))


def guessed_domains(reading: Reading) -> list[str]:
    """Return each document's likeliest domain, or the general one if the model is unsure."""
    names, probabilities = list(reading.config.domains), softmax(reading.domain_votes())
    best = [names[number] for number in probabilities.argmax(1).tolist()]
    if reading.config.own_categories:
        return best  # the general list is not one of the user's
    sure = (probabilities.max(1) >= _SURE_OF_DOMAIN).tolist()
    return [name if is_sure else GENERAL for name, is_sure in zip(best, sure, strict=True)]


def _exact(vectors: CategoryVectors[Floats]) -> CategoryVectors[Floats]:
    return replace(vectors, whole=on_grid(vectors.whole), parts=on_grid(vectors.parts))


@cache
def _thread_pools() -> Any:
    return ThreadpoolController().select(user_api="blas")
