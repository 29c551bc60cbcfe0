"""What to train on and how, checked before any work starts."""

from typing import Literal

from pydantic import Field, model_validator

from ray_absa.specs import Spec


class LabelledSource(Spec):
    source: str  # a public set's name, or a file
    dev: str | None = None  # by default the set's own dev split, else `dev_share` of the source
    domain: str | None = None
    # Off for a source that marks terms or categories by other rules: it teaches polarity only.
    finds_terms: bool = True
    finds_categories: bool = True
    categories: list[str] | None = None  # keep only these, after renaming
    rename: dict[str, str] = Field(default_factory=dict)
    sample: int | None = Field(None, gt=0)  # at most this many training texts
    selects: bool = True  # whether its dev figures count when the epoch is chosen

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: object) -> object:
        return {"source": value} if isinstance(value, str) else value


class Fit(Spec):
    """The model and its optimisation."""

    encoder: str = "bundled"  # a model folder to fine-tune, or a Hugging Face encoder
    frozen_layers: int | None = Field(None, ge=0)  # freezes the embeddings and this many layers
    dropout: float = Field(0.1, ge=0, lt=1)
    head_width: int = Field(128, gt=0)
    local_radius: int = Field(3, ge=0)  # LCA's alpha, in tokens
    local_context_weight: float = Field(0.05, ge=0)  # LCA's sigma
    entropy_weight: float = 0.006  # ATLX's epsilon
    hide_opinion_words: float = Field(0.1, ge=0, le=1)  # so that the lexicon is needed
    epochs: int = Field(5, gt=0)
    batch_tokens: int = Field(512, gt=0)
    learning_rate: float = Field(1e-4, gt=0)
    head_learning_rate: float = Field(1e-3, gt=0)
    weight_decay: float = Field(0.01, ge=0)
    warmup: float = Field(0.06, ge=0, lt=1)
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    int8: bool = True


class Common(Spec):
    data: list[LabelledSource] = Field(min_length=1)
    # Labelled files or globs to keep out of training, beside the public test sets.
    hold_out: list[str] = Field(default_factory=list)
    dev_share: float = Field(0.1, gt=0, lt=1)
    lexicon: str | None = None  # by default the fine-tuned model's own, else VADER
    seed: int = Field(1, ge=0)
    device: str = "auto"
    threads: int | None = Field(None, gt=0)


class TrainSpec(Common, Fit):
    pass


class UnlabelledSource(Spec):
    path: str
    domain: str
    sentences: int = Field(gt=0)
    text_column: str | None = None
    terms: str = "not stated"  # of use, for the card


class DistillSpec(Common):
    teacher: Fit | str  # how to train one, or a model folder
    student: Fit
    unlabelled: list[UnlabelledSource] = Field(min_length=1)
    contrasts: int = Field(0, ge=0)  # made-up sentences with opposite opinions
    labelled_repeats: int = Field(2, gt=0)  # times per epoch that the student sees each gold text

    def fit(self, fit: Fit) -> TrainSpec:
        common = {name: getattr(self, name) for name in Common.model_fields}
        return TrainSpec(**common, **fit.model_dump())
