"""A model folder: config, tokenizer, lexicon, weights, graph and card. Nothing is pickled."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError
from tokenizers import Tokenizer

from ray_absa.errors import InputError
from ray_absa.records import POLARITIES

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parents[1] / "bundled"

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
LEXICON = "lexicon.csv"
WEIGHTS = "weights.safetensors"
GRAPH = "graph.onnx"  # holds no weights of its own: it points into WEIGHTS
CARD = "README.md"


class SpecialTokens(BaseModel):
    start: int
    end: int
    padding: int
    unknown: int
    mask: int


class ModelConfig(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    architecture: Literal["one-pass"] = "one-pass"
    polarities: tuple[str, ...] = POLARITIES
    categories: list[str]
    domains: dict[str, list[str]]  # the categories that are detected in each
    finds_terms: bool
    term_threshold: float = 0.5
    category_threshold: float = 0.5
    special_tokens: SpecialTokens
    head_width: int
    local_radius: int
    int8: bool = False
    encoder: dict[str, Any]  # a Hugging Face config
    provenance: dict[str, Any] = {}  # what the card is made from

    def write(self, path: Path) -> None:
        path.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    config: ModelConfig

    @classmethod
    def open(cls, model: str | Path | None = None) -> "ModelFolder":
        path = BUNDLED if model in (None, "bundled") else Path(str(model)).expanduser().resolve()
        for name in (CONFIG, TOKENIZER, LEXICON, WEIGHTS, GRAPH):
            if not (path / name).is_file():
                raise InputError(f"{path} is not a model folder: it has no {name}.")
        try:
            fields = json.loads((path / CONFIG).read_bytes())
            if fields["format_version"] > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format version {fields['format_version']}, and this ray-absa "
                    f"reads up to {FORMAT_VERSION}. Upgrade ray-absa."
                )
            return cls(path, ModelConfig(**fields))
        except (json.JSONDecodeError, KeyError, TypeError, ValidationError) as error:
            raise InputError(f"{path / CONFIG} is not a ray-absa config: {error}") from error

    def tokenizer(self) -> Tokenizer:
        try:
            return Tokenizer.from_file(str(self.path / TOKENIZER))
        except Exception as error:  # tokenizers raises nothing narrower
            raise InputError(f"{self.path / TOKENIZER} is damaged: {error}") from error

    def fingerprint(self) -> str:
        """Names what the model computes, wherever the folder is."""
        digest = hashlib.sha256()
        for name in (CONFIG, TOKENIZER, WEIGHTS):
            with (self.path / name).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:16]
