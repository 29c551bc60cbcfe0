"""Run the network over encoded documents, and read opinions from its logits."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from ray_absa.inference.aspects import Target
from ray_absa.inference.config import ModelConfig, OnePassConfig
from ray_absa.inference.encoding import Encoded, Floats, Ints
from ray_absa.inference.runtime import Runtime, run_by_length
from ray_absa.records import Opinion
from ray_absa.text.document import Document
from ray_absa.text.segments import Span, has_content

_OUTPUTS = ("tags", "term_polarity", "category_polarity", "presence", "domain")


def softmax(logits: Floats) -> Floats:
    # With the short axis first, NumPy reduces whole rows at a time.
    rows = np.ascontiguousarray(logits.T)
    exponentials = np.exp(rows - rows.max(0))
    return np.asarray(exponentials / exponentials.sum(0)).T


def opinion_on(
    document: Document,
    target: Target,
    probabilities: Floats,
    config: ModelConfig,
    sentence: Span | None = None,
) -> Opinion:
    """`sentence` is by default the one that holds the term, or for a category the whole text."""
    values, polarities = probabilities.tolist(), config.polarities
    named = {name: round(value, 6) for name, value in zip(polarities, values, strict=True)}
    verdict = polarities[values.index(max(values))]
    if isinstance(target, str):
        sentence = sentence or document.span_of_words(0, len(document.words))
        return Opinion(target, "category", None, None, *sentence, verdict, named)
    sentence = document.sentences_around(*target)
    return Opinion(document.text[slice(*target)], "term", *target, *sentence, verdict, named)


class Reading:
    """All that one pass says about some documents, which are referred to by position."""

    def __init__(
        self,
        config: OnePassConfig,
        runtime: Runtime,
        documents: Sequence[Document],
        encoded: Encoded,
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
            outputs = runtime(batch.inputs, _OUTPUTS)
            by_token_tags, by_token_polarity, by_category, presence, domain = outputs
            tags[batch.words] = by_token_tags[batch.rows, batch.columns]
            self._term_logits[batch.words] = by_token_polarity[batch.rows, batch.columns]
            category_logits[windows] = by_category
            presence_logits[windows] = presence
            self._domain_logits[windows] = domain

        run_by_length(runtime, encoded.lengths, run)

        self._tags, self._word_probabilities = softmax(tags), softmax(self._term_logits)
        category_logits /= config.category_temperature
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
        if opinion.kind == "term":
            return self.given(index, opinion.target, None)
        word, _ = document.words_in(opinion.sentence_start, opinion.sentence_end)
        sentence, windows = document.sentence_of_word(word), self._windows(index)
        first = bisect_left(self._window_sentences, sentence, windows.start, windows.stop)
        stop = bisect_right(self._window_sentences, sentence, windows.start, windows.stop)
        category = self._config.categories.index(opinion.aspect)
        return self._category(index, self.surest_window(first, stop, category), category)

    def surest_window(self, first: int, stop: int, category: int) -> int:
        """Of these windows, the likeliest to mention a category in any domain."""
        return first + int(self._presence[first:stop, :, category].max(1).argmax())

    def category(self, index: int, name: str, domain: str | None) -> tuple[Opinion, float]:
        """The verdict of the sentence likeliest to mention a category, and how likely that is."""
        category = self._config.categories.index(name)
        ranked = self._ranked_domains(index, domain)
        likeliest = ranked[self._in_domain[ranked, category].argmax()]
        windows = self._windows(index)
        presence = self._presence[windows, likeliest, category]
        window = windows.start + int(presence.argmax())
        return self._category(index, window, category), float(presence.max())

    def by_word(self, index: int) -> Floats:
        """For each word, the probabilities of its tag and of its polarity as a term."""
        words = slice(self._first_words[index], self._first_words[index + 1])
        return np.stack([self._tags[words], self._word_probabilities[words]], axis=1)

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
        base = self._first_words[index]
        first, stop = base + words[0], base + words[1]
        probabilities = (
            self._word_probabilities[first]  # most terms are one word, and these are ready
            if stop == first + 1
            else softmax(self._term_logits[first:stop].sum(0) / (stop - first))
        )
        return opinion_on(self._documents[index], span, probabilities, self._config)

    def _category(self, index: int, window: int, category: int) -> Opinion:
        document, name = self._documents[index], self._config.categories[category]
        sentence = document.span_of_sentence(self._window_sentences[window])
        probabilities = self._category_probabilities[window, category]
        return opinion_on(document, name, probabilities, self._config, sentence)
