"""The requests and replies. The schema of a result derives from `records`."""

from collections.abc import Collection
from dataclasses import fields
from types import GenericAlias
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    create_model,
)

from ray_absa import records
from ray_absa.endpoint.settings import (
    DEFAULT,
    MAX_ASPECTS,
    MAX_TEXT_CHARACTERS,
    MAX_TEXTS,
    NAME_PATTERN,
)


def _allow_surrogates(text: object, validate: ValidatorFunctionWrapHandler) -> object:
    """Pydantic refuses half an emoji, and that would fail the other texts of the request."""
    return text if isinstance(text, str) and len(text) <= MAX_TEXT_CHARACTERS else validate(text)


Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), WrapValidator(_allow_surrogates)]
# `select_categories` checks these, and names a fault better than a union of types would.
Categories = Annotated[
    Any,
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string"},
                {"type": "array", "items": {}},
                {"type": "object"},
                {"type": "null"},
            ]
        }
    ),
]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Aspect(_Request):
    """A span, a term or a category."""

    start: int | None = None
    end: int | None = None
    term: Text | None = None
    category: Text | None = None


class AnalyzeRequest(_Request):
    """The texts to analyse, and what to look for in them."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"texts": ["The food is great but the service is awful."]}]}
    )

    texts: list[Text | None] = Field(max_length=MAX_TEXTS)
    aspects: list[Annotated[list[Text | Aspect], Field(max_length=MAX_ASPECTS)] | None] | None = (
        Field(
            None, max_length=MAX_TEXTS, description="For each text: a list, or null to find them."
        )
    )
    categories: Categories = Field(
        None,
        description="A domain's name, a list of names, or a mapping from each name to its "
        "description, or to its `description` and `examples`. By default, the endpoint's own.",
    )
    lexicon: str = Field(DEFAULT, pattern=NAME_PATTERN)

    def plain_aspects(self) -> list[list[Any] | None]:
        """Return the aspects of each text, as `Analyzer.analyze` takes them."""
        if self.aspects is None:
            return [None] * len(self.texts)
        return [
            aspects and [each if isinstance(each, str) else vars(each) for each in aspects]
            for aspects in self.aspects
        ]


def _model_of(record: type, names: Collection[str] | None = None) -> type[BaseModel]:
    """Return the schema of a record's `to_dict`, which has the fields `names`, or else all."""
    schema: dict[str, Any] = {
        each.name: Literal[records.POLARITIES] if each.name == "polarity" else _type_of(each.type)
        for each in fields(record)
        if names is None or each.name in names
    }
    return create_model(record.__name__, __doc__=record.__doc__, **schema)


def _type_of(annotation: Any) -> Any:
    if annotation == records.Probabilities:
        polarities: dict[str, Any] = dict.fromkeys(records.POLARITIES, float)
        return create_model("Probabilities", **polarities)
    if get_origin(annotation) is list:
        return GenericAlias(list, _model_of(*get_args(annotation)))
    return annotation


_Results = GenericAlias(list, _model_of(records.Analysis, records.Analysis().to_dict()))


class Version(BaseModel):
    """A model, a lexicon or the corrections, by name and by content."""

    name: str
    fingerprint: str


class AnalyzeReply(BaseModel):
    """A result for each text, and what made them. Offsets count code points, as sent."""

    results: _Results  # type: ignore[valid-type]
    categories: list[str] | None = Field(description="Null if each text's domain was guessed.")
    model: Version
    lexicon: Version
    overrides: Version | None


class ModelReply(BaseModel):
    """What the endpoint serves."""

    model: Version
    architecture: str
    languages: list[str]
    finds_aspects: bool
    takes_any_category: bool
    categories: list[str]
    domains: dict[str, list[str]]
    lexicons: list[Version]
    overrides: Version | None
    limits: dict[str, int]


class Status(BaseModel):
    """The reply of a health check."""

    status: Literal["ok"] = "ok"


class Refusal(BaseModel):
    """Why a request was refused."""

    detail: str
