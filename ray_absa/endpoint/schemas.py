"""The requests and replies."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidatorFunctionWrapHandler, WrapValidator

from ray_absa.endpoint.settings import (
    DEFAULT,
    MAX_ASPECTS,
    MAX_TEXT_CHARACTERS,
    MAX_TEXTS,
    NAME_PATTERN,
)


def _even_half_an_emoji(text: object, validate: ValidatorFunctionWrapHandler) -> object:
    """Pydantic refuses a lone surrogate, and that would fail the text's neighbours."""
    return text if isinstance(text, str) and len(text) <= MAX_TEXT_CHARACTERS else validate(text)


Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), WrapValidator(_even_half_an_emoji)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Aspect(_Request):
    """A span, a term or a category."""

    start: int | None = None
    end: int | None = None
    term: Text | None = None
    category: Text | None = None


class AnalyzeRequest(_Request):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"texts": ["The food is great but the service is awful."]}]}
    )

    texts: list[Text | None] = Field(max_length=MAX_TEXTS)
    aspects: list[Annotated[list[Text | Aspect], Field(max_length=MAX_ASPECTS)] | None] | None = (
        Field(
            None, max_length=MAX_TEXTS, description="For each text: a list, or null to find them."
        )
    )
    lexicon: str = Field(DEFAULT, pattern=NAME_PATTERN)


class Probabilities(BaseModel):
    negative: float
    neutral: float
    positive: float


class Opinion(BaseModel):
    """Offsets count code points in the text as it was sent."""

    aspect: str
    kind: Literal["term", "category"]
    start: int | None
    end: int | None
    sentence_start: int
    sentence_end: int
    polarity: Literal["negative", "neutral", "positive"]
    probabilities: Probabilities


class Analysis(BaseModel):
    opinions: list[Opinion]
    error: str | None


class Version(BaseModel):
    name: str
    fingerprint: str


class AnalyzeReply(BaseModel):
    results: list[Analysis]
    model: Version
    lexicon: Version
    overrides: Version | None


class ModelReply(BaseModel):
    model: Version
    architecture: str
    finds_aspects: bool
    categories: list[str]
    domains: dict[str, list[str]]
    lexicons: list[Version]
    overrides: Version | None
    limits: dict[str, int]


class Status(BaseModel):
    status: Literal["ok"] = "ok"


class Refusal(BaseModel):
    detail: str
