"""A model folder: config, tokenizer, lexicon, weights, graph and card. Nothing is pickled."""

import hashlib
import json
import mmap
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError
from tokenizers import Tokenizer

from ray_absa.errors import InputError
from ray_absa.inference.config import CONFIGS, FORMAT_VERSION, ModelConfig
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import absolute, shown

BUNDLED = Path(__file__).parents[1] / "bundled"
MULTILINGUAL = "bundled-multilingual"
BUNDLED_FOLDERS = {"bundled": BUNDLED, MULTILINGUAL: BUNDLED.with_name("bundled_multilingual")}

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
LEXICON = "lexicon.csv"
WEIGHTS = "weights.safetensors"
GRAPH = "graph.onnx"  # holds no weights of its own: it points into WEIGHTS
CARD = "README.md"


def model_path(model: str | Path) -> Path:
    """Return where a model is on this machine, given a bundled one's name, a path or a URL."""
    if isinstance(model, str) and model in BUNDLED_FOLDERS:
        return BUNDLED_FOLDERS[model]
    return Path(fetched(str(model))).resolve()


@dataclass(frozen=True)
class ModelFolder:
    """A stored model that has been checked, on this machine's disk."""

    path: Path
    config: ModelConfig
    origin: str | None = field(default=None, repr=False)  # None for the bundled model

    @classmethod
    def open(cls, model: str | Path | None = None) -> "ModelFolder":
        """Open a folder or URL, by default the bundled model. A newer format is refused."""
        path = model_path("bundled" if model is None else model)
        for name in (CONFIG, TOKENIZER, LEXICON, WEIGHTS, GRAPH):
            if not (path / name).is_file():
                raise InputError(f"{shown(model or path)} is not a model folder: it has no {name}.")
        try:
            fields = json.loads((path / CONFIG).read_bytes())
            if fields["format_version"] > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format version {fields['format_version']}, and this ray-absa "
                    f"reads up to {FORMAT_VERSION}. Upgrade ray-absa."
                )
            names = {BUNDLED: None, BUNDLED_FOLDERS[MULTILINGUAL]: MULTILINGUAL}
            origin = names[path] if path in names else absolute(str(model))
            return cls(path, CONFIGS.validate_python(fields), origin)
        except (json.JSONDecodeError, KeyError, TypeError, ValidationError) as error:
            raise InputError(f"{path / CONFIG} is not a ray-absa config: {error}") from error

    def __reduce__(self) -> tuple[object, ...]:
        """Another machine may have the bundled model at another path, or need its own copy."""
        return ModelFolder.open, (self.origin,)

    def tokenizer(self) -> Tokenizer:
        """Return the folder's tokenizer."""
        try:
            return Tokenizer.from_file(str(self.path / TOKENIZER))
        except Exception as error:  # tokenizers raises nothing narrower
            raise InputError(f"{self.path / TOKENIZER} is damaged: {error}") from error

    def weights(self) -> bytes | mmap.mmap:
        """Return the content of the weights file.

        A bundled one is mapped, so that workers share it. A user's is read, since it might be
        overwritten while it is in use.
        """
        with (self.path / WEIGHTS).open("rb") as file:
            if self.path in BUNDLED_FOLDERS.values():
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return file.read()

    def fingerprint(self) -> str:
        """Names what the model computes, wherever the folder is."""
        digest = hashlib.sha256()
        for name in (CONFIG, TOKENIZER, WEIGHTS):
            with (self.path / name).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:16]
