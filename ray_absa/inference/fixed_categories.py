"""Category opinions from a model that has an output for each category that it was trained on."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ray_absa.inference.encoding import Ints
from ray_absa.inference.reading import Reading, sigmoid, softmax
from ray_absa.inference.spans import Mention, category_opinions, opinion_on
from ray_absa.records import OTHER, Opinion
from ray_absa.text.segments import Span, has_content


class FixedCategories:
    """Reads the category outputs of one pass. Such a model reads each sentence alone."""

    def __init__(self, reading: Reading, domain: str | None, detected: Sequence[str]) -> None:
        """`domain` is the one that the user named, and `detected` the categories to report."""
        self._reading, self._config = reading, reading.config
        self._detected = detected
        self._first_windows: list[int] = reading.encoded.first_windows.tolist()
        self._votes = reading.domain_votes()
        if domain is not None:
            self._votes[:, list(self._config.domains).index(domain)] = np.inf
        if not self._config.categories:
            return
        self._in_domain = np.zeros(reading.fixed_presence.shape[1:], bool)
        for row, names in zip(self._in_domain, self._config.domains.values(), strict=True):
            row[[self._config.categories.index(name) for name in names]] = True
        self._presence = sigmoid(reading.fixed_presence) * self._in_domain

    def classify(self, mentions: Sequence[Mention]) -> None:
        """Do nothing: these outputs are for whole sentences."""

    def category_of(self, term: Mention) -> str | None:
        """Return None, for the same reason."""
        return None

    def found(self, index: int, mentions: Sequence[Mention]) -> list[Opinion]:
        """Return each sentence's categories, and its phrases with no term under `other`."""
        document, base = self._reading.documents[index], self._reading.first_words[index]
        termless = defaultdict(list)
        for mention in mentions:
            if mention.is_phrase and not mention.linked:
                sentence = document.sentence_of_word(mention.first - base)
                termless[sentence].append((mention.certainty, mention))
        opinions = self._mentioned(index) if self._config.categories else []
        for sentence, members in termless.items():
            opinions += category_opinions(document, sentence, OTHER, members)
        return opinions

    def _mentioned(self, index: int) -> list[Opinion]:
        document, windows = self._reading.documents[index], self._windows(index)
        presence = self._presence[windows, self._ranked_domains(index)[0]]
        rows, columns = np.nonzero(presence > self._config.category_threshold)
        # A sentence that was read in several windows keeps the surest for each category.
        surest: dict[tuple[int, int], tuple[int, float]] = {}
        for hit in presence[rows, columns].argsort().tolist():
            window, category = int(windows[rows[hit]]), int(columns[hit])
            mentioned = float(presence[rows[hit], category])
            surest[self._sentence(index, window), category] = window, mentioned
        return [
            self._opinion(index, category, window, mentioned)
            for (sentence, category), (window, mentioned) in sorted(surest.items())
            if self._config.categories[category] in self._detected
            and has_content(document.plain.text, *document.sentences[sentence])
        ]

    def given(
        self, index: int, name: str, phrases: Sequence[Mention], within: Span | None = None
    ) -> Opinion:
        """Return the verdict of the sentence likeliest to mention a category."""
        category = self._config.categories.index(name)
        window, mentioned = self.surest_window(index, category, within)
        return self._opinion(index, category, window, mentioned)

    def surest_window(self, index: int, category: int, within: Span | None) -> tuple[int, float]:
        """Return the window likeliest to mention a category, and how likely that is."""
        windows = self._windows(index)
        if within:
            document = self._reading.documents[index]
            sentence = document.sentence_of_word(document.words_in(*within)[0])
            windows = windows[[self._sentence(index, window) == sentence for window in windows]]
        ranked = self._ranked_domains(index)
        presence = self._presence[windows, ranked[self._in_domain[ranked, category].argmax()]]
        best = presence[:, category].argmax()
        return int(windows[best]), float(presence[best, category])

    def _windows(self, index: int) -> Ints:
        return np.arange(self._first_windows[index], self._first_windows[index + 1])

    def _ranked_domains(self, index: int) -> Ints:
        return np.argsort(-self._votes[index])

    def _sentence(self, index: int, window: int) -> int:
        word = self._reading.encoded.window_words[window, 0] - self._reading.first_words[index]
        return self._reading.documents[index].sentence_of_word(word)

    def _opinion(self, index: int, category: int, window: int, mentioned: float) -> Opinion:
        config, document = self._config, self._reading.documents[index]
        logits = self._reading.fixed_polarity[window, category] / config.category_temperature
        sentence = document.span_of_sentence(self._sentence(index, window))
        name = config.categories[category]
        return opinion_on(document, name, softmax(logits), config, sentence, mentioned)
