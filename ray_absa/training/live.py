"""A model in memory, and the pretrained encoders that one starts from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import Metaspace

from ray_absa.errors import InputError
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.config import ModelConfig, SpecialTokens
from ray_absa.inference.folder import LEXICON, ModelFolder
from ray_absa.inference.loading import analyzer_type
from ray_absa.inference.networks import load_model
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.inference.torch_runtime import TorchRuntime
from ray_absa.lexicon.files import read_lexicon
from ray_absa.lexicon.table import Lexicon
from ray_absa.models.narrowed import narrow, prune_heads, use_relu
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown
from ray_absa.text.document import Document
from ray_absa.training.spec import Shape

log = logging.getLogger(__name__)


@dataclass
class LiveModel:
    """Everything in a model folder."""

    config: ModelConfig
    tokenizer: Tokenizer
    lexicon: Lexicon
    network: torch.nn.Module

    @classmethod
    def from_folder(cls, folder: ModelFolder) -> "LiveModel":
        """Return a stored model in float32."""
        lexicon = read_lexicon(folder.path / LEXICON)
        return cls(folder.config, folder.tokenizer(), lexicon, load_model(folder))

    def analyzer(self, precision: torch.dtype = torch.float32) -> Analyzer:
        """Return an Analyzer that runs this network in torch."""
        runtime = TorchRuntime(self.network, precision)
        return analyzer_type(self.config)(self.config, self.tokenizer, self.lexicon, runtime)

    def narrow(self, shape: Shape, sample: Sequence[Document]) -> None:
        """Give the encoder a faster shape, keeping what `sample` needs most."""
        analyzer, encoder = self.analyzer(), self.network.encoder
        assert isinstance(analyzer, OnePassAnalyzer)
        config, calibrate = analyzer.config, partial(analyzer.read, sample)
        config.marks_end &= not shape.drops_end_marker
        heads = config.attention_heads or config.encoder["num_attention_heads"]
        if shape.attention_heads and shape.attention_heads < heads:
            log.info("Pruning the attention blocks to %d heads", shape.attention_heads)
            prune_heads(encoder, shape.attention_heads, calibrate)
            config.attention_heads = shape.attention_heads
        if shape.relu and config.encoder["hidden_act"] != "relu":
            use_relu(encoder, calibrate)
            config.encoder = config.encoder | {"hidden_act": "relu"}
        if shape.feed_forward and shape.feed_forward < config.encoder["intermediate_size"]:
            log.info("Narrowing the feed-forward blocks to %d units", shape.feed_forward)
            narrow(encoder, shape.feed_forward, calibrate)
            config.encoder = config.encoder | {"intermediate_size": shape.feed_forward}


def load_pretrained(name: str, kind: str = "AutoModel") -> tuple[Any, Any, SpecialTokens]:
    """Return a Hugging Face model, its tokenizer, and the ids of its special tokens."""
    import transformers

    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(fetched(name))
        model = getattr(transformers, kind).from_pretrained(
            fetched(name), dtype=torch.float32, use_safetensors=True
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the encoder {shown(name)!r}: {error}") from error
    if "Metaspace" in str(tokenizer.backend_tokenizer.pre_tokenizer):
        # Words are tokenised one by one, each with its own space, so none may be added.
        tokenizer.backend_tokenizer.pre_tokenizer = Metaspace(prepend_scheme="never")
    ids = [getattr(tokenizer, f"{role}_token_id") for role in ("cls", "sep", "pad", "unk", "mask")]
    if None in ids:
        raise InputError(f"{shown(name)} is not a BERT-like encoder: it lacks a special token.")
    return (
        model,
        tokenizer,
        SpecialTokens(**dict(zip(SpecialTokens.model_fields, ids, strict=True))),
    )
