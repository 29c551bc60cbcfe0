"""What goes into training and what comes out of analysis."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import pyarrow as pa

POLARITIES = ("negative", "neutral", "positive")
MAX_TEXT_CHARACTERS = 1_000_000
LONGEST_PAIR = 128  # tokens that one of the papers' models reads at once


class Role(IntEnum):
    """Of a token in "[start] sentence [end] aspect [end]"."""

    PADDING = 0
    MARKER = 1  # the two around the sentence
    SENTENCE = 2
    ASPECT = 3
    CLOSING = 4


@dataclass(slots=True)
class Opinion:
    """A verdict on one aspect. Offsets count code points in the text as it was passed."""

    aspect: str
    kind: Literal["term", "category"]
    start: int | None
    end: int | None
    sentence_start: int
    sentence_end: int
    polarity: str
    probabilities: dict[str, float]

    @property
    def target(self) -> tuple[int, int] | str:
        """A term's span, or a category's name."""
        return self.aspect if self.start is None or self.end is None else (self.start, self.end)

    def to_dict(self) -> dict[str, Any]:
        return {
            "aspect": self.aspect,
            "kind": self.kind,
            "start": self.start,
            "end": self.end,
            "sentence_start": self.sentence_start,
            "sentence_end": self.sentence_end,
            "polarity": self.polarity,
            "probabilities": dict(self.probabilities),
        }


@dataclass(slots=True)
class Analysis:
    """The opinions in one text, or the reason why it has none, as "kind: cause"."""

    opinions: list[Opinion] = field(default_factory=list)
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"opinions": [opinion.to_dict() for opinion in self.opinions], "error": self.error}


@dataclass(frozen=True, slots=True)
class TermLabel:
    """A labelled span. A null polarity ("conflict") still marks it as a term."""

    start: int
    end: int
    polarity: str | None
    probabilities: tuple[float, ...] | None = None  # a teacher's, in POLARITIES order

    @property
    def target(self) -> tuple[int, int]:
        return self.start, self.end


@dataclass(frozen=True, slots=True)
class CategoryLabel:
    name: str
    polarity: str | None
    probabilities: tuple[float, ...] | None = None
    presence: float = 1.0  # below 1 when a teacher is unsure that the category is mentioned

    @property
    def target(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled text, with a record of what its source looked for.

    Only that can be learnt or measured as absent: a word outside `terms` is a negative if
    `all_terms_marked`, and a category outside `categories` if it is in `categories_checked`.
    """

    text: str
    terms: tuple[TermLabel, ...] = ()
    categories: tuple[CategoryLabel, ...] = ()
    domain: str | None = None
    all_terms_marked: bool = False
    categories_checked: frozenset[str] = frozenset()
    word_probabilities: bytes = b""  # a teacher's, packed: there can be a million examples

    def within(self, categories: Collection[str]) -> Example:
        """The example as if no other categories existed."""
        return replace(
            self,
            categories=tuple(label for label in self.categories if label.name in categories),
            categories_checked=self.categories_checked.intersection(categories),
        )


def opinion_type() -> pa.StructType:
    """The Arrow form of `Opinion.to_dict`."""
    import pyarrow as pa

    return pa.struct(
        [
            ("aspect", pa.string()),
            ("kind", pa.string()),
            ("start", pa.int32()),
            ("end", pa.int32()),
            ("sentence_start", pa.int32()),
            ("sentence_end", pa.int32()),
            ("polarity", pa.string()),
            ("probabilities", pa.struct([(name, pa.float64()) for name in POLARITIES])),
        ]
    )
