"""The record of a run: what it read, what it used, and the parts that it stored."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

import pyarrow as pa
from pyarrow import compute as pc

from ray_absa.records import Outcome

# Rows with these outcomes were not read, or not as the user meant.
LOSSES = (Outcome.MALFORMED, Outcome.TOO_LONG, Outcome.NOT_TEXT, Outcome.BAD_ASPECT)

_MOST_LOST = 0.05  # of the rows that are not empty
_FEW_LOST = 5  # rows that a small file may lose, as long as it keeps half
_MOST_UNSCORED = 0.9  # with those in other languages


@dataclass(frozen=True)
class StoredPart:
    """A file of scores, and its totals."""

    name: str  # without the ending
    rows: int
    digest: str  # changes when the file does
    opinions: int
    outcomes: dict[str, int] = field(hash=False)
    errors: dict[str, str] = field(hash=False)  # the first of each outcome

    @classmethod
    def of(cls, name: str, content: bytes, table: pa.Table) -> "StoredPart":
        """Return the record of the file `content`, which holds `table`."""
        outcomes = table["outcome"].to_pylist()
        errors: dict[str, str] = {}
        for outcome, error in zip(outcomes, table["error"].to_pylist(), strict=True):
            if error:
                errors.setdefault(outcome, error)
        opinions = pc.sum(pc.list_value_length(table["opinions"])).as_py() or 0
        return cls(name, len(table), digest_of(content), opinions, dict(Counter(outcomes)), errors)


@dataclass(frozen=True)
class Input:
    """One source of a run."""

    source: str
    fingerprint: str
    text_columns: list[str]
    id_column: str | None = None
    aspects_column: str | None = None
    # Those with a usual name for text, such as a product's title. Format 1 did not record them.
    unread_columns: list[str] | None = None


@dataclass(frozen=True)
class Kept:
    """The columns that are copied to the output, by their names in the input."""

    names: list[str] = field(default_factory=list)
    date: str | None = None  # the one of them that holds dates
    rating: str | None = None


@dataclass(frozen=True)
class Run:
    """A first run, with any that were appended to it."""

    inputs: list[Input]
    kept: Kept
    used: dict[str, Any]  # from `Setup.describe`
    named_categories: bool  # the user chose them; otherwise a sample of the dump did
    part_limits: dict[str, int] | None  # None if the parts cannot be cut again from the inputs
    parts: list[StoredPart] = field(default_factory=list)  # empty until all are stored
    repeated_ids: int = 0

    def other_settings(self, other: "Run") -> list[str]:
        """Return which of the model, lexicon, overrides and categories differ in `other`."""

        def settings(used: dict[str, Any]) -> dict[str, Any]:
            files = ("model", "lexicon", "overrides")
            found = {name: used[name] and used[name]["fingerprint"] for name in files}
            return found | {"categories": {k: v for k, v in used.items() if k not in files}}

        mine, theirs = settings(self.used), settings(other.used)
        return [name for name in mine if mine[name] != theirs[name]]

    def differences(self, other: "Run") -> list[str]:
        """Return what makes `other` another run, in words for a message."""

        def columns(run: Run) -> object:
            return run.kept.names, [
                (each.text_columns, each.id_column, each.aspects_column) for each in run.inputs
            ]

        found = []
        if [each.fingerprint for each in self.inputs] != [e.fingerprint for e in other.inputs]:
            found.append("input")
        elif columns(self) != columns(other):
            found.append("columns")
        return found + self.other_settings(other)

    def fingerprint(self) -> str:
        """Return a value that changes when any stored row does."""
        return digest_of(" ".join(part.digest for part in self.parts).encode())

    def facts(self) -> dict[str, Any]:
        """Return the run's fields of summary.json."""
        totals = Totals(self.parts)
        return {
            "status": "failed" if totals.failure() else "complete",
            "rows": totals.rows,
            "outcomes": totals.outcomes,
            "first_error": totals.first_error,
            "repeated_ids": self.repeated_ids,
            "opinions": sum(part.opinions for part in self.parts),
            **self.used,
            "inputs": [
                asdict(each) | {"text_column": each.text_columns[-1]} for each in self.inputs
            ],
            "fingerprint": self.fingerprint(),
        }


class Totals:
    """What became of the rows of some parts."""

    def __init__(self, parts: Iterable[StoredPart]) -> None:
        self.outcomes = {outcome.value: 0 for outcome in Outcome}
        errors: dict[str, str] = {}
        for part in parts:
            for outcome, count in part.outcomes.items():
                self.outcomes[outcome] += count
            for outcome, error in part.errors.items():
                errors.setdefault(outcome, error)
        self.rows = sum(self.outcomes.values())
        losses = [error for outcome, error in errors.items() if outcome in LOSSES]
        self.first_error = next(iter(losses or errors.values()), None)

    def unscored(self) -> str | None:
        """Return sentences on the rows that have an error, or None if there are none."""
        failed = {o: n for o in (*LOSSES, Outcome.NOT_ENGLISH) if (n := self.outcomes[o])}
        count = sum(failed.values())
        if not count:
            return None
        if count == 1:
            return f"1 of {self.rows:,} rows was not scored. Its error: {self.first_error}."
        return (
            f"{count:,} of {self.rows:,} rows were not scored ({counts_in_words(failed)}). "
            f"The first error: {self.first_error}."
        )

    def failure(self) -> str | None:
        """Return why the rows make no usable result, or None if they do."""
        with_text = self.rows - self.outcomes[Outcome.EMPTY]
        if not with_text:
            return f"Nearly every row failed ({self.rows:,} empty). Is --text-column right?"
        if with_text - self.outcomes[Outcome.SCORED] >= _MOST_UNSCORED * with_text:
            return f"Nearly every row failed. {self.unscored()}"
        return f"Too many rows failed. {self.unscored()}" if self.has_lost_too_many() else None

    def has_lost_too_many(self) -> bool:
        """Return whether more rows were lost than the odd bad one that any large dump has."""
        with_text = self.rows - self.outcomes[Outcome.EMPTY]
        lost = sum(self.outcomes[outcome] for outcome in LOSSES)
        return lost > _MOST_LOST * with_text and lost > min(_FEW_LOST, with_text / 2)


def counts_in_words(outcomes: dict[Any, int]) -> str:
    """Return counts by outcome as "40 scored, 2 too long", without those that are 0."""
    return ", ".join(f"{n:,} {_in_words(name)}" for name, n in outcomes.items() if n)


def _in_words(outcome: str) -> str:
    return outcome.replace("_", " ").replace("english", "English")


def digest_of(content: bytes) -> str:
    """Return a short digest of `content`."""
    return hashlib.sha256(content).hexdigest()[:16]
