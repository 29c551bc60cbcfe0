"""Specs of many fits: an experiment's grid, and a search's ranges.

Keys that are not their own belong to the training spec that all the fits start from.
"""

from collections.abc import Mapping
from itertools import product
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from ray_absa.errors import InputError
from ray_absa.specs import Spec, with_values
from ray_absa.training.spec import ModelSpec, PretrainSpec, train_spec


class _ManyFits(Spec):
    model_config = ConfigDict(extra="allow")

    folds: int = Field(6, ge=2, le=100)

    def fields_with(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Return the keys of the training spec, with `values` set."""
        return with_values(self.model_extra or {}, values)

    def spec_with(self, values: Mapping[str, Any], name: str) -> ModelSpec:
        """Return the checked training spec with `values` set. Errors call it `name`."""
        spec = train_spec(self.fields_with(values), name)
        if isinstance(spec, PretrainSpec):
            raise InputError(f"{name} pretrains an encoder, which has no accuracy to compare.")
        return spec


class ExperimentSpec(_ManyFits):
    """Runs to compare, each fitted on every fold or with every seed."""

    runs: dict[str, dict[str, Any] | None] = Field(default_factory=dict)  # what each changes
    grid: dict[str, list[Any]] = Field(default_factory=dict)  # crossed with each run
    seeds: list[int] | None = Field(None, min_length=1)  # in place of folds
    test: str | None = None  # by default the first source's test split
    baseline: str | None = None  # the run that the others are tested against
    # Lexicons and encoders to make first. A `lexicon` or `encoder` may name one.
    prepare: dict[str, dict[str, Any]] = Field(default_factory=dict)

    def settings(self) -> dict[str, dict[str, Any]]:
        """Return what each run changes, by its name."""
        points = [dict(zip(self.grid, v, strict=True)) for v in product(*self.grid.values())]
        named = {
            " ".join([name, *(f"{k}={v}" for k, v in point.items())]).strip(): (run or {}) | point
            for name, run in (self.runs or {"": {}}).items()
            for point in points
        }
        default = str((self.model_extra or {}).get("architecture", "one-pass"))
        return {name or default: values for name, values in named.items()}

    def fits(self, name: str = "The spec") -> dict[str, ModelSpec]:
        """Return each run's training spec, by its name."""
        return {
            run: self.spec_with(v, f"{name}, run {run!r}") for run, v in self.settings().items()
        }

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.settings():
            raise ValueError("a key of the grid has no values")
        if self.baseline and self.baseline not in self.settings():
            raise ValueError(f"the baseline is not one of the runs: {', '.join(self.settings())}")
        if self.seeds and len(set(self.seeds)) < len(self.seeds):
            raise ValueError("a seed is listed twice")
        if not all(name.replace("-", "_").isidentifier() for name in self.prepare):
            raise ValueError("a name under prepare may hold letters, digits and hyphens")
        return self


class Range(Spec):
    """Numbers to search. They are whole if both ends are."""

    low: int | float
    high: int | float
    log: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.low >= self.high or (self.log and self.low <= 0):
            raise ValueError("low must be under high, and above 0 on a log scale")
        return self


class TuneSpec(_ManyFits):
    """Settings to search, each in a range or a list."""

    search: dict[str, Range | list[Any]] = Field(min_length=1)
    trials: int = Field(20, gt=0)

    def fits(self, name: str = "The spec") -> dict[str, ModelSpec]:
        """Return training specs that between them hold each choice, and each end of each range."""
        ends = {k: [v.low, v.high] if isinstance(v, Range) else v for k, v in self.search.items()}
        if not all(ends.values()):
            raise InputError("A key of the search has no values.")
        first = {key: values[0] for key, values in ends.items()}
        return {
            f"{key}={value}": self.spec_with(first | {key: value}, name)
            for key, values in ends.items()
            for value in values
        }
