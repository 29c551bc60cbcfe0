"""What a report is asked to show."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ray_absa.errors import InputError


@dataclass(frozen=True)
class ReportOptions:
    """The options that an output remembers. Columns are named as in the scored output."""

    group_by: str | None = None
    date_column: str | None = None
    date_format: str | None = None
    rating_column: str | None = None

    def over(self, saved: Mapping[str, Any]) -> "ReportOptions":
        """Return these options, with the value in `saved` for each None. "" clears an option."""
        saved = dict(saved)
        if self.date_column not in (None, saved.get("date_column")):
            saved.pop("date_format", None)  # it described the other column
        given = asdict(self).items()
        return ReportOptions(**{k: saved.get(k) if v is None else v or None for k, v in given})


@dataclass(frozen=True)
class Comparison:
    """Two values of a column. Changes are measured from the first to the second."""

    column: str
    values: tuple[str, str]

    @classmethod
    def parse(cls, text: str) -> "Comparison":
        """Read `COLUMN=A,B`. A value that holds a comma stands in double quotes."""
        column, _, listed = text.partition("=")
        values = [value.strip() for value in next(csv.reader([" ".join(listed.splitlines())]))]
        if not column or len(values) != 2 or values[0].casefold() == values[1].casefold():
            raise InputError(
                f"--compare takes a column and two of its values, such as version=4.1,4.2; "
                f"not {text!r}."
            )
        return cls(column.strip(), (values[0], values[1]))


@dataclass(frozen=True)
class Question:
    """The options that hold for one drawing only, so that they never narrow a later one."""

    where: Mapping[str, Sequence[str]] = field(default_factory=dict)  # allowed values, by column
    compare: Comparison | None = None

    def describe(self) -> dict[str, Any]:
        """Return the options that were given, as plain values."""
        given: dict[str, Any] = {}
        if self.where:
            given["where"] = {column: list(values) for column, values in self.where.items()}
        if self.compare:
            given["compare"] = {self.compare.column: list(self.compare.values)}
        return given


def parse_condition(text: str) -> tuple[str, str]:
    """Return the column and the value of `COLUMN=VALUE`."""
    column, equals, value = text.partition("=")
    if not column or not equals:
        raise InputError(f"--where takes COLUMN=VALUE, such as product=kettle; not {text!r}.")
    return column.strip(), value.strip()
