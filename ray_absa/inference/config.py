"""What a model folder's config.json holds, for each family of models."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from ray_absa.inference.categories import Category, CategoryList, builtin_categories
from ray_absa.records import POLARITIES

FORMAT_VERSION = 2

PairArchitecture = Literal[
    "at-lstm", "atlx", "lstm", "lca-lstm", "lca-mhsa", "bert-spc", "lcf-bert", "lca-bert"
]


class SpecialTokens(BaseModel):
    """The ids of a tokenizer's special tokens."""

    start: int
    end: int
    padding: int
    unknown: int
    mask: int


class _Config(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    polarities: tuple[str, ...] = POLARITIES
    categories: list[str]  # those that have outputs of their own
    domains: dict[str, list[str]]  # which of those are detected in each
    topic_width: int = 0  # of a word's topic vector, with which any category can be detected
    own_categories: dict[str, CategoryList] = {}  # by domain, in place of the built-in lists
    languages: list[str] = ["en"]  # the ISO 639 codes of those that it was trained on
    special_tokens: SpecialTokens
    int8: bool = False
    provenance: dict[str, Any] = {}  # what the card is made from

    @property
    def has_topics(self) -> bool:
        """Whether the model takes categories by their descriptions."""
        return self.topic_width > 0

    def categories_of(self, domain: str) -> CategoryList:
        """Return the categories that are detected in a domain."""
        if not self.has_topics:
            return tuple(map(Category, self.domains[domain]))
        return self.own_categories.get(domain) or builtin_categories(domain)

    def write(self, path: Path) -> None:
        """Write the config as JSON."""
        path.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


class OnePassConfig(_Config):
    """What a one-pass model can do. The defaults are those of format version 1."""

    architecture: Literal["one-pass"] = "one-pass"
    finds_terms: bool
    finds_phrases: bool = False
    fixed_categories: bool = True  # whether it has the outputs for `categories`
    reads_emoji: bool = False
    lowers_capitals: bool = False  # of words that have nothing else
    marks_end: bool = True  # whether a window closes with the end marker
    window_tokens: int = 0  # sentences are read together up to this size
    term_threshold: float = 0.5
    phrase_threshold: float = 0.5
    link_threshold: float = 0  # a logit
    category_threshold: float = 0.5  # a probability for fixed categories, and else a cosine
    category_temperature: float = 1  # the terms' is folded into the weights
    asked_neutral_bias: float = 0  # a logit, for a described category that is asked about
    head_width: int
    local_radius: int
    encoder: dict[str, Any]  # a Hugging Face config
    attention_heads: int | None = None  # in each layer, if some of the encoder's were pruned


class PairShape(BaseModel):
    """The settings that decide what one of the papers' networks computes."""

    architecture: PairArchitecture
    width: int = Field(300, gt=0)  # of the LSTM's states
    dropout: float = Field(0.1, ge=0, lt=1)
    # ATLX
    form: Literal["aspect-aware", "published"] = "aspect-aware"
    variant: int = Field(0, ge=0, le=4)
    lexicon_width: int = Field(3, ge=1, le=4)  # n
    # LCA-Net
    local_radius: int = Field(3, ge=0)  # alpha
    heads: int = Field(30, gt=0)  # of self-attention over word vectors
    lce: bool = True
    lcp: bool = True
    cdm: bool = True
    spc: bool = True


class PairConfig(_Config, PairShape):
    """A model that reads the sentence once for each aspect."""

    vectors: tuple[int, int] | None = None  # words, and their width
    encoder: dict[str, Any] | None = None


ModelConfig = OnePassConfig | PairConfig
CONFIGS: TypeAdapter[ModelConfig] = TypeAdapter(
    Annotated[ModelConfig, Field(discriminator="architecture")]
)
