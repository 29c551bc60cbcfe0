"""Make examples from opinion tuples: (term, phrase, polarity, category), each part optional."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ray_absa.datasets.categories import descriptions
from ray_absa.labels import CategoryLabel, Example, PhraseLabel, Span, TermLabel


class OpinionTuple(NamedTuple):
    """One labelled opinion. Its polarity is null if the annotators called it a conflict."""

    term: Span | None
    phrase: Span | None
    polarity: str | None
    category: str | None = None


def example_of(text: str, opinions: Sequence[OpinionTuple], complete: bool = True) -> Example:
    """Return the example of a source that marks only the terms that are judged.

    Each term and phrase is kept once. `complete` is false if some of the text's labels were lost.
    """
    verdicts: dict[Span, set[str | None]] = {}
    links: dict[tuple[Span, str], set[Span]] = {}
    categories = []
    for term, phrase, polarity, category in opinions:
        if term:
            verdicts.setdefault(term, set()).add(polarity)
        if phrase and polarity:
            links.setdefault((phrase, polarity), set()).update([term] if term else [])
        if category:
            spans = tuple(span for span in (term, phrase) if span)
            categories.append(CategoryLabel(category, polarity, spans=spans))
    return Example(
        text,
        terms=tuple(
            TermLabel(*span, said.pop() if len(said) == 1 else None)
            for span, said in sorted(verdicts.items())
        ),
        phrases=tuple(
            PhraseLabel(*span, polarity, tuple(sorted(terms)))
            for (span, polarity), terms in sorted(links.items())
        ),
        categories=tuple(dict.fromkeys(categories)),
        all_terms_marked=complete,
        all_phrases_marked=complete and all(o.polarity for o in opinions if o.phrase),
        mentions_marked=False,
        implicit_opinions=sum(opinion.phrase is None for opinion in opinions),
    )


def with_categories_checked(examples: Iterable[Example], scheme: str | None) -> list[Example]:
    """Return the examples, marked as checked for every category that any of them has."""
    examples = list(examples)
    names = frozenset(label.name for example in examples for label in example.categories)
    if not names:
        return examples
    described = descriptions(names, scheme)
    return [replace(e, categories_checked=names, descriptions=described) for e in examples]


def distance(first: Span | None, second: Span | None) -> int:
    """Return the number of characters between two spans, or 0 if there are not two."""
    return max(first[0] - second[1], second[0] - first[1]) if first and second else 0
