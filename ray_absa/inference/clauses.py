"""The clause around each opinion, and its topic vector. Themes are made from these."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ray_absa.inference.category_vectors import unit
from ray_absa.inference.reading import Reading
from ray_absa.inference.spans import Mention, word_ranges
from ray_absa.records import Clause
from ray_absa.text.document import Document
from ray_absa.text.rules import lower

_MARKS = frozenset(",;:()|")
_REACH = 10  # words on each side of the opinion
_EMPHASIS = 0.5  # the weight of the term's vector, and of the phrase's, beside the clause's


def clauses_of(reading: Reading, mentions: Sequence[Mention]) -> dict[int, list[Clause]]:
    """Return, by document, the clauses of its phrases and phrase-less terms, unless neutral."""
    leading: dict[tuple[int, int, str], Mention] = {}  # the first in each clause
    for mention in mentions:
        if mention.polarity != "neutral":
            base, first, stop = reading.first_words[mention.document], mention.first, mention.stop
            for part in mention.linked:
                first, stop = min(first, part.first), max(stop, part.stop)
            first, stop = _widened(reading.documents[mention.document], first - base, stop - base)
            leading.setdefault((base + first, base + stop, mention.polarity), mention)
    clauses: dict[int, list[Clause]] = defaultdict(list)
    if not leading:
        return clauses

    places = sorted(leading)
    own = [leading[place] for place in places]
    linked = [number for number, mention in enumerate(own) if mention.linked]
    vectors = unit(reading.summed_topics(*np.array([place[:2] for place in places]).T))
    vectors += _EMPHASIS * unit(reading.summed_topics(*word_ranges(own)))
    others = word_ranges([own[number].linked[0] for number in linked])
    vectors[linked] += _EMPHASIS * unit(reading.summed_topics(*others))
    for (first, stop, polarity), mention, vector in zip(places, own, unit(vectors), strict=True):
        base = reading.first_words[mention.document]
        span = reading.documents[mention.document].span_of_words(first - base, stop - base)
        clauses[mention.document].append(Clause(*span, polarity, vector))
    return clauses


def _widened(document: Document, first: int, stop: int) -> tuple[int, int]:
    """Extend some words on each side, up to a comma, a conjunction or the sentence's end."""
    joiners, text, words = document.rules.clause_joiners, document.plain.text, document.words

    def is_boundary(word: int) -> bool:
        start, end = words[word]
        form = lower(text[start:end])
        return form in _MARKS or form in joiners

    lowest = max(first - _REACH, document.words_of(document.sentence_of_word(first))[0])
    highest = min(stop + _REACH, document.words_of(document.sentence_of_word(stop - 1))[1])
    while first > lowest and not is_boundary(first - 1):
        first -= 1
    while stop < highest and not is_boundary(stop):
        stop += 1
    return first, stop
