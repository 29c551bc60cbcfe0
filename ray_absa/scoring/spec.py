"""The options of `score`, for the command, the function and YAML specs alike."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ray_absa.specs import Spec

Engine = Literal["auto", "local", "ray"]
Format = Literal["parquet", "csv", "jsonl"]


def _path_as_text(value: object) -> object:
    return str(value) if isinstance(value, Path) else value


def _as_list(value: object) -> object:
    if value is None:
        return []
    return [value] if isinstance(value, str | Path) else value


Location = Annotated[str, BeforeValidator(_path_as_text)]
Names = Annotated[list[Location], BeforeValidator(_as_list)]  # one name needs no list


class ScoreSpec(Spec):
    """What to score and how. The output, and where the job runs, are given beside it."""

    inputs: Names = Field(min_length=1)  # files, folders, globs or URLs
    append: bool = False

    # As for `ray_absa.load`.
    model: Location | None = None
    lexicon: Location | None = None
    overrides: Location | None = None
    categories: Any = None  # `Setup.of` checks its many forms
    device: Literal["auto", "cpu", "cuda"] = "auto"

    # Columns that are not given are found by their names.
    text_column: Names = Field(default_factory=list)
    id_column: str | None = None
    aspects_column: str | None = None
    keep: Names = Field(default_factory=list)

    # For the report. These columns are kept too.
    group_by: str | None = None
    date_column: str | None = None
    date_format: str | None = None
    rating_column: str | None = None

    format: Format = "parquet"
    engine: Engine = "auto"
