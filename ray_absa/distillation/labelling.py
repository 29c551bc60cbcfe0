"""Have a teacher label raw text."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ray_absa.inference import spans
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.inference.reading import softmax
from ray_absa.labels import CategoryLabel, Example, PhraseLabel, TermLabel
from ray_absa.records import POLARITIES
from ray_absa.text.document import Document
from ray_absa.text.rules import ENGLISH
from ray_absa.training.word_labels import WordLabels

_LEAST_PRESENCE = 0.05  # below this, a teacher's polarity for the category is noise
_EMPTY_SHARE_KEPT = 0.5


def label(
    teacher: OnePassAnalyzer, texts: Sequence[str], domain: str, language: str = ENGLISH
) -> list[Example]:
    """Return model-labelled examples, with the teacher's probabilities as soft targets.

    Categories are labelled only if the teacher was trained on that domain's.
    """
    config = teacher.config
    documents = [document for text in texts if (document := Document(text, language)).words]
    if not documents:
        return []
    described = config.own_categories.get(domain, ()) if config.has_topics else ()
    names = config.domains.get(domain) or [category.name for category in described]
    reading = teacher.read(documents)
    categories = teacher.with_categories(domain).categories_in(reading) if names else None
    found_terms, found_phrases = spans.found_terms(reading), spans.found_phrases(reading)
    spans.link(reading, found_phrases, found_terms)
    terms, phrases = defaultdict(list), defaultdict(list)
    for term in found_terms:
        probabilities = tuple(term.probabilities.values())
        terms[term.document].append(TermLabel(*term.span, term.polarity, probabilities))
    for phrase in found_phrases:
        judged = tuple(term.span for term in phrase.linked)
        phrases[phrase.document].append(PhraseLabel(*phrase.span, phrase.polarity, judged))

    tags, polarity = reading.tag_chances, softmax(reading.polarity)
    phrase_tags = reading.phrase_tag_chances if config.finds_phrases else np.zeros_like(tags)
    examples = []
    for index, document in enumerate(documents):
        words = slice(*reading.first_words[index : index + 2])
        opinions = [categories.given(index, name, ()) for name in names] if categories else []
        examples.append(
            Example(
                document.text,
                tuple(terms[index]),
                tuple(
                    CategoryLabel(o.aspect, o.polarity, tuple(o.probabilities.values()), presence)
                    for o in opinions
                    if (presence := o.mentioned or 0) >= _LEAST_PRESENCE
                ),
                domain,
                all_terms_marked=config.finds_terms,
                categories_checked=frozenset(names),
                word_probabilities=WordLabels(
                    tags[words], phrase_tags[words], polarity[words]
                ).packed(),
                phrases=tuple(phrases[index]),
                all_phrases_marked=config.finds_phrases,
                language=language,
            )
        )
    return examples


def informative(examples: Sequence[Example], seed: int) -> list[Example]:
    """Return the examples without half of those with no term or phrase, which teach the least."""
    draw = random.Random(seed)
    return [
        e
        for e in examples
        if e.terms or e.phrases or not e.all_terms_marked or draw.random() < _EMPTY_SHARE_KEPT
    ]


def with_neutral_odds(example: Example, factor: float) -> Example:
    """Return a model-labelled example with the odds that each term is neutral scaled."""

    def scaled(term: TermLabel) -> TermLabel:
        negative, neutral, positive = term.probabilities or ()
        odds = (negative, neutral * factor, positive)
        polarity = POLARITIES[odds.index(max(odds))]
        return replace(term, polarity=polarity, probabilities=tuple(o / sum(odds) for o in odds))

    words = WordLabels.of(example)
    odds = words.polarity * np.array([1, factor, 1], np.float32)
    words = replace(words, polarity=odds / odds.sum(-1, keepdims=True))
    terms = tuple(map(scaled, example.terms))
    return replace(example, terms=terms, word_probabilities=words.packed())
