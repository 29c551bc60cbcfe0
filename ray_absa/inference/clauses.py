"""The clause around each opinion, and its topic vector. Themes are made from these."""

from collections.abc import Sequence

from ray_absa.inference.category_vectors import unit
from ray_absa.inference.reading import Reading
from ray_absa.inference.spans import Mention
from ray_absa.records import Clause
from ray_absa.text.document import Document
from ray_absa.text.rules import lower

_MARKS = frozenset(",;:()|")
_REACH = 10  # words on each side of the opinion
_EMPHASIS = 0.5  # the weight of the term's vector, and of the phrase's, beside the clause's


def clauses_of(reading: Reading, mentions: Sequence[Mention]) -> list[Clause]:
    """Return the clauses of one document's phrases and phrase-less terms, unless neutral."""
    clauses: dict[tuple[int, int, str], Clause] = {}
    for mention in mentions:
        if mention.polarity == "neutral":
            continue
        document, base = reading.documents[mention.document], reading.first_words[mention.document]
        parts = (mention, *mention.linked)
        first, stop = min(p.first for p in parts) - base, max(p.stop for p in parts) - base
        first, stop = _widened(document, first, stop)
        if (first, stop, mention.polarity) not in clauses:
            vector = unit(reading.topics[base + first : base + stop].sum(0))
            for part in parts[:2]:
                vector += _EMPHASIS * unit(reading.topics[part.first : part.stop].sum(0))
            span = document.span_of_words(first, stop)
            clauses[first, stop, mention.polarity] = Clause(*span, mention.polarity, unit(vector))
    return [clauses[key] for key in sorted(clauses)]


def _widened(document: Document, first: int, stop: int) -> tuple[int, int]:
    """Extend some words on each side, up to a comma, a conjunction or the sentence's end."""
    joiners = document.rules.clause_joiners

    def is_boundary(word: int) -> bool:
        form = lower(document.plain.text[slice(*document.words[word])])
        return form in _MARKS or form in joiners

    lowest = max(first - _REACH, document.words_of(document.sentence_of_word(first))[0])
    highest = min(stop + _REACH, document.words_of(document.sentence_of_word(stop - 1))[1])
    while first > lowest and not is_boundary(first - 1):
        first -= 1
    while stop < highest and not is_boundary(stop):
        stop += 1
    return first, stop
