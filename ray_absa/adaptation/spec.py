"""The options of `lexicon adapt`, which are also the keys of its spec."""

from typing import Any, Literal

from pydantic import Field, field_validator

from ray_absa.specs import Spec

Method = Literal["usage", "self-seeded", "binary", "ternary", "add", "mean", "concatenate"]

_LAPTOP_ASPECTS = (
    "connectivity design general miscellaneous performance portability price quality usability"
)


class AdaptSpec(Spec):
    """What to adapt to, and how. The output, and where the job runs, are given beside it."""

    reviews: list[str] = Field(min_length=1)
    text_column: str | list[str] | None = None
    lexicon: str | None = None  # a file or "merged"; by default the model's own
    # "usage" is "self-seeded" and then enforced entries. The others are the ATLX paper's.
    method: Method = "usage"
    # Enforced entries
    rating_column: str | None = None  # by default, found by name
    per_aspect: bool = False
    model: str | None = None
    categories: Any = None  # as for `ray_absa.load`
    sample: int = Field(100_000, gt=0)  # the most reviews that the model reads
    engine: Literal["auto", "local", "ray"] = "auto"
    # Word vectors
    vectors: str | None = None  # in place of training word2vec on the reviews
    width: int = Field(100, gt=0)
    window: int = Field(2, gt=0)
    seed: int = Field(1, ge=0)
    # The paper's methods
    penalty: float = Field(10, gt=0)  # the SVM's C
    threshold: float = Field(0.7, gt=0, le=1)
    aspects: list[str] = Field(_LAPTOP_ASPECTS.split(), min_length=1)

    @field_validator("reviews", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value
