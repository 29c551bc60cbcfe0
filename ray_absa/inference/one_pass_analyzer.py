"""The Analyzer of the one-pass model."""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from typing import Any

import numpy as np

from ray_absa.inference import spans
from ray_absa.inference.analyzer import Analyzer, PendingText
from ray_absa.inference.category_index import CategoryIndex, guessed_domains
from ray_absa.inference.category_vectors import unit
from ray_absa.inference.clauses import clauses_of
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.described_categories import DescribedCategories
from ray_absa.inference.encoding import Encoder, Floats
from ray_absa.inference.explanation import Explanation, by_word
from ray_absa.inference.fixed_categories import FixedCategories
from ray_absa.inference.inputs import chunks
from ray_absa.inference.reading import Reading
from ray_absa.inference.second_pass import aspect_names, judged_again
from ray_absa.inference.selection import Selection
from ray_absa.inference.spans import Mention
from ray_absa.lexicon.table import Lexicon
from ray_absa.records import OTHER, Opinion
from ray_absa.text.document import Document
from ray_absa.text.language import Guess, detect_language
from ray_absa.text.markup import without_markup
from ray_absa.text.tokens import normal_form

ByReader = dict["OnePassAnalyzer", dict[int, Document]]  # each document under its text's number


class OnePassAnalyzer(Analyzer):
    """Reads each text once, and takes its terms, phrases and categories from that pass."""

    config: OnePassConfig
    finds_aspects = True

    def read(
        self, documents: Sequence[Document], words: Sequence[list[str]] | None = None
    ) -> Reading:
        """Return the logits of one pass over documents, each of which has a word."""
        return Reading(self.config, self._runtime, documents, self._encode(documents, words))

    def categories_in(self, reading: Reading) -> DescribedCategories | FixedCategories:
        """Return what gives the category opinions of a pass."""
        if self.has_topics:
            return DescribedCategories(reading, self._index)
        return FixedCategories(reading, self._selection.domain, self._selection.names(self.config))

    def guess_domains(self, texts: Sequence[str]) -> list[str]:
        """Return the domain of each text that has a word, and is in a language that is read."""
        languages = self.languages
        domains: dict[int, str] = {}
        for reader, documents in self._by_reader(texts).items():
            read = {n: d for n, d in documents.items() if d.words and d.language in languages}
            parts = (guessed_domains(reader.read(part)) for part in chunks(list(read.values())))
            domains.update(zip(read, chain.from_iterable(parts), strict=True))
        return [domains[number] for number in sorted(domains)]

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return the unit topic vector of each text, as a row. All languages share one space."""
        if not self.has_topics:
            return super().embed(texts)
        vectors = np.zeros((len(texts), self.config.topic_width), np.float32)
        for number, words in self._numbered_topics(self._by_reader(texts)):
            vectors[number] = words.sum(0)
        return unit(vectors)

    def _by_reader(self, texts: Sequence[str]) -> ByReader:
        """Sort texts by model. One of doubtful language, often a category's name, stays here."""
        languages = self.languages
        grouped: dict[Any, dict[int, Document]] = defaultdict(dict)
        for number, text in enumerate(texts):
            code = detect_language(without_markup(text), languages).code
            grouped[self._reader_of(Guess(code))][number] = Document(text, code)
        return grouped

    def word_topics(self, texts: Sequence[str]) -> list[tuple[Document, Floats]]:
        """Return each wording of the categories, with the topic vector of each of its words."""
        if self._selection.categories is None:  # the built-in lists are in English
            by_reader = {self: dict(enumerate(map(Document, texts)))}
        else:
            by_reader = self._by_reader(texts)
        topics = dict(self._numbered_topics(by_reader))
        documents = ChainMap(*by_reader.values())
        return [(documents[number], topics[number]) for number in range(len(texts))]

    @staticmethod
    def _numbered_topics(by_reader: ByReader) -> Iterator[tuple[int, Floats]]:
        for reader, documents in by_reader.items():
            yield from zip(documents, reader._plain_topics(documents.values()), strict=True)

    def _plain_topics(self, documents: Iterable[Document]) -> Iterator[Floats]:
        """Yield the topic vector of each word of each text, whatever the user's lexicon says."""
        for part in chunks([d if d.words else Document(".") for d in documents]):
            reading = Reading(self.config, self._runtime, part, self._encode_plain(part))
            yield from (reading.topics(slice(*words)) for words in pairwise(reading.first_words))

    def _use(self, lexicon: Lexicon) -> None:
        self._encode = Encoder(self.config, self._tokenizer, lexicon, self._own_lexicon)
        if lexicon is self._own_lexicon:
            self._encode_plain = self._encode
        # Fixed categories have their own columns of lexicon values. Others need a second pass.
        self._aspect_words = {} if self.config.fixed_categories else lexicon.words_by_aspect()
        self._aspect_encoders: dict[str, Encoder] = {}

    def _select(self, selection: Selection) -> None:
        super()._select(selection)
        self._index = CategoryIndex(
            self.config, selection, self.word_topics, self._runtime.threads, self._stored_wordings
        )

    def _known_categories(self) -> Collection[str]:
        return self._index.known if self.has_topics else self.config.categories

    def _run(self, texts: Sequence[PendingText], clauses: bool) -> None:
        documents = [text.document for text in texts]
        words = list(map(self._words, documents))
        reading = self.read(documents, words)
        asked = [
            (index, target)
            for index, text in enumerate(texts)
            for target in text.targets or ()
            if not isinstance(target, str)
        ]
        terms = spans.given_terms(reading, asked)
        if any(text.targets is None for text in texts):
            terms += [t for t in spans.found_terms(reading) if texts[t.document].targets is None]
        phrases = spans.found_phrases(reading)
        spans.link(reading, phrases, terms)
        spans.reconcile(phrases)
        categories = self.categories_in(reading)
        categories.classify(terms + phrases)

        mentions = phrases + [term for term in terms if not term.linked]
        mentions = [mention for mention in mentions if texts[mention.document].targets is None]
        mentions.sort(key=attrgetter("first"))
        if clauses and self.has_topics:
            for index, found in clauses_of(reading, mentions).items():
                texts[index].result.clauses = found

        terms_of, phrases_of, mentions_of = map(_by_document, (terms, phrases, mentions))
        for index, text in enumerate(texts):
            opinions = [spans.term_opinion(reading, term) for term in terms_of[index]]
            for opinion, term in zip(opinions, terms_of[index], strict=True):
                opinion.category = categories.category_of(term)
            if text.targets is None:
                opinions += categories.found(index, mentions_of[index])
                opinions.sort(key=attrgetter("sentence_start"))
            else:
                on_terms = iter(opinions)
                opinions = [
                    categories.given(index, t, phrases_of[index])
                    if isinstance(t, str)
                    else next(on_terms)
                    for t in text.targets
                ]
            text.result.opinions = opinions
        self._judge_by_aspect(texts, words)

    def _judge_by_aspect(self, texts: Sequence[PendingText], words: Sequence[list[str]]) -> None:
        """Read a text again for each of its aspects that has corrections or lexicon entries."""
        special = {*self._aspect_words, *(self._corrections.aspects if self._corrections else ())}
        # By aspect: each text, its words for that aspect, and the places of those with entries.
        again: dict[str, list[tuple[PendingText, list[str], list[int]]]] = defaultdict(list)
        for text, as_read in zip(texts, words, strict=True) if special else ():
            named = {name for opinion in text.result.opinions for name in aspect_names(opinion)}
            for aspect in named & special:
                rewritten = self._words(text.document, aspect)
                entries = self._aspect_words.get(aspect, ())
                places = [
                    place
                    for place, (word, before) in enumerate(zip(rewritten, as_read, strict=True))
                    if word != before or normal_form(word) in entries
                ]
                if places:
                    again[aspect].append((text, rewritten, places))

        for aspect, pending in sorted(again.items()):
            documents = [text.document for text, _, _ in pending]
            encoded = self._encoder_for(aspect)(documents, [each for _, each, _ in pending])
            reading = Reading(self.config, self._runtime, documents, encoded)
            categories = self.categories_in(reading)
            for index, (text, _, places) in enumerate(pending):
                text.result.opinions = [
                    judged_again(reading, categories, index, opinion, places)
                    if aspect in aspect_names(opinion)
                    else opinion
                    for opinion in text.result.opinions
                ]

    def _encoder_for(self, aspect: str) -> Encoder:
        if aspect not in self._aspect_words:
            return self._encode
        if aspect not in self._aspect_encoders:
            lexicon = self._lexicon.for_aspect(aspect)
            encoder = Encoder(self.config, self._tokenizer, lexicon, self._own_lexicon)
            self._aspect_encoders[aspect] = encoder
        return self._aspect_encoders[aspect]

    def _explain(self, document: Document, opinion: Opinion) -> Explanation:
        start, end = opinion.sentence_start, opinion.sentence_end
        sentence = Document(document.text[start:end], document.language)
        aspect = opinion.aspect.lower()
        encoded = self._encoder_for(aspect)([sentence], [self._words(sentence, aspect)])
        fixed = None
        if not isinstance(target := opinion.target, str):
            first, stop = sentence.words_in(target[0] - start, target[1] - start)
        elif target == OTHER and opinion.phrases and start <= opinion.phrases[0].start < end:
            phrase = opinion.phrases[0]
            first, stop = sentence.words_in(phrase.start - start, phrase.end - start)
        else:
            categories = self.categories_in(
                Reading(self.config, self._runtime, [sentence], encoded)
            )
            if isinstance(categories, FixedCategories):
                fixed = self.config.categories.index(target)
                first, stop = encoded.window_words[categories.surest_window(0, fixed, None)[0]]
            else:
                first = int(categories.word_logits(0, target, slice(None)).argmax())
                stop = first + 1

        batch = encoded.batch(encoded.window_words[:, 1].searchsorted([first], "right"))
        (attention,), (local,) = self._runtime(batch.inputs, ("attention", "local_context"))
        if fixed is None:
            own = batch.columns[(batch.words >= first) & (batch.words < stop)]
            rows = attention[own].mean(0), batch.lexicon[0, :, 0], local[own].mean(0)
        else:
            length = batch.mask.shape[1]
            rows = (
                attention[length + fixed],
                batch.lexicon[0, :, 1 + fixed],
                np.zeros_like(local[0]),
            )
        attended, lexicon, tagged = (row[: len(row) - self.config.marks_end] for row in rows)
        return by_word(sentence, opinion, batch.words, batch.columns, attended, lexicon, tagged)


def _by_document(mentions: Sequence[Mention]) -> dict[int, list[Mention]]:
    grouped = defaultdict(list)
    for mention in mentions:
        grouped[mention.document].append(mention)
    return grouped
