"""The model that training starts from: a pretrained encoder, or a ray-absa model to fine-tune."""

import copy
from pathlib import Path
from typing import Any

import torch

from ray_absa.errors import InputError
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.folder import WEIGHTS, ModelFolder
from ray_absa.inference.networks import build_model
from ray_absa.lexicon.sources import named_lexicon, packaged_vader
from ray_absa.storage.fetching import fetched
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel, load_pretrained
from ray_absa.training.spec import OnePassSpec

_ENCODER_FAMILIES = ("bert", "roberta", "xlm-roberta")
# The axes of these parameters follow the categories and domains, which new data may change.
_LABEL_AXES = {
    "category_query": ("categories",),
    "category_state": ("categories",),
    "presence": ("domains", "categories"),
    "presence_bias": ("domains", "categories"),
    "domain.weight": ("domains",),
    "domain.bias": ("domains",),
}


def starting_model(spec: OnePassSpec, corpus: Corpus, live: LiveModel | None = None) -> LiveModel:
    """`live` is a model that has been fitted to this corpus, to go on with."""
    torch.manual_seed(spec.seed)
    labels = {
        "categories": sorted(
            {label.name for example in corpus.train for label in example.categories}.union(
                *corpus.domains().values()
            )
        ),
        "domains": corpus.domains(),
        "finds_terms": any(example.all_terms_marked for example in corpus.train),
    }
    source = fetched(spec.encoder)
    if live:
        live = copy.deepcopy(live)
    elif source == "bundled" or (Path(source) / WEIGHTS).exists():
        if spec.layers:
            raise InputError("layers is for a Hugging Face encoder, not for a model folder.")
        live = _relabelled(LiveModel.from_folder(ModelFolder.open(source)), labels)
    else:
        live = _pretrained(source, spec, labels)
    if spec.lexicon:
        live.lexicon = named_lexicon(spec.lexicon, live.config.categories)

    for module in live.network.get_submodule("encoder").modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = spec.dropout
    if spec.frozen_layers is not None:
        frozen = ("embeddings.", *(f"encoder.layer.{n}." for n in range(spec.frozen_layers)))
        for name, parameter in live.network.get_submodule("encoder").named_parameters():
            parameter.requires_grad = not name.startswith(frozen)
    return live


def _pretrained(name: str, spec: OnePassSpec, labels: dict[str, object]) -> LiveModel:
    encoder, tokenizer, special = load_pretrained(name)
    if encoder.config.model_type not in _ENCODER_FAMILIES:
        raise InputError(
            f"{name} is a {encoder.config.model_type} model. The one-pass model takes encoders "
            f"of these families: {', '.join(_ENCODER_FAMILIES)}."
        )
    if spec.layers:
        _keep_layers(encoder, spec.layers)
    config = OnePassConfig.model_validate(
        {
            **labels,
            "special_tokens": special,
            "head_width": spec.head_width,
            "local_radius": spec.local_radius,
            "encoder": encoder.config.to_diff_dict(),
        }
    )
    network = build_model(config, encoder)
    return LiveModel(config, tokenizer.backend_tokenizer, packaged_vader(), network)


def _keep_layers(encoder: Any, count: int) -> None:
    layers = encoder.encoder.layer
    if count > len(layers):
        raise InputError(f"layers is {count}, and the encoder has {len(layers)}.")
    kept = torch.linspace(0, len(layers) - 1, count).round().long().tolist()
    encoder.encoder.layer = torch.nn.ModuleList(layers[index] for index in kept)
    encoder.config.num_hidden_layers = count


def _relabelled(base: LiveModel, labels: dict[str, object]) -> LiveModel:
    """Keep all that the base has learnt, of the categories and domains that the new data has."""
    if not isinstance(base.config, OnePassConfig):
        raise InputError(f"A one-pass model cannot start from a {base.config.architecture} model.")
    finds_terms = labels["finds_terms"] or base.config.finds_terms
    config = base.config.model_copy(update=labels | {"finds_terms": finds_terms, "int8": False})
    config.provenance = {"base": base.config.provenance}
    network = build_model(config, base.network.get_submodule("encoder"))
    weights, fresh = base.network.state_dict(), network.state_dict()
    for name, axes in _LABEL_AXES.items():
        old_places, new_places = [], []
        for axis in axes:
            old, new = list(getattr(base.config, axis)), list(getattr(config, axis))
            shared = [label for label in new if label in old]
            old_places.append(torch.tensor([old.index(s) for s in shared], dtype=torch.long))
            new_places.append(torch.tensor([new.index(s) for s in shared], dtype=torch.long))
        kept = weights[name][torch.meshgrid(old_places, indexing="ij")]
        weights[name] = fresh[name].index_put(torch.meshgrid(new_places, indexing="ij"), kept)
    network.load_state_dict(weights)
    return LiveModel(config, base.tokenizer, base.lexicon, network)
