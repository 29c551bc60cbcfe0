"""Category opinions from the words' topic vectors, for any list of described categories."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ray_absa.inference.category_index import CategoryIndex
from ray_absa.inference.encoding import Floats, Ints, ranges
from ray_absa.inference.reading import Reading, reduced, sigmoid, softmax
from ray_absa.inference.spans import Mention, category_opinions, opinion_on, word_ranges
from ray_absa.records import OTHER, Opinion
from ray_absa.text.segments import Span, has_content

_NEUTRAL = np.array([0, 1, 0], np.float32)
NOT_MENTIONED = 0.01  # under this probability, a category that is asked about is neutral
# Words that plainly speak of one category make a doubtful one less likely, by this for each logit.
_RIVALRY = 0.1
# In logits. A word outside every term and phrase is less likely to be what a review is about.
_OUTSIDE_PENALTY = 1.6
# A stop word that is surely outside them gets this logit unscored, which halves the work.
_SURELY_OUTSIDE, _STOP_WORD_LOGIT = 0.9, -20.0

# So that a list of near-synonyms cannot multiply the opinions without bound.
_MOST_OF_SENTENCE = 8
_MOST_OF_MENTION = 2


def _best(logits: Floats, most: int) -> tuple[Ints, Ints]:
    """Return the rows and columns of the positive logits, with at most `most` in a row."""
    chosen = logits > 0
    crowded = np.flatnonzero(chosen.sum(1) > most)
    chosen[crowded[:, None], np.argsort(-logits[crowded], kind="stable")[:, most:]] = False
    rows, columns = np.nonzero(chosen)
    return rows, columns


def _outside(reading: Reading) -> Floats:
    """Return each word's chance of being in no term or phrase, or 0 if the model cannot tell."""
    if not (reading.config.finds_terms and reading.config.finds_phrases):
        return np.zeros(reading.first_words[-1], np.float32)
    return np.minimum(reading.tag_chances[:, 0], reading.phrase_tag_chances[:, 0])


class DescribedCategories:
    """Files the terms and phrases of one pass under the categories of each document's domain."""

    def __init__(self, reading: Reading, index: CategoryIndex) -> None:
        self._reading, self._index = reading, index
        self._domains = index.domains_of(reading)
        lists = {domain: index.names(domain) for domain in dict.fromkeys(self._domains)}
        self._names = [lists[domain] for domain in self._domains]

        # By word and category. The columns beyond a domain's own list are never chosen.
        shape = reading.first_words[-1], max(map(len, lists.values()))
        self._logits = np.full(shape, -np.inf, np.float32)
        outside, first_words = _outside(reading), reading.encoded.first_words
        self._penalties = _OUTSIDE_PENALTY * outside
        self._skipped = reading.encoded.is_stop_word & (outside > _SURELY_OUTSIDE)
        for domain, names in lists.items():
            documents = np.flatnonzero([each == domain for each in self._domains])
            words, _ = ranges(first_words[documents], first_words[documents + 1])
            skipped = self._skipped[words]
            self._logits[words[skipped], : len(names)] = _STOP_WORD_LOGIT
            for some, logits in index.logits(domain, reading, words[~skipped]):
                self._logits[some, : len(names)] = logits - self._penalties[some, None]

        # By document: the (sentence, category, probability) of each category that is mentioned.
        self._mentioned: dict[int, list[tuple[int, int, float]]] = defaultdict(list)
        starts, stops = reading.encoded.sentence_words[:-1], reading.encoded.sentence_words[1:]
        by_sentence = reduced(np.maximum, self._logits, starts, stops)
        sentences, categories = _best(by_sentence, _MOST_OF_SENTENCE)
        probabilities = sigmoid(by_sentence[sentences, categories]).astype(float).round(6)
        columns = (reading.documents_of(starts[sentences]), starts[sentences], categories)
        rows = zip(*(each.tolist() for each in (*columns, probabilities)), strict=True)
        for document, word, category, probability in rows:
            sentence = self._sentence(document, word)
            self._mentioned[document].append((sentence, category, probability))
        # The probability of each category that a mention or its linked ones speak of.
        self._of_mention: dict[Mention, dict[int, float]] = {}

    def classify(self, mentions: Sequence[Mention]) -> None:
        """Find the categories of these terms and phrases. Call it before the other methods."""
        if not mentions:
            return
        logits = reduced(np.maximum, self._logits, *word_ranges(mentions))
        rows, categories = _best(logits, _MOST_OF_MENTION)
        probabilities = sigmoid(logits[rows, categories]).astype(float).round(6)
        found = zip(rows.tolist(), categories.tolist(), probabilities.tolist(), strict=True)
        own: dict[Mention, dict[int, float]] = {mention: {} for mention in mentions}
        for row, category, probability in found:
            own[mentions[row]][category] = probability
        for mention in mentions:
            shared = self._of_mention[mention] = own[mention].copy()
            for part in mention.linked:
                for category, probability in own[part].items():
                    if probability > shared.get(category, 0):
                        shared[category] = probability

    def category_of(self, term: Mention) -> str | None:
        """Return the category that fits a term and its phrases best, if any fits."""
        found = self._of_mention[term]
        return self._names[term.document][max(found, key=found.__getitem__)] if found else None

    def found(self, index: int, mentions: Sequence[Mention]) -> list[Opinion]:
        """Return a document's category opinions: one for each sentence, category and polarity.

        `mentions` are its phrases, and its terms that have none.
        """
        document, base = self._reading.documents[index], self._reading.first_words[index]
        names = self._names[index]
        filed: dict[tuple[int, str], list[tuple[float, Mention]]] = defaultdict(list)
        unfiled: dict[int, list[Mention]] = defaultdict(list)
        spoken_for: set[tuple[int, int]] = set()
        for mention in mentions:
            sentence = document.sentence_of_word(mention.first - base)
            categories = self._of_mention[mention]
            for category, probability in categories.items():
                filed[sentence, names[category]].append((probability, mention))
                spoken_for.add((sentence, category))
                for term in mention.linked:
                    spoken_for.add((document.sentence_of_word(term.first - base), category))
            if not categories and (mention.is_phrase or mention.polarity != "neutral"):
                unfiled[sentence].append(mention)

        opinions = []
        for sentence, category, probability in self._mentioned.get(index, ()):
            if (sentence, category) in spoken_for:
                continue
            # The words that name the category are outside any term or phrase.
            first, stop = document.words_of(sentence)
            words = slice(base + first, base + stop)
            logits = self._logits[words, category]
            if unfiled[sentence]:
                best = words.start + int(logits.argmax())
                nearest = min(unfiled[sentence], key=lambda mention: abs(mention.first - best))
                unfiled[sentence].remove(nearest)
                filed[sentence, names[category]].append((probability, nearest))
            elif has_content(document.plain.text, *document.sentences[sentence]):
                opinions.append(self._pooled(index, names[category], words, logits))
        for sentence, left in unfiled.items():
            filed[sentence, OTHER] += [(mention.certainty, mention) for mention in left]

        for (sentence, name), members in filed.items():
            opinions += category_opinions(document, sentence, name, members)
        return opinions

    def given(
        self, index: int, name: str, phrases: Sequence[Mention], within: Span | None = None
    ) -> Opinion:
        """Return the verdict on any category, in a whole document or `within` a span of it."""
        document, base = self._reading.documents[index], self._reading.first_words[index]
        first, stop = document.words_in(*within) if within else (0, len(document.words))
        words = slice(base + first, base + stop)
        logits, bias = self.word_logits(index, name, words), self._reading.config.asked_neutral_bias
        return self._pooled(index, name, words, logits, phrases, bias)

    def word_logits(self, index: int, name: str, words: slice) -> Floats:
        """Return, for some words of a document, the logit that each speaks of a category."""
        if name in self._names[index]:
            return self._logits[words, self._names[index].index(name)]
        logits = self._index.logits_of_one(self._domains[index], name, self._reading.topics(words))
        return np.where(self._skipped[words], _STOP_WORD_LOGIT, logits - self._penalties[words])

    def _sentence(self, index: int, word: int) -> int:
        return self._reading.documents[index].sentence_of_word(
            word - self._reading.first_words[index]
        )

    def _pooled(
        self,
        index: int,
        name: str,
        words: slice,
        logits: Floats,
        phrases: Sequence[Mention] = (),
        neutral_bias: float = 0,
    ) -> Opinion:
        """Judge a category by the words that speak of it, weighted as in training."""
        reading, config = self._reading, self._reading.config
        document, best = reading.documents[index], int(logits.argmax())
        logit = logits[best]
        if logit < 0:
            logit *= 1 + _RIVALRY * self._logits[words].max(initial=0)
        mentioned = float(sigmoid(logit))
        polarity = softmax(logits) @ reading.polarity[words]
        probabilities = softmax(polarity / config.category_temperature + neutral_bias * _NEUTRAL)
        if mentioned < NOT_MENTIONED:
            probabilities = mentioned * probabilities + (1 - mentioned) * _NEUTRAL
        sentence = self._sentence(index, words.start + best)
        span = document.span_of_sentence(sentence)
        opinion = opinion_on(document, name, probabilities, config, span, mentioned)
        if mentioned >= NOT_MENTIONED:
            opinion.phrases = [
                phrase.phrase(document.text)
                for phrase in phrases
                if phrase.polarity == opinion.polarity
                and self._bears_on(index, phrase, sentence, words.start + best)
            ]
        return opinion

    def _bears_on(self, index: int, phrase: Mention, sentence: int, word: int) -> bool:
        """Whether a phrase holds the word or judges it, or has no term and shares its sentence."""
        if any(part.first <= word < part.stop for part in (phrase, *phrase.linked)):
            return True
        return not phrase.linked and self._sentence(index, phrase.first) == sentence
