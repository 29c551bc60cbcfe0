"""Merge the labels that two sources give to one text."""

import re
from dataclasses import replace

from ray_absa.labels import Example, Span, TermLabel

# Copies differ in these. Other punctuation and emoji may carry the verdict, so they count.
_IGNORED = r"""\s"'`‘’“”"""
_KEPT = re.compile(f"[^{_IGNORED}]")
_DROPPED = re.compile(f"[{_IGNORED}]+")


def merge_key(text: str) -> str:
    """Return what copies of a text share, whatever their case, spacing and quote marks."""
    return _DROPPED.sub("", text.replace("İ", "I").lower())  # İ would become two characters


def merged(first: Example, second: Example) -> Example:
    """Return one example from two whose texts have the same `merge_key`.

    Terms, phrases and categories each come from the one that labels them more fully, and from
    the first if both do. A lower-cased text gives way to one with capitals.
    """
    text = second.text if first.text.islower() and not second.text.islower() else first.text
    first, second = _moved_to(first, text), _moved_to(second, text)

    for_terms = max(first, second, key=lambda e: (e.all_terms_marked, e.mentions_marked))
    terms = list(for_terms.terms)
    if not for_terms.all_terms_marked:
        terms = list(dict.fromkeys(first.terms + second.terms))

    for_phrases = max(first, second, key=lambda e: (e.all_phrases_marked, bool(e.phrases)))
    linked = {span for phrase in for_phrases.phrases for span in phrase.terms}
    terms += [
        t for t in for_phrases.terms if t.target in linked and not _overlapping(t.target, terms)
    ]
    phrases = [
        replace(p, terms=tuple(sorted({s for span in p.terms for s in _overlapping(span, terms)})))
        for p in for_phrases.phrases
    ]

    known = first.categories_checked | {label.name for label in first.categories}
    return replace(
        for_terms,
        terms=tuple(terms),
        phrases=tuple(phrases),
        all_phrases_marked=for_phrases.all_phrases_marked,
        implicit_opinions=for_phrases.implicit_opinions,
        categories=first.categories + tuple(c for c in second.categories if c.name not in known),
        categories_checked=first.categories_checked | second.categories_checked,
        descriptions=tuple(sorted(dict(second.descriptions + first.descriptions).items())),
    )


def _overlapping(span: Span, terms: list[TermLabel]) -> list[Span]:
    """Return the spans of the terms that overlap this one."""
    return [term.target for term in terms if term.start < span[1] and span[0] < term.end]


def _moved_to(example: Example, text: str) -> Example:
    """Return the example with its labels on another copy of its text."""
    if example.text == text:
        return example
    old, new = ([m.start() for m in _KEPT.finditer(copy)] for copy in (example.text, text))

    def moved(span: Span) -> Span:
        inside = [to for at, to in zip(old, new, strict=True) if span[0] <= at < span[1]]
        return (inside[0], inside[-1] + 1) if inside else (0, 0)

    terms = []
    for term in example.terms:
        start, end = moved(term.target)
        terms.append(replace(term, start=start, end=end))
    phrases = []
    for phrase in example.phrases:
        start, end = moved((phrase.start, phrase.end))
        phrases.append(replace(phrase, start=start, end=end, terms=tuple(map(moved, phrase.terms))))
    return replace(
        example,
        text=text,
        terms=tuple(term for term in terms if term.end),
        phrases=tuple(phrase for phrase in phrases if phrase.end),
        categories=tuple(
            replace(label, spans=tuple(span for span in map(moved, label.spans) if span[1]))
            for label in example.categories
        ),
    )
