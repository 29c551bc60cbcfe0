"""Read terms, opinion phrases and the links between them from a pass's logits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

import numpy as np

from ray_absa.inference.config import ModelConfig
from ray_absa.inference.encoding import Floats, Ints, ranges
from ray_absa.inference.reading import Reading
from ray_absa.records import Opinion, Phrase, Probabilities
from ray_absa.text.document import Document
from ray_absa.text.segments import Span

_LINK_MARGIN = 1.5  # in logits
# A phrase that is sure enough somewhere takes in the neighbours that are this likely.
_EXTENT = 0.35
_FIRST = itemgetter(0)


@dataclass(slots=True, eq=False)
class Mention:
    """A term or an opinion phrase in a `Reading`."""

    document: int
    first: int  # words, numbered throughout the reading
    stop: int
    span: Span  # of the original text
    polarity: str
    probabilities: Probabilities
    certainty: float  # the probability that it is there
    is_phrase: bool = False
    linked: list["Mention"] = field(default_factory=list)  # a term's phrases, a phrase's terms

    def phrase(self, text: str) -> Phrase:
        """Return the record of this phrase of `text`."""
        start, end = self.span
        return Phrase(text[start:end], start, end, self.polarity)


def verdicts(probabilities: Floats, config: ModelConfig) -> list[tuple[str, Probabilities]]:
    """Return the likeliest polarity and the named probabilities of each row."""
    names = config.polarities
    rows = probabilities.astype(float).round(6).tolist()
    best = probabilities.argmax(1).tolist()
    return [
        (names[n], dict(zip(names, row, strict=True))) for n, row in zip(best, rows, strict=True)
    ]


def opinion_on(
    document: Document,
    target: Span | str,
    probabilities: Floats,
    config: ModelConfig,
    sentence: Span | None = None,
    mentioned: float | None = None,
) -> Opinion:
    """Return the opinion on a term's span or a category.

    `sentence` is by default the one that holds the term, or for a category the whole text.
    """
    (verdict,) = verdicts(probabilities[None], config)
    if isinstance(target, str):
        sentence = sentence or document.span_of_words(0, len(document.words))
        mentioned = mentioned and round(mentioned, 6)
        return Opinion(target, "category", None, None, *sentence, *verdict, mentioned=mentioned)
    sentence = document.sentences_around(*target)
    return Opinion(
        document.text[slice(*target)], "term", *target, *sentence, *verdict, mentioned=1.0
    )


def term_opinion(reading: Reading, term: Mention) -> Opinion:
    """Return the opinion on a term, with its phrases."""
    document, base = reading.documents[term.document], reading.first_words[term.document]
    text = document.text
    return Opinion(
        text[slice(*term.span)],
        "term",
        *term.span,
        *document.sentences_around(*term.span, (term.first - base, term.stop - base)),
        term.polarity,
        dict(term.probabilities),
        mentioned=term.certainty,
        phrases=[phrase.phrase(text) for phrase in term.linked],
    )


def category_opinions(
    document: Document, sentence: int, name: str, members: Sequence[tuple[float, Mention]]
) -> list[Opinion]:
    """Make one opinion of the mentions that share a polarity. A verdict hides mere mentions.

    Each member is a mention in the sentence, after the probability that it is of the category.
    """
    by_polarity: dict[str, list[tuple[float, Mention]]] = {}
    for member in members:
        by_polarity.setdefault(member[1].polarity, []).append(member)
    if len(by_polarity) > 1 and not any(m.is_phrase for _, m in by_polarity.get("neutral", ())):
        by_polarity.pop("neutral", None)

    opinions, (start, end) = [], document.span_of_sentence(sentence)
    for polarity, agreeing in by_polarity.items():
        mentioned, surest = max(agreeing, key=_FIRST) if len(agreeing) > 1 else agreeing[0]
        opinion = Opinion(
            name, "category", None, None, start, end, polarity, surest.probabilities.copy()
        )
        opinion.mentioned = mentioned
        opinion.phrases = [m.phrase(document.text) for _, m in agreeing if m.is_phrase]
        opinions.append(opinion)
    return opinions


def found_terms(reading: Reading) -> list[Mention]:
    """Return the terms that the model finds, in order."""
    if not reading.config.finds_terms:
        return []
    threshold = reading.config.term_threshold
    return _tagged(reading, reading.tag_chances, threshold, threshold, Document.trimmed_term)


def found_phrases(reading: Reading) -> list[Mention]:
    """Return the opinion phrases that the model finds, in order."""
    if not reading.config.finds_phrases:
        return []
    threshold = reading.config.phrase_threshold
    chances = reading.phrase_tag_chances
    phrases = _tagged(reading, chances, threshold, _EXTENT, Document.trimmed_phrase)
    for phrase in phrases:
        phrase.is_phrase = True
    return phrases


def given_terms(reading: Reading, spans: Sequence[tuple[int, Span]]) -> list[Mention]:
    """Return a term for each (document, span of its text)."""
    places = []
    for index, span in spans:
        base, (first, stop) = reading.first_words[index], reading.documents[index].words_in(*span)
        places.append((index, base + first, base + stop, span, 1.0))
    return _judged(reading, places)


def link(reading: Reading, phrases: Sequence[Mention], terms: Sequence[Mention]) -> None:
    """Add to each term the phrases that judge it, and to each phrase its terms."""
    if not phrases or not terms:
        return
    terms = sorted(terms, key=lambda term: term.first)
    phrase_ends, term_ends = (
        np.array([(mention.first, mention.stop - 1) for mention in mentions])
        for mentions in (phrases, terms)
    )
    # A phrase can be linked to the terms that start in its own window.
    cores = reading.encoded.window_words
    cores = cores[cores[:, 0].searchsorted(phrase_ends[:, 0], "right") - 1]
    candidates, owners = ranges(*term_ends[:, 0].searchsorted(cores.T))
    last_words = cores[owners, 1:] - 1
    rows = np.minimum(phrase_ends[owners], last_words)
    columns = reading.columns[np.minimum(term_ends[candidates], last_words)]
    logits = reading.links[rows[:, :, None], columns[:, None, :]].mean((1, 2))
    # A phrase judges its best term, and others only if they fit nearly as well.
    best = np.full(len(phrases), -np.inf)
    np.maximum.at(best, owners, logits)
    linked = (logits > reading.config.link_threshold) & (logits > best[owners] - _LINK_MARGIN)
    for phrase, term in zip(owners[linked].tolist(), candidates[linked].tolist(), strict=True):
        phrases[phrase].linked.append(terms[term])
        terms[term].linked.append(phrases[phrase])


def reconcile(phrases: Sequence[Mention]) -> None:
    """Give a term's only phrase that term's verdict, if the two are opposed and the term is surer.

    Each is judged from its own words, and a lone "lovely" can pass for sarcasm.
    """
    for phrase in phrases:
        if len(phrase.linked) != 1 or (term := phrase.linked[0]).polarity == phrase.polarity:
            continue
        is_opposed = len(term.linked) == 1 and "neutral" not in (term.polarity, phrase.polarity)
        if is_opposed and term.probabilities[term.polarity] > phrase.probabilities[phrase.polarity]:
            phrase.polarity, phrase.probabilities = term.polarity, term.probabilities


def word_ranges(mentions: Sequence[Mention]) -> tuple[Ints, Ints]:
    """Return the first word and the stop word of each mention."""
    table = np.array([(mention.first, mention.stop) for mention in mentions], np.int64)
    firsts, stops = table.reshape(-1, 2).T
    return firsts, stops


def _tagged(
    reading: Reading,
    chances: Floats,
    threshold: float,
    extent: float,
    trimmed: Callable[[Document, int, int], Span | None],
) -> list[Mention]:
    """Decode outside, first-word and later-word tags. No span crosses the end of a sentence."""
    outside, begins, continues = chances.T
    inside = outside < 1 - min(threshold, extent)
    joins = np.zeros(len(inside) + 1, bool)
    joins[1:-1] = inside[1:] & inside[:-1] & (continues > begins)[1:]
    joins[reading.encoded.sentence_words] = False
    firsts = np.flatnonzero(inside & ~joins[:-1])
    stops = np.flatnonzero(inside & ~joins[1:]) + 1
    if not len(firsts):
        return []
    certainties = 1 - np.minimum.reduceat(np.where(inside, outside, 1), firsts).astype(float)

    places = []
    sure = certainties > threshold
    firsts, stops, certainties = firsts[sure], stops[sure], certainties[sure]
    columns = (reading.documents_of(firsts), firsts, stops, certainties.round(6))
    for index, first, stop, certainty in zip(*(each.tolist() for each in columns), strict=True):
        document, base = reading.documents[index], reading.first_words[index]
        if words := trimmed(document, first - base, stop - base):
            span = document.span_of_words(*words)
            places.append((index, base + words[0], base + words[1], span, certainty))
    return _judged(reading, places)


def _judged(reading: Reading, places: list[tuple[int, int, int, Span, float]]) -> list[Mention]:
    """Each place is a document, a first and a stop word, a span and a certainty."""
    if not places:
        return []
    firsts, stops = np.array([place[1:3] for place in places]).T
    judged = verdicts(reading.probabilities(firsts, stops), reading.config)
    return [
        Mention(index, first, stop, span, *verdict, certainty)
        for (index, first, stop, span, certainty), verdict in zip(places, judged, strict=True)
    ]
