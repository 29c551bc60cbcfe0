"""What to train on and how, checked before any work starts."""

from collections.abc import Mapping
from typing import Any, Literal, Self, get_args

from pydantic import Field, NonNegativeFloat, model_validator

from ray_absa.errors import InputError
from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.config import PairArchitecture, PairShape
from ray_absa.specs import Spec
from ray_absa.training.data_spec import Common as Common

Precision = Literal["auto", "float32", "bfloat16"]

BUILT_IN = "built-in"
TEACHER = "teacher"  # as a student's `encoder`: start from the teacher's own weights
MODEL_LABELLED = "model-labelled"  # in `repeats`: the text that a teacher labelled or was made up


class Shape(Spec):
    """How to make an encoder faster. By default it stays as it is."""

    feed_forward: int | None = Field(None, gt=0)  # the most units to keep in each such block
    attention_heads: int | None = Field(None, gt=0)  # the most to keep in each layer
    relu: bool = False  # in the feed-forward blocks, whose middle then stays in int8
    drops_end_marker: bool = False  # a short review has only a dozen other tokens


class Fit(Shape):
    """The model and its optimisation."""

    encoder: str = "bundled"  # a model folder to fine-tune, or a Hugging Face encoder
    layers: int | None = Field(None, gt=0)  # to keep of the encoder, evenly spaced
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
    precision: Precision = "auto"
    int8: bool = True
    # How often an epoch shows each text of a source, by the first name or pattern that fits it.
    # A fraction draws anew each time.
    repeats: dict[str, NonNegativeFloat] = Field(default_factory=dict)
    # The share of the starting weights that is mixed back in at the end, as in WiSE-FT.
    starting_share: float = Field(0, ge=0, lt=1)
    learns_categories: bool = True
    # Public sets with other categories than the labels', whose dev splits choose the threshold.
    unseen_categories: list[str] = Field(default_factory=list)
    topic_encoder: str | None = None  # a sentence encoder for the topic vectors to stay near
    topic_space: str | None = None  # a model folder whose topic vectors this one's should match
    # A file, list or mapping of described categories, or "built-in". By default the labels' own.
    categories: str | list[Any] | dict[str, Any] | None = None


class OnePassSpec(Common, Fit):
    """A fit of the one-pass model."""

    architecture: Literal["one-pass"] = "one-pass"


_ATLX = {"aspects": "categories", "dropout": 0.5, "epochs": 35, "patience": 2, "batch_size": 25}
_ATLX |= {"learning_rate": 0.01, "weight_decay": 4e-5}
_BERT = {"epochs": 5, "batch_size": 16, "learning_rate": 2e-5}


class PairSpec(Common, PairShape):
    """One of the papers' models. The defaults are its paper's, and else those of LCA on GloVe."""

    aspects: Literal["terms", "categories"] = "terms"  # which of the data's labels to learn
    vectors: str = "glove-840b"
    encoder: str = "google-bert/bert-base-uncased"
    regulariser: Literal["none", "std", "negative-entropy", "positive-entropy"] = "none"
    regulariser_weight: float = Field(0.0, ge=0)  # ATLX's epsilon
    lexicon_size: int | None = Field(None, ge=0)
    lexicon_noise: float = Field(0.0, ge=0, le=1)
    local_context_weight: float = Field(0.5, ge=0, lt=1)  # LCA's sigma
    epochs: int = Field(5, gt=0)
    patience: int | None = Field(None, gt=0)
    batch_size: int = Field(32, gt=0)
    learning_rate: float = Field(2e-3, gt=0)
    weight_decay: float = Field(1e-5, ge=0)
    warmup: float | None = Field(None, ge=0, lt=1)
    precision: Precision = "auto"
    int8: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_its_papers_defaults(cls, fields: dict[str, Any]) -> dict[str, Any]:
        traits = ARCHITECTURES.get(str(fields.get("architecture")))
        if traits and traits.family == "atlx":
            return _ATLX | fields
        return _BERT | fields if traits and traits.has_encoder else fields

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.regulariser != "none" and ARCHITECTURES[self.architecture].family != "atlx":
            raise ValueError("only at-lstm and atlx take a regulariser")
        return self


class UnlabelledSource(Spec):
    """A dump of raw reviews, and how much of it to draw."""

    path: str
    domain: str = "default"
    language: str = "en"
    sentences: int = Field(gt=0)
    text_column: str | None = None
    finds_terms: bool = True  # if not, only the teacher's polarities are learnt from it
    finds_categories: bool | None = None  # the same for categories; by default as for terms
    neighbours: int = Field(0, ge=0)  # a drawn sentence keeps up to so many that follow it
    holds_back_half: bool = False  # of the reviews, by their content, for measuring
    teacher: str | None = None  # a model folder that labels this source, in place of the spec's
    terms: str = "not stated"  # of use, for the card


class Polish(Spec):
    """A second fit of the student, with more weight on the gold labels."""

    changes: dict[str, Any] = Field(default_factory=dict)  # to the student's settings
    model_labelled: int = Field(30_000, ge=0)  # sentences
    labelled_repeats: int = Field(1, gt=0)
    contrasts: int = Field(0, ge=0)
    fragments: int = Field(0, ge=0)
    # Scales the teacher's odds that a term is neutral: labelled sets disagree on it.
    neutral_odds: float = Field(1, gt=0)


class Narrowing(Shape):
    """A last fit, which makes the student faster."""

    averaged_with: list[str] = Field(default_factory=list)  # folders whose logits it learns too
    sentences: int = Field(100_000, gt=0)
    epochs: int = Field(1, gt=0)
    batch_tokens: int = Field(2048, gt=0)
    learning_rate: float = Field(4e-4, gt=0)


class NarrowingSpec(Narrowing, OnePassSpec):
    """The student's settings, under those of its narrowing."""


class Pretraining(Spec):
    """The settings of masked-language pretraining."""

    masked_share: float = Field(0.15, gt=0, lt=1)
    epochs: int = Field(1, gt=0)
    batch_tokens: int = Field(1024, gt=0)
    learning_rate: float = Field(5e-5, gt=0)
    precision: Precision = "auto"


class PretrainSpec(Pretraining):
    """Further pretraining of an encoder on raw reviews."""

    architecture: Literal["masked-language-model"]
    encoder: str
    unlabelled: list[UnlabelledSource] = Field(min_length=1)
    hold_out: list[str] = Field(default_factory=list)
    seed: int = Field(1, ge=0)
    device: str = "auto"
    threads: int | None = Field(None, gt=0)


class DistillSpec(Common):
    """A teacher, raw reviews for it to label, and the student's fits."""

    teacher: Fit | str  # how to train one, or a model folder
    teachers: int = Field(1, gt=0)  # each with its own seed; their logits are averaged
    pretraining: Pretraining | None = None  # of the teacher's encoder, on the unlabelled reviews
    vocabulary: int | None = Field(None, gt=0)  # the most tokens to keep of the teacher's encoder
    student: Fit | None = None  # with none, the teacher's folder itself is narrowed
    unlabelled: list[UnlabelledSource] = Field(min_length=1)
    variations: int = Field(0, ge=0)  # rewordings of the gold texts, for the teacher to label
    contrasts: int = Field(0, ge=0)  # made-up sentences with opposite opinions
    fragments: int = Field(0, ge=0)  # made-up texts that are very short, or run on
    labelled_repeats: int = Field(2, gt=0)  # times per epoch that the student sees each gold text
    polish: Polish | None = None
    narrowing: Narrowing | None = None

    def narrowed(self, narrowing: Narrowing) -> NarrowingSpec:
        """Return the spec of the fit that narrows the student."""
        return NarrowingSpec(**self.student_fit().model_dump() | narrowing.model_dump())

    def student_fit(self) -> OnePassSpec:
        """Return the spec of the student's first fit."""
        return self.fit(self.student or Fit.model_validate({"encoder": self.teacher}))

    def polishing(self, polish: Polish) -> OnePassSpec:
        """Return the spec of the student's second fit."""
        assert self.student
        return self.fit(Fit.of(self.student.model_dump() | polish.changes, "polish.changes"))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.student and (
            self.polish or not self.narrowing or isinstance(self.teacher, Fit)
        ):
            raise ValueError("student is needed, unless a teacher's folder is only to be narrowed")
        if self.polish:
            self.polishing(self.polish)
        if isinstance(self.teacher, str) and (
            self.teachers > 1 or self.pretraining or self.vocabulary
        ):
            raise ValueError("teachers, pretraining and vocabulary need a teacher to be trained")
        return self

    def pretraining_of(self, settings: Pretraining, encoder: str) -> PretrainSpec:
        """Return the spec that pretrains `encoder` on this spec's reviews."""
        shared = self.model_dump(include=set(PretrainSpec.model_fields))
        return PretrainSpec(
            architecture="masked-language-model", encoder=encoder, **shared, **settings.model_dump()
        )

    def fit(self, fit: Fit) -> OnePassSpec:
        """Return the spec of one fit on this spec's data."""
        common = {name: getattr(self, name) for name in Common.model_fields}
        return OnePassSpec(**common, **fit.model_dump())


ModelSpec = OnePassSpec | PairSpec
TrainSpec = ModelSpec | PretrainSpec


def train_spec(fields: Mapping[str, Any], name: str = "The spec") -> TrainSpec:
    """Check `fields` against the schema of their architecture, and return the spec."""
    schemas: dict[str, type[TrainSpec]] = {"one-pass": OnePassSpec}
    schemas |= dict.fromkeys(get_args(PairArchitecture), PairSpec)
    schemas["masked-language-model"] = PretrainSpec
    architecture = str(fields.get("architecture", "one-pass"))
    if architecture not in schemas:
        raise InputError(f"{name}: no architecture {architecture!r}. Use: {', '.join(schemas)}.")
    return schemas[architecture].of(fields, name)
