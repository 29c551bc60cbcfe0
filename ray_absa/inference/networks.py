"""From a config to its torch network."""

import torch
from safetensors.torch import load_file
from torch import nn

from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.config import ModelConfig, OnePassConfig, PairConfig
from ray_absa.inference.folder import WEIGHTS, ModelFolder
from ray_absa.models.atlx import Atlx
from ray_absa.models.lca import LcaNet
from ray_absa.models.narrowed import keep_first_heads
from ray_absa.models.one_pass import OnePassModel
from ray_absa.models.quantised import dequantise


def build_model(config: ModelConfig, encoder: nn.Module | None = None) -> nn.Module:
    """Return untrained heads on the given encoder or word vectors, or on untrained ones."""
    encoder = encoder or _untrained_encoder(config)
    if hasattr(encoder, "pooler"):
        setattr(encoder, "pooler", None)  # noqa: B010 - never read, so not worth storing
    if isinstance(config, OnePassConfig):
        return OnePassModel(
            encoder,
            encoder_width=config.encoder["hidden_size"],
            head_width=config.head_width,
            n_fixed_categories=len(config.categories) if config.fixed_categories else None,
            finds_phrases=config.finds_phrases,
            topic_width=config.topic_width,
            n_domains=len(config.domains),
            local_radius=config.local_radius,
        )
    traits = ARCHITECTURES[config.architecture]
    if traits.family == "lca":
        return _lca(config, encoder)
    assert isinstance(encoder, nn.Embedding)
    return Atlx(
        encoder,
        width=config.width,
        lexicon_width=config.lexicon_width if traits.uses_lexicon else 0,
        variant=config.variant,
        published=config.form == "published",
        dropout=config.dropout,
    )


def load_model(folder: ModelFolder) -> nn.Module:
    """Return the folder's model in float32, whether or not it is stored in int8."""
    model = build_model(folder.config)
    model.load_state_dict(dequantise(load_file(folder.path / WEIGHTS)))
    return model.eval()


def _untrained_encoder(config: ModelConfig) -> nn.Module:
    if isinstance(config, PairConfig) and config.vectors:
        return nn.Embedding(*config.vectors)
    from transformers import AutoConfig, AutoModel

    settings = AutoConfig.for_model(**config.encoder or {})
    encoder: nn.Module = AutoModel.from_config(settings, dtype=torch.float32)
    if isinstance(config, OnePassConfig) and config.attention_heads:
        keep_first_heads(encoder, config.attention_heads)
    return encoder


def _lca(config: PairConfig, encoder: nn.Module) -> LcaNet:
    if config.vectors:
        width, heads = config.vectors[1], config.heads
    else:
        width, heads = (getattr(encoder.config, n) for n in ("hidden_size", "num_attention_heads"))
    traits = ARCHITECTURES[config.architecture]
    return LcaNet(
        encoder,
        body=traits.body,
        width=width,
        lstm_width=config.width,
        heads=heads,
        local_radius=config.local_radius,
        local_path=traits.local_path,
        attends_last=traits.attends_last,
        lce=traits.context_aware and config.lce,
        lcp=traits.context_aware and config.lcp,
        cdm=config.cdm,
        spc=config.spc,
        dropout=config.dropout,
    )
