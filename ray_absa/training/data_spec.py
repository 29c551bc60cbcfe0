"""The part of a spec that says what to train on."""

from fnmatch import filter as matching

from pydantic import Field, field_validator, model_validator

from ray_absa.datasets.catalog import catalog
from ray_absa.specs import Spec


class LabelledSource(Spec):
    """One source of labels, and which of them to learn."""

    source: str  # a public set's name or a pattern of such names, or a file
    dev: str | None = None  # by default the set's own dev split, else `dev_share` of the source
    domain: str | None = None
    language: str | None = None  # an ISO 639 code; by default the set's own, else English
    # Off for a source that marks them by other rules: it then teaches only their polarity.
    finds_terms: bool = True
    finds_phrases: bool = True
    finds_categories: bool = True
    categories: list[str] | None = None  # keep only these, after renaming
    rename: dict[str, str] = Field(default_factory=dict)
    sample: int | None = Field(None, gt=0)  # at most this many training texts
    # Whether its dev figures count when the epoch is chosen. If not, all of it is trained on.
    selects: bool = True
    # For the card: who labelled a file, and its terms of use.
    credit: str | None = None
    terms: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: object) -> object:
        return {"source": value} if isinstance(value, str) else value


class Common(Spec):
    """The keys that every spec which trains on labels has."""

    data: list[LabelledSource] = Field(min_length=1)
    # Labelled files or globs to keep out of training, beside the public test sets.
    hold_out: list[str] = Field(default_factory=list)
    dev_share: float = Field(0.1, gt=0, lt=1)
    lexicon: str | None = None  # a file or "merged"; by default the starting model's, or VADER
    seed: int = Field(1, ge=0)
    device: str = "auto"
    threads: int | None = Field(None, gt=0)

    @field_validator("data")
    @classmethod
    def _expand_patterns(cls, sources: list[LabelledSource]) -> list[LabelledSource]:
        """Replace a pattern such as m-absa-phones-* by the sets that no other entry names."""
        named = {source.source for source in sources}
        expanded = []
        for source in sources:
            names = [name for name in matching(catalog(), source.source) if name not in named]
            expanded += [source.model_copy(update={"source": n}) for n in names] or [source]
        return expanded
