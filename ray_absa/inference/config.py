"""What a model folder's config.json holds, for each family of models."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from ray_absa.records import POLARITIES

FORMAT_VERSION = 1

PairArchitecture = Literal[
    "at-lstm", "atlx", "lstm", "lca-lstm", "lca-mhsa", "bert-spc", "lcf-bert", "lca-bert"
]


class SpecialTokens(BaseModel):
    start: int
    end: int
    padding: int
    unknown: int
    mask: int


class _Config(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    polarities: tuple[str, ...] = POLARITIES
    categories: list[str]
    domains: dict[str, list[str]]  # the categories that are detected in each
    special_tokens: SpecialTokens
    int8: bool = False
    provenance: dict[str, Any] = {}  # what the card is made from

    def write(self, path: Path) -> None:
        path.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


class OnePassConfig(_Config):
    architecture: Literal["one-pass"] = "one-pass"
    finds_terms: bool
    term_threshold: float = 0.5
    category_threshold: float = 0.5
    category_temperature: float = 1  # the terms' is folded into the weights
    head_width: int
    local_radius: int
    encoder: dict[str, Any]  # a Hugging Face config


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
