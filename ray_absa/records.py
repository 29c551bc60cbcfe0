"""The results of analysis. Their fields are written here once, and every schema derives from them.

All offsets count code points in the text as it was passed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import IntEnum, StrEnum
from types import UnionType
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from numpy.typing import NDArray

POLARITIES = ("negative", "neutral", "positive")
OTHER = "other"  # the category of an opinion that fits none
MAX_TEXT_CHARACTERS = 1_000_000
LONGEST_PAIR = 128  # tokens that one of the papers' models reads at once

Probabilities = dict[str, float]  # by each of POLARITIES


class Role(IntEnum):
    """The part of "[start] sentence [end] aspect [end]" that a token belongs to."""

    PADDING = 0
    MARKER = 1  # the two around the sentence
    SENTENCE = 2
    ASPECT = 3
    CLOSING = 4


class Outcome(StrEnum):
    """What became of a text, or of a row of a dump."""

    SCORED = "scored"
    EMPTY = "empty"
    NOT_ENGLISH = "not_english"
    MALFORMED = "malformed"
    TOO_LONG = "too_long"
    NOT_TEXT = "not_text"
    BAD_ASPECT = "bad_aspect"

    def message(self, cause: str) -> str:
        """Return the error that users read, such as "too long: 2,000,000 characters"."""
        title = "not English" if self is Outcome.NOT_ENGLISH else self.replace("_", " ")
        return f"{title}: {cause}"


@dataclass(slots=True)
class Phrase:
    """Words that carry a verdict, such as "broke" or "can't log in"."""

    text: str
    start: int
    end: int
    polarity: str

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain values."""
        return _values(self)


@dataclass(slots=True)
class Opinion:
    """A verdict on one aspect: a term in the text, or a category."""

    aspect: str
    kind: Literal["term", "category"]
    start: int | None
    end: int | None
    sentence_start: int
    sentence_end: int
    polarity: str
    probabilities: Probabilities
    category: str | None = None  # the one that a term belongs to
    mentioned: float | None = None  # the probability that the text speaks of the aspect
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def target(self) -> tuple[int, int] | str:
        """A term's span, or a category's name."""
        return self.aspect if self.start is None or self.end is None else (self.start, self.end)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain values."""
        values = _values(self)
        values["probabilities"] = dict(self.probabilities)
        values["phrases"] = [phrase.to_dict() for phrase in self.phrases]
        return values


@dataclass(slots=True, eq=False)
class Clause:
    """The words around one opinion, and a unit vector of what they are about."""

    start: int
    end: int
    polarity: str
    vector: "NDArray[np.float32]"


@dataclass(slots=True)
class Analysis:
    """The opinions in one text, or the error that kept it from having any."""

    opinions: list[Opinion] = field(default_factory=list)
    error: str | None = None
    language: str | None = None  # an ISO 639 code; None if there was no text to read
    outcome: Outcome = Outcome.SCORED  # for programs, which should not parse `error`
    clauses: list[Clause] = field(default_factory=list)  # only if `analyze` was asked for them

    @classmethod
    def failed(cls, outcome: Outcome, cause: str, language: str | None = None) -> "Analysis":
        """Return the result of a text that could not be analysed."""
        return cls([], outcome.message(cause), language, outcome)

    def copy(self) -> "Analysis":
        """Return an equal result that shares nothing with this one. It is faster than deepcopy."""
        opinions = [Opinion(**opinion.to_dict()) for opinion in self.opinions]
        for opinion, original in zip(opinions, self.opinions, strict=True):
            opinion.phrases = [Phrase(**phrase.to_dict()) for phrase in original.phrases]
        clauses = [Clause(c.start, c.end, c.polarity, c.vector.copy()) for c in self.clauses]
        return Analysis(opinions, self.error, self.language, self.outcome, clauses)

    def to_dict(self) -> dict[str, Any]:
        """Return `opinions`, `language` and `error` as plain values."""
        opinions = [opinion.to_dict() for opinion in self.opinions]
        return {"opinions": opinions, "language": self.language, "error": self.error}


def opinion_type() -> "pa.StructType":
    """Return the Arrow type of `Opinion.to_dict`."""
    import pyarrow as pa  # slow to import, and `predict` must start quickly

    def arrow_fields(record: type) -> Iterator[tuple[str, pa.DataType]]:
        return ((each.name, arrow_type(each.type)) for each in fields(record))

    def arrow_type(annotation: Any) -> pa.DataType:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is UnionType:
            return arrow_type(arguments[0])  # every Arrow type may be null
        if origin is list:
            return pa.list_(pa.struct(arrow_fields(arguments[0])))
        if annotation == Probabilities:
            return pa.struct([(name, pa.float64()) for name in POLARITIES])
        if origin is Literal:
            return pa.string()
        return {str: pa.string(), int: pa.int32(), float: pa.float64()}[annotation]

    return pa.struct(arrow_fields(Opinion))


def _values(record: Opinion | Phrase) -> dict[str, Any]:
    # Ten times as fast as dataclasses.asdict, which copies every value.
    return {name: getattr(record, name) for name in record.__slots__}
