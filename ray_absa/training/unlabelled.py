"""Choose sentences from raw reviews, and have a teacher label them."""

import heapq
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ray_absa.datasets.sets import sentence_key
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.labels import CategoryLabel, Example, TermLabel
from ray_absa.readers.dumps import review_sentences
from ray_absa.records import POLARITIES
from ray_absa.text.document import Document
from ray_absa.text.language import foreign_language
from ray_absa.training.collator import by_word, packed
from ray_absa.training.corpus import Corpus
from ray_absa.training.spec import UnlabelledSource

_SENTENCE_CHARACTERS = range(10, 300)
# Turns, negations and wishes are where a small model goes wrong, so they are drawn more often.
_HARD = re.compile(
    r"\b(?:but|though|although|however|except|unfortunately|wish|only|too|not|no|never)\b|n't",
    re.IGNORECASE,
)
_HARD_WEIGHT = 2.5
_LEAST_PRESENCE = 0.05  # below this, a teacher's polarity for the category is noise
_TERMLESS_SHARE_KEPT = 0.5


def choose_sentences(source: UnlabelledSource, corpus: Corpus, seed: int) -> list[str]:
    """A weighted sample, in one pass and bounded memory, without any dev or test sentence."""
    draw = random.Random(seed)
    keyed = (
        (draw.expovariate(_HARD_WEIGHT if _HARD.search(sentence) else 1), sentence)
        for sentence in review_sentences([source.path], source.text_column)
        if len(sentence) in _SENTENCE_CHARACTERS
    )
    # Twice as many, to leave enough once the slower filters have run.
    candidates = [sentence for _, sentence in heapq.nsmallest(2 * source.sentences, keyed)]
    distinct = {sentence_key(sentence): sentence for sentence in candidates}
    usable = (
        s
        for key, s in distinct.items()
        if key and not (corpus.is_held_out(s) or foreign_language(s))
    )
    return list(islice(usable, source.sentences))


def label(teacher: OnePassAnalyzer, sentences: Sequence[str], domain: str) -> list[Example]:
    """Model-labelled examples, with the teacher's probabilities as soft targets."""
    documents = [document for document in map(Document, sentences) if document.words]
    reading = teacher.read(documents)
    checked = frozenset(teacher.config.domains[domain])
    examples = []
    for index, document in enumerate(documents):
        terms = tuple(
            TermLabel(o.start or 0, o.end or 0, o.polarity, tuple(o.probabilities.values()))
            for o in reading.found_terms(index)
        )
        categories = tuple(
            CategoryLabel(o.aspect, o.polarity, tuple(o.probabilities.values()), presence)
            for o, presence in (reading.category(index, name, domain) for name in sorted(checked))
            if presence >= _LEAST_PRESENCE
        )
        marked = teacher.config.finds_terms
        words = packed(reading.by_word(index))
        examples.append(Example(document.text, terms, categories, domain, marked, checked, words))
    return examples


def informative(examples: Sequence[Example], seed: int) -> list[Example]:
    """Thin out the sentences without a term, which teach the least."""
    draw = random.Random(seed)
    return [
        example
        for example in examples
        if example.terms or not example.all_terms_marked or draw.random() < _TERMLESS_SHARE_KEPT
    ]


def with_neutral_odds(example: Example, factor: float) -> Example:
    """A model-labelled example, with the odds that each term is neutral scaled."""

    def scaled(term: TermLabel) -> TermLabel:
        negative, neutral, positive = term.probabilities or ()
        odds = (negative, neutral * factor, positive)
        polarity = POLARITIES[odds.index(max(odds))]
        return replace(term, polarity=polarity, probabilities=tuple(o / sum(odds) for o in odds))

    words = by_word(example) * np.array([(1, 1, 1), (1, factor, 1)])
    probabilities = packed(words / words.sum(-1, keepdims=True))
    return replace(
        example, terms=tuple(map(scaled, example.terms)), word_probabilities=probabilities
    )
