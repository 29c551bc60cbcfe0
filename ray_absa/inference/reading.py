"""Run the network over encoded documents, and read opinions from its logits."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import numpy as np

from ray_absa.inference.aspects import Target
from ray_absa.inference.encoding import Encoded, Floats, Ints, batches_by_length
from ray_absa.inference.folder import ModelConfig
from ray_absa.inference.runtime import Runtime
from ray_absa.records import Opinion
from ray_absa.text.document import Document
from ray_absa.text.segments import Span, has_content


def softmax(logits: Floats) -> Floats:
    exponentials = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(exponentials / exponentials.sum(-1, keepdims=True))


class Reading:
    """All that one pass says about some documents, which are referred to by position."""

    def __init__(
        self, config: ModelConfig, runtime: Runtime, documents: Sequence[Document], encoded: Encoded
    ) -> None:
        self._config = config
        self._documents = documents
        self._first_words: list[int] = encoded.first_words.tolist()
        self._first_windows: list[int] = encoded.first_windows.tolist()
        self._window_sentences: list[int] = encoded.window_sentences.tolist()

        n_words, n_windows = self._first_words[-1], self._first_windows[-1]
        n_domains, n_slots = len(config.domains), max(len(config.categories), 1)
        tags, self._term_logits = np.empty((2, n_words, 3), np.float32)
        category_logits = np.empty((n_windows, n_slots, 3), np.float32)
        presence_logits = np.empty((n_windows, n_domains, n_slots), np.float32)
        self._domain_logits = np.empty((n_windows, n_domains), np.float32)

        def run(windows: Ints) -> None:
            batch = encoded.batch(windows)
            by_token_tags, by_token_polarity, by_category, presence, domain = runtime(batch)
            tags[batch.words] = by_token_tags[batch.rows, batch.columns]
            self._term_logits[batch.words] = by_token_polarity[batch.rows, batch.columns]
            category_logits[windows] = by_category
            presence_logits[windows] = presence
            self._domain_logits[windows] = domain

        batches = list(batches_by_length(encoded.lengths, runtime.batch_tokens))
        if runtime.threads == 1 or len(batches) == 1:
            list(map(run, batches))
        else:
            with ThreadPoolExecutor(runtime.threads) as pool:
                list(pool.map(run, batches))

        self._tags = softmax(tags)
        self._category_probabilities = softmax(category_logits)
        self._in_domain = np.zeros((n_domains, n_slots), bool)
        for row, names in zip(self._in_domain, config.domains.values(), strict=True):
            row[[config.categories.index(name) for name in names]] = True
        self._presence = (np.tanh(presence_logits / 2) + 1) / 2 * self._in_domain

    def found(self, index: int, domain: str | None, categories: Sequence[str]) -> list[Opinion]:
        """Sentence by sentence: the terms, then those of `categories` that are mentioned."""
        opinions = self.found_terms(index) + self._found_categories(index, domain, categories)
        return sorted(opinions, key=lambda opinion: opinion.sentence_start)

    def given(self, index: int, target: Target, domain: str | None) -> Opinion:
        if isinstance(target, str):
            return self.category(index, target, domain)[0]
        return self._term(index, self._documents[index].words_in(*target), target)

    def judged_again(self, index: int, opinion: Opinion) -> Opinion:
        """This pass's verdict on an opinion from another pass over the same document."""
        document = self._documents[index]
        if opinion.start is not None and opinion.end is not None:
            return self.given(index, (opinion.start, opinion.end), None)
        word, _ = document.words_in(opinion.sentence_start, opinion.sentence_end)
        sentence, windows = document.sentence_of_word(word), self._windows(index)
        first = bisect_left(self._window_sentences, sentence, windows.start, windows.stop)
        stop = bisect_right(self._window_sentences, sentence, windows.start, windows.stop)
        category = self._config.categories.index(opinion.aspect)
        surest = int(self._presence[first:stop, :, category].max(1).argmax())
        return self._category(index, first + surest, category)

    def category(self, index: int, name: str, domain: str | None) -> tuple[Opinion, float]:
        """The verdict of the sentence likeliest to mention a category, and how likely that is."""
        category = self._config.categories.index(name)
        ranked = self._ranked_domains(index, domain)
        likeliest = ranked[self._in_domain[ranked, category].argmax()]
        windows = self._windows(index)
        presence = self._presence[windows, likeliest, category]
        window = windows.start + int(presence.argmax())
        return self._category(index, window, category), float(presence.max())

    def found_terms(self, index: int) -> list[Opinion]:
        if not self._config.finds_terms:
            return []
        document = self._documents[index]
        tags = self._tags[self._first_words[index] : self._first_words[index + 1]]
        inside = np.flatnonzero(tags[:, 0] < 1 - self._config.term_threshold)
        continues = tags[inside, 2] > tags[inside, 1]
        runs: list[list[int]] = []
        for word, joins in zip(inside.tolist(), continues.tolist(), strict=True):
            follows = joins and runs and runs[-1][-1] == word - 1
            if follows and document.sentence_of_word(word) == document.sentence_of_word(word - 1):
                runs[-1].append(word)
            else:
                runs.append([word])
        spans = [words for run in runs if (words := document.without_loose_ends(run))]
        return [self._term(index, words, document.span_of_words(*words)) for words in spans]

    def _found_categories(
        self, index: int, domain: str | None, categories: Sequence[str]
    ) -> list[Opinion]:
        document, windows = self._documents[index], self._windows(index)
        presence = self._presence[windows, self._ranked_domains(index, domain)[0]]
        rows, columns = np.nonzero(presence > self._config.category_threshold)
        # A sentence that was read in several windows keeps the surest for each category.
        surest: dict[tuple[int, int], int] = {}
        for hit in presence[rows, columns].argsort().tolist():
            window = windows.start + int(rows[hit])
            surest[self._window_sentences[window], int(columns[hit])] = window
        return [
            self._category(index, window, category)
            for (sentence, category), window in sorted(surest.items())
            if self._config.categories[category] in categories
            and has_content(document.plain.text, *document.sentences[sentence])
        ]

    def _windows(self, index: int) -> slice:
        return slice(self._first_windows[index], self._first_windows[index + 1])

    def _ranked_domains(self, index: int, chosen: str | None) -> Ints:
        """The likeliest first. A review has one domain, and all its sentences vote."""
        votes = self._domain_logits[self._windows(index)].sum(0)
        if chosen is not None:
            votes[list(self._config.domains).index(chosen)] = np.inf
        return np.argsort(-votes)

    def _term(self, index: int, words: Span, span: Span) -> Opinion:
        document, base = self._documents[index], self._first_words[index]
        logits = self._term_logits[base + words[0] : base + words[1]]
        sentences = (
            min(span[0], document.span_of_sentence(document.sentence_of_word(words[0]))[0]),
            max(span[1], document.span_of_sentence(document.sentence_of_word(words[1] - 1))[1]),
        )
        probabilities = softmax(logits.sum(0) / len(logits))
        return self._opinion(document.text[slice(*span)], "term", span, sentences, probabilities)

    def _category(self, index: int, window: int, category: int) -> Opinion:
        sentence = self._documents[index].span_of_sentence(self._window_sentences[window])
        name = self._config.categories[category]
        probabilities = self._category_probabilities[window, category]
        return self._opinion(name, "category", (None, None), sentence, probabilities)

    def _opinion(
        self,
        aspect: str,
        kind: Literal["term", "category"],
        span: tuple[int | None, int | None],
        sentence: Span,
        probabilities: Floats,
    ) -> Opinion:
        values = probabilities.tolist()
        polarities = self._config.polarities
        named = {name: round(value, 6) for name, value in zip(polarities, values, strict=True)}
        return Opinion(aspect, kind, *span, *sentence, polarities[values.index(max(values))], named)
