"""Turn examples into the arrays of one training step: what the model reads, and should say.

No model is needed for this, so other processes can do it while a GPU trains.
Shapes: B windows, D domains, W words, S spans with a polarity, K links.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import torch

from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Batch, Encoded, Encoder, Floats, Ints, ranges
from ray_absa.labels import Example, Span, TermLabel
from ray_absa.lexicon.table import NEVER_MASKED, STRONG
from ray_absa.text.document import Document
from ray_absa.text.rules import ENGLISH
from ray_absa.training.category_targets import CategoryTargets, category_targets, distribution
from ray_absa.training.word_labels import WordLabels

_OUTSIDE, _FIRST_WORD, _LATER_WORD = np.eye(3)
_IMPLICIT_WEIGHT = 0.3

Passage = Sequence[Example]  # examples that are read as one text


@dataclass(frozen=True)
class Step:
    """One step's inputs and targets. A target is all zeros where nothing was labelled."""

    arrays: dict[str, np.ndarray]
    categories: list[CategoryTargets]
    documents: list[Document]
    in_english: list[Document | None]  # the same document, its original, or None if it has none


class Collator:
    """Makes a `Step` of some passages."""

    def __init__(self, config: OnePassConfig, encode: Encoder, hide_opinion_words: float) -> None:
        self._config = config
        self._encode = encode
        self._hidden_share = hide_opinion_words
        negators = encode([Document(word) for word in NEVER_MASKED])
        self._negators = negators.tokens[negators.word_tokens]

    def __call__(self, passages: Sequence[Passage]) -> Step:
        """Return the step. Its random draws come from torch's generator."""
        examples = [example for passage in passages for example in passage]
        continued = [n < len(passage) for passage in passages for n in range(1, len(passage) + 1)]
        documents = [Document(example.text, example.language) for example in examples]
        encoded = self._encode(documents, continued=continued)
        batch = encoded.batch()
        hidden = self._hide_opinion_words(batch)

        domains = [[name == e.domain for name in self._config.domains] for e in examples]
        owners = encoded.first_words.searchsorted(encoded.window_words[:, 0], "right") - 1
        targets = _WordTargets(encoded, batch)
        for example, document, base in zip(examples, documents, encoded.first_words, strict=False):
            targets.add(example, document, int(base))
        arrays = {
            **batch.inputs,
            "rows": batch.rows,
            "columns": batch.columns,
            "sizes": batch.sizes,
            "hidden": hidden,  # W
            "domains": np.array(domains, np.float32)[owners],  # B, D
            **targets.arrays(),
        }
        categories = []
        if self._config.has_topics:
            categories = category_targets(self._config, examples, documents, encoded.first_words)
        return Step(arrays, categories, documents, list(map(_in_english, examples, documents)))

    def _hide_opinion_words(self, batch: Batch) -> np.ndarray:
        """Mask some words but keep their lexicon values, which are then the only clue."""
        strong = np.abs(batch.lexicon[batch.rows, batch.columns, 0]) >= STRONG
        strong &= ~np.isin(batch.token_ids[batch.rows, batch.columns], self._negators)
        hidden: np.ndarray = strong & (torch.rand(len(strong)).numpy() < self._hidden_share)
        for word in np.flatnonzero(hidden):
            columns = slice(batch.columns[word], batch.columns[word] + batch.sizes[word])
            batch.token_ids[batch.rows[word], columns] = self._config.special_tokens.mask
        return hidden


class _WordTargets:
    """Gathers the targets of terms, phrases and links, example by example."""

    def __init__(self, encoded: Encoded, batch: Batch) -> None:
        self._rows = batch.rows
        n_words = int(encoded.first_words[-1])
        self._tags, self._phrase_tags, self._polarity = np.zeros((3, n_words, 3), np.float32)
        self._not_judged = np.zeros(n_words, np.float32)
        self._spans: list[tuple[int, int, bool]] = []  # first word, stop word, is it a term
        self._span_polarity: list[Sequence[float]] = []
        # By window: the words of each term, and those of each phrase with its terms.
        self._terms: dict[int, list[Span]] = defaultdict(list)
        self._phrases: dict[int, list[tuple[Span, list[Span]]]] = defaultdict(list)

    def add(self, example: Example, document: Document, base: int) -> None:
        def words_in(span: Span) -> Span:
            first, stop = document.words_in(*span)
            return base + first, base + stop

        words = slice(base, base + len(document.words))
        terms = {term.target: words_in(term.target) for term in example.terms}
        phrases = [words_in((phrase.start, phrase.end)) for phrase in example.phrases]
        for term in example.terms:
            if polarity := term.polarity or _nearest_verdict(example, term):
                self._spans.append((*terms[term.target], True))
                self._span_polarity.append(distribution(polarity, term.probabilities))
        if example.word_probabilities:
            taught = WordLabels.of(example)
            self._tags[words] = taught.tags if example.all_terms_marked else 0
            self._phrase_tags[words] = taught.phrase_tags
            self._polarity[words] = taught.polarity * taught.polarity_weights()[:, None]
        else:
            self._add_tags(example, words, list(terms.values()), phrases)
            self._spans += [(*phrase, False) for phrase in phrases]
            self._span_polarity += [distribution(p.polarity) for p in example.phrases]

        for words_of_term in terms.values():
            self._terms[self._rows[words_of_term[0]]].append(words_of_term)
        if example.all_terms_marked and example.all_phrases_marked:
            for label, phrase in zip(example.phrases, phrases, strict=True):
                judged = [terms[span] for span in label.terms if span in terms]
                self._phrases[self._rows[phrase[0]]].append((phrase, judged))

    def arrays(self) -> dict[str, Floats | Ints]:
        firsts, stops, are_terms = np.array(self._spans, np.int64).reshape(-1, 3).T
        span_words, word_spans = ranges(firsts, stops)
        links = np.array(list(self._links()), np.int64).reshape(-1, 3)
        return {
            "tags": self._tags,  # W, 3
            "not_judged": self._not_judged,  # W: 1 where a word is outside a term or a mere mention
            "phrase_tags": self._phrase_tags,
            "word_polarity": self._polarity,
            "span_words": span_words,
            "word_spans": word_spans,  # the span of each of those
            "term_words": span_words[are_terms[word_spans] == 1],
            "span_sizes": (stops - firsts).astype(np.float32),  # S
            "span_is_term": are_terms.astype(np.float32),
            "span_polarity": np.array(self._span_polarity, np.float32).reshape(-1, 3),
            "link_words": links[:, :2].copy(),  # K, 2
            "links": links[:, 2].astype(np.float32),
        }

    def _links(self) -> Iterator[tuple[int, int, bool]]:
        """Yield an end of a phrase, an end of a term in its window, and whether they belong."""
        for window, phrases in self._phrases.items():
            for (phrase, judged), term in product(phrases, self._terms[window]):
                for row, column in product((phrase[0], phrase[1] - 1), (term[0], term[1] - 1)):
                    if self._rows[row] == self._rows[column] == window:
                        yield row, column, term in judged

    def _add_tags(
        self, example: Example, words: slice, terms: list[Span], phrases: list[Span]
    ) -> None:
        if example.all_terms_marked:
            if example.mentions_marked:
                self._tags[words] = _OUTSIDE
            else:
                self._not_judged[words] = 1
            for first, stop in terms:
                self._tags[first], self._tags[first + 1 : stop] = _FIRST_WORD, _LATER_WORD
                self._not_judged[first:stop] = 0
        if example.all_phrases_marked:
            # An opinion with no marked phrase may still have words that give it.
            weight = _IMPLICIT_WEIGHT if example.implicit_opinions else 1
            self._phrase_tags[words] = weight * _OUTSIDE
            for first, stop in phrases:
                self._phrase_tags[first] = _FIRST_WORD
                self._phrase_tags[first + 1 : stop] = _LATER_WORD


def _in_english(example: Example, document: Document) -> Document | None:
    if example.language == ENGLISH:
        return document
    return Document(example.original) if example.original else None


def _nearest_verdict(example: Example, term: TermLabel) -> str | None:
    """Return the polarity of the closest phrase of a term whose phrases disagree."""
    own = [phrase for phrase in example.phrases if term.target in phrase.terms]
    return min(own, key=lambda phrase: abs(phrase.start - term.start)).polarity if own else None
