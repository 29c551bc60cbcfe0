"""Gather, from reviews that the model has read, how each opinion word and phrase is used."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from ray_absa.lexicon.enforcement import SIGNS, category_of
from ray_absa.lexicon.table import GENERIC, Key
from ray_absa.lexicon.uses import Use, UseFinder, is_turning
from ray_absa.records import OTHER, Opinion
from ray_absa.text.document import Document
from ray_absa.text.rules import ENGLISH, rules_of
from ray_absa.text.segments import Span
from ray_absa.text.tokens import normal_form

_FEWEST_AS_PHRASE = 3
_USUALLY = 0.8
_MOST_WORDS = 3
_ENTRY = re.compile(r"[^\W_][\w '/-]*[^\W_]")
_JOIN = re.compile(r"\s*(?:,|,?\s*(?:and|&)|(?P<contrast>,?\s*(?:but|yet)))\s*", re.IGNORECASE)
_LONGEST_JOIN = 8  # characters


@dataclass(frozen=True, slots=True)
class Scored:
    """A review, and what the model found in it."""

    text: str
    opinions: list[Opinion]


@dataclass(frozen=True, slots=True)
class Observation:
    """One use of an entry."""

    review: int
    is_phrase: bool  # whether the model took it for an opinion
    # The opinions that rest on it, by the model's verdict: negative, neutral and positive.
    # One that has several phrases is shared between them.
    opinions: tuple[float, float, float]
    is_missed: bool  # whether its sentence has no verdict at all
    joined: int  # the signs that the phrases joined to it by "and" or "but" imply, summed
    sentence: Span


@dataclass
class Evidence:
    """The plain uses of each entry, and each review's counts of negative and positive opinions."""

    uses: dict[Key, list[Observation]] = field(default_factory=lambda: defaultdict(list))
    counts: list[tuple[int, int]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    # Of all the uses of an entry, plain or not: those in an opinion phrase, and those outside.
    in_phrases: Counter[str] = field(default_factory=Counter)
    passed_over: Counter[str] = field(default_factory=Counter)

    def share_in_phrases(self, entry: str) -> float:
        """Return how often an entry's words are part of an opinion. "Right" seldom is."""
        return self.in_phrases[entry] / (self.in_phrases[entry] + self.passed_over[entry])


def candidates(reviews: Iterable[Scored]) -> dict[str, int]:
    """Return the short phrases that the model often finds, each with its usual sign or 0."""
    signs: dict[str, Counter[int]] = defaultdict(Counter)
    for review in reviews:
        for text, polarity in {(p.text, p.polarity) for o in review.opinions for p in o.phrases}:
            if entry := _entry_of(text):
                signs[entry][SIGNS[polarity]] += 1
    return {
        entry: next((sign for sign in (-1, 1) if counts[sign] >= _USUALLY * counts.total()), 0)
        for entry, counts in signs.items()
        if counts.total() >= _FEWEST_AS_PHRASE
    }


def _entry_of(phrase: str) -> str:
    """Return a phrase without words such as "very", or "" if it cannot be an entry."""
    rules = rules_of(ENGLISH)
    words = list(dropwhile(rules.degree_words.__contains__, normal_form(phrase).split()))
    entry = " ".join(words)
    if len(words) > _MOST_WORDS or not _ENTRY.fullmatch(entry) or is_turning(words[-1], rules):
        return ""
    return entry


def gather(reviews: Iterable[Scored], entries: Mapping[str, int]) -> Evidence:
    """Return the uses of `entries` in `reviews`: all of them, and those under each category."""
    evidence, find = Evidence(), UseFinder(entries)
    for number, review in enumerate(reviews):
        signs = [SIGNS[opinion.polarity] for opinion in review.opinions]
        evidence.counts.append((signs.count(-1), signs.count(1)))
        evidence.texts.append(review.text)
        for use in find(Document(review.text), review.opinions):
            (evidence.in_phrases if use.phrase else evidence.passed_over)[use.entry] += 1
            if use.is_plain:
                for aspect, observation in _observed(number, review, use, entries):
                    evidence.uses[use.entry, aspect].append(observation)
    return evidence


def _observed(
    number: int, review: Scored, use: Use, usual: Mapping[str, int]
) -> Iterator[tuple[str, Observation]]:
    nearby = [o for o in review.opinions if o.sentence_start == use.sentence[0]]
    if not use.phrase:
        is_missed = all(opinion.polarity == "neutral" for opinion in nearby)
        yield GENERIC, Observation(number, False, (0, 0, 0), is_missed, 0, use.sentence)
        return
    joined = _joined(review.text, use.phrase, nearby, usual)
    shares: dict[str, list[float]] = defaultdict(lambda: [0, 0, 0])
    for opinion in review.opinions:
        if any((phrase.start, phrase.end) == use.phrase for phrase in opinion.phrases):
            for aspect in (GENERIC, category_of(opinion)):
                shares[aspect][SIGNS[opinion.polarity] + 1] += 1 / len(opinion.phrases)
    for aspect, (negative, neutral, positive) in shares.items():
        if aspect != OTHER:
            opinions = negative, neutral, positive
            yield aspect, Observation(number, True, opinions, False, joined, use.sentence)


def _joined(text: str, span: Span, opinions: Sequence[Opinion], usual: Mapping[str, int]) -> int:
    """Return the sum of the signs of the phrases next to `span`, each reversed across "but".

    A phrase counts with its usual sign if it has one, since the model's verdict on it here leans
    towards its verdict on the phrase in question.
    """
    total = 0
    signs = {(p.start, p.end): SIGNS[p.polarity] for opinion in opinions for p in opinion.phrases}
    for other, sign in signs.items():
        (_, start), (end, _) = sorted((span, other))
        if 0 < end - start <= _LONGEST_JOIN and (join := _JOIN.fullmatch(text, start, end)):
            joined = usual.get(_entry_of(text[slice(*other)])) or sign
            total += -joined if join["contrast"] else joined
    return total
