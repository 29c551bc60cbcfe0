"""Labelled texts: what models are trained and measured on. Offsets count code points."""

from collections.abc import Collection
from dataclasses import dataclass, replace

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class TermLabel:
    """A labelled term. A null polarity ("conflict") still marks it as a term."""

    start: int
    end: int
    polarity: str | None
    probabilities: tuple[float, ...] | None = None  # a teacher's, in POLARITIES order

    @property
    def target(self) -> Span:
        """The span to ask a model about."""
        return self.start, self.end


@dataclass(frozen=True, slots=True)
class PhraseLabel:
    """Words that carry a verdict, and the spans of the terms that they judge, if any."""

    start: int
    end: int
    polarity: str
    terms: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class CategoryLabel:
    """A category that a text speaks of. Its polarity is null if in conflict or not labelled."""

    name: str
    polarity: str | None
    probabilities: tuple[float, ...] | None = None
    presence: float = 1.0  # below 1 when a teacher is unsure that the category is mentioned
    spans: tuple[Span, ...] = ()  # the term and phrase, or the clause, if the source marks them

    @property
    def target(self) -> str:
        """The name to ask a model about."""
        return self.name


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled text, with a record of what its source looked for.

    Only what was looked for can be learnt or measured as absent. A word outside `terms` is a
    negative if `all_terms_marked`, and one outside `phrases` if `all_phrases_marked`. A category
    outside `categories` is a negative if it is in `categories_checked`.
    """

    text: str
    terms: tuple[TermLabel, ...] = ()
    categories: tuple[CategoryLabel, ...] = ()
    domain: str | None = None
    all_terms_marked: bool = False
    categories_checked: frozenset[str] = frozenset()
    word_probabilities: bytes = b""  # a teacher's, packed: there can be a million examples
    phrases: tuple[PhraseLabel, ...] = ()
    all_phrases_marked: bool = False
    mentions_marked: bool = True  # false if the source marks only the terms that are judged
    implicit_opinions: int = 0  # labelled opinions for which the source marks no phrase
    descriptions: tuple[tuple[str, str], ...] = ()  # of the source's categories, by name
    language: str = "en"
    original: str | None = None  # the English text that it is a translation of

    @property
    def versions(self) -> tuple[str, ...]:
        """The text, and its original if it has one. If either is held out, both are."""
        return (self.text, self.original) if self.original else (self.text,)

    def within(self, categories: Collection[str]) -> "Example":
        """Return the example as if no other categories existed."""
        return replace(
            self,
            categories=tuple(label for label in self.categories if label.name in categories),
            categories_checked=self.categories_checked.intersection(categories),
        )
