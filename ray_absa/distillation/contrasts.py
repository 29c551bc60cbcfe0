"""Made-up texts: opposite opinions, so that a polarity follows its own clause, and fragments."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ray_absa.labels import CategoryLabel, Example, TermLabel

_SURE = 0.9
_LONGEST_CLAUSE = 70  # characters
_TERSE_SHARE = 0.35
_TERSE_FRAGMENTS = 0.7
_LONGEST_ASIDE = 50  # words
_CONTRASTS = (
    " but ",
    ", but ",
    ", but ",
    ", though ",
    " although ",
    ", however ",
    " and ",
    ", ",
    " ",
)
_ADDITIONS = (" and ", ", ", ", and ", "; ", " - ", " ")
_LIST_SEPARATORS = (", ", ", ", ", ", " but ", " and ", "; ")
# "the soup was really bland." says "bland soup".
_PREDICATE = re.compile(
    r" (?:is|was|are|were) (?:very |really |so |pretty |quite |a bit |a little |too |just )?"
    r"([a-z]{3,})(?:[.,!]| and | but |$)"
)

Pool = dict[str, list[Example]]  # clauses by polarity


def make_contrasts(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    """Join short clauses of `examples`, and write terse lists like "good fit, poor stitching"."""
    draw = random.Random(seed)
    clauses: dict[str | None, Pool] = defaultdict(lambda: defaultdict(list))
    phrases: Pool = defaultdict(list)
    for example in examples:
        if polarity := _only_polarity(example):
            clauses[example.domain][polarity].append(example)
        for phrase in _terse_phrases(example):
            phrases[str(phrase.terms[0].polarity)].append(phrase)
    domains = [pool for pool in clauses.values() if pool["positive"] and pool["negative"]]
    sizes = [min(len(pool["positive"]), len(pool["negative"])) for pool in domains]
    terms = sorted({e.text[t.start : t.end].lower() for e in examples for t in e.terms})
    nouns = [term for term in terms if term.isalpha()]

    made = []
    for _ in range(count):
        if phrases["positive"] and phrases["negative"] and draw.random() < _TERSE_SHARE:
            parts = [_any_noun(part, nouns, draw) for part in _opposed(phrases, draw)]
            made.append(_joined(parts, [draw.choice(_LIST_SEPARATORS) for _ in parts[1:]], draw))
        elif domains:
            parts = _opposed(draw.choices(domains, sizes)[0], draw)
            joints = [draw.choice(_CONTRASTS), *(draw.choice(_ADDITIONS) for _ in parts[2:])]
            made.append(_joined(parts, joints, draw))
    return made


def make_fragments(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    """Return two-word reviews and run-ons, which dumps have and labelled sets lack."""
    draw = random.Random(seed)
    phrases = [phrase for example in examples for phrase in _terse_phrases(example)]
    clauses = [example for example in examples if _only_polarity(example)]
    asides = [
        words
        for example in examples
        if example.all_terms_marked and not example.terms
        if (words := re.findall(r"[a-z']+", example.text.lower()))
    ]
    made = []
    for _ in range(count if phrases and clauses and asides else 0):
        if draw.random() < _TERSE_FRAGMENTS:
            made.append(draw.choice(phrases))
            continue
        words = [word for aside in draw.choices(asides, k=4) for word in aside]
        period = draw.choice([1, 1, 3, len(words)])  # some repeat themselves
        aside = " ".join((words[-period:] * _LONGEST_ASIDE)[: draw.randint(5, _LONGEST_ASIDE)])
        clause = draw.choice(clauses)
        lowered = replace(clause, text=clause.text[0].lower()[0] + clause.text[1:])
        made.append(_joined([Example(aside, domain=clause.domain), lowered], [" "], draw))
    return made


def _is_sure(label: TermLabel | CategoryLabel) -> bool:
    return label.polarity is not None and max(label.probabilities or [1]) >= _SURE


def _only_polarity(example: Example) -> str | None:
    """The one verdict of a short text that surely has just one."""
    polarities = {term.polarity for term in example.terms}
    simple = len(example.text) <= _LONGEST_CLAUSE and not re.search(r"[.!?;] | but ", example.text)
    if simple and example.all_terms_marked and len(polarities) == 1:
        return polarities.pop() if all(map(_is_sure, example.terms)) else None
    return None


def _terse_phrases(example: Example) -> Iterator[Example]:
    for term in filter(_is_sure, example.terms):
        if term.polarity != "neutral" and (match := _PREDICATE.match(example.text, term.end)):
            text = f"{match[1]} {example.text[term.start : term.end].lower()}"
            label = replace(term, start=len(match[1]) + 1, end=len(text))
            yield Example(text, (label,), domain=example.domain, all_terms_marked=True)


def _any_noun(phrase: Example, nouns: Sequence[str], draw: random.Random) -> Example:
    """Half the time, swap the term for a rare one: the pattern, not the word, must mark it."""
    if not nouns or draw.random() < 0.5:
        return phrase
    text = phrase.text[: phrase.terms[0].start] + draw.choice(nouns)
    return replace(phrase, text=text, terms=(replace(phrase.terms[0], end=len(text)),))


def _opposed(pool: Pool, draw: random.Random) -> list[Example]:
    polarities = draw.sample(["positive", "negative"], 2)
    if draw.random() < 0.35:
        polarities.insert(draw.randrange(3), draw.choice([name for name in pool if pool[name]]))
    return [draw.choice(pool[polarity]) for polarity in polarities]


def _joined(parts: Sequence[Example], joints: Sequence[str], draw: random.Random) -> Example:
    text = ""
    terms: list[TermLabel] = []
    by_name: dict[str, list[CategoryLabel]] = defaultdict(list)
    for part, joint in zip(parts, ["", *joints], strict=True):
        text += joint
        terms += [replace(t, start=t.start + len(text), end=t.end + len(text)) for t in part.terms]
        end = max([len(part.text.rstrip(" .!")), *(term.end for term in part.terms)])
        text += part.text[:end]
        for label in part.categories:
            by_name[label.name].append(replace(label, spans=()))

    # Categories from different lists cannot be learnt together.
    if len({part.descriptions for part in parts}) > 1:
        by_name.clear()
        parts = [replace(part, categories_checked=frozenset()) for part in parts]
    categories = []
    for labels in by_name.values():
        surest = max(labels, key=lambda label: label.presence)
        agreed = all(c.polarity == surest.polarity for c in labels if c.presence >= 0.5)
        categories.append(surest if agreed else CategoryLabel(surest.name, None))
    checked = frozenset.intersection(*(part.categories_checked for part in parts))
    text += draw.choice([".", ".", "!", ""])
    return Example(
        text,
        tuple(terms),
        tuple(categories),
        parts[0].domain,
        all_terms_marked=True,
        categories_checked=checked,
        mentions_marked=all(part.mentions_marked for part in parts),
        descriptions=parts[0].descriptions,
    )
