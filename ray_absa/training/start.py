"""The model that training starts from: a pretrained encoder, or a ray-absa model to fine-tune."""

import copy
from pathlib import Path
from typing import Any

import torch

from ray_absa.errors import InputError
from ray_absa.inference.categories import GENERAL, builtin_domains
from ray_absa.inference.config import FORMAT_VERSION, OnePassConfig
from ray_absa.inference.folder import WEIGHTS, ModelFolder
from ray_absa.inference.networks import build_model
from ray_absa.lexicon.sources import named_lexicon, packaged_vader
from ray_absa.models.dropout import set_dropout
from ray_absa.storage.fetching import fetched
from ray_absa.training.corpus import DEFAULT_DOMAIN, Corpus
from ray_absa.training.live import LiveModel, load_pretrained
from ray_absa.training.own_categories import own_categories
from ray_absa.training.spec import BUILT_IN, OnePassSpec
from ray_absa.training.topics import Anchor, fit_topic_head, sample_of

_ENCODER_FAMILIES = ("bert", "roberta", "xlm-roberta")
_WINDOW_TOKENS = 64
_CATEGORY_THRESHOLD = 0.42


def is_model_folder(encoder: str) -> bool:
    """Return whether a spec's `encoder` names a ray-absa model, and not a Hugging Face one."""
    return encoder == "bundled" or (Path(fetched(encoder)) / WEIGHTS).exists()


def starting_model(
    spec: OnePassSpec, corpus: Corpus, fitted: LiveModel | None = None
) -> tuple[LiveModel, Anchor | None]:
    """Return the model to train, and what its topic vectors should stay near, if anything.

    `fitted` is a model that has been fitted to this corpus, to go on with.
    """
    torch.manual_seed(spec.seed)
    base = fitted
    if not base and is_model_folder(spec.encoder):
        if spec.layers:
            raise InputError("layers is for a Hugging Face encoder, not for a model folder.")
        base = LiveModel.from_folder(ModelFolder.open(spec.encoder))
    if fitted:
        live = copy.deepcopy(fitted)
    else:
        live = _adapted(base, spec, corpus) if base else _pretrained(spec, corpus)
    assert isinstance(live.config, OnePassConfig)
    if spec.lexicon:
        live.lexicon = named_lexicon(spec.lexicon)

    anchor, had_topics = None, bool(base and base.config.has_topics)
    if live.config.has_topics and spec.topic_encoder:
        sample = sample_of([example.text for example in corpus.train], spec.seed)
        anchor = Anchor.of_encoder(spec.topic_encoder, live.config, sample)
        if not had_topics:
            fit_topic_head(live, anchor, sample)
    elif live.config.has_topics and had_topics:
        anchor = Anchor.of_model(live)

    encoder = live.network.get_submodule("encoder")
    set_dropout(encoder, spec.dropout)
    if spec.frozen_layers is not None:
        frozen = ("embeddings.", *(f"encoder.layer.{n}." for n in range(spec.frozen_layers)))
        for name, parameter in encoder.named_parameters():
            parameter.requires_grad = not name.startswith(frozen)
    return live, anchor


def _abilities(
    spec: OnePassSpec, corpus: Corpus, encoder_width: int, base: OnePassConfig | None
) -> dict[str, Any]:
    """Return the fields of a config that follow from the labels. A base's abilities are kept."""
    topic_width = base.topic_width if base else 0
    if not topic_width:
        topic_width = _width_of(spec.topic_encoder) if spec.topic_encoder else encoder_width
    own = own_categories(spec, corpus, base)
    domains = list(corpus.domains())
    if spec.categories == BUILT_IN:
        domains = [domain for domain in domains if domain in builtin_domains()] or [GENERAL]
    if base and not own:
        # The built-in lists still apply, so the model keeps its domains. Unnamed is not one.
        named = [domain for domain in domains if domain != DEFAULT_DOMAIN or not base.has_topics]
        domains = [*named, *base.domains]
    elif base and own == base.own_categories:
        domains = list(base.domains)
    terms = any(example.all_terms_marked for example in corpus.train)
    phrases = any(example.all_phrases_marked for example in corpus.train)
    return {
        "format_version": FORMAT_VERSION,
        "categories": [],
        "domains": {domain: [] for domain in domains},
        "own_categories": own,
        "fixed_categories": False,
        "topic_width": topic_width if spec.learns_categories else 0,
        "category_threshold": base.category_threshold
        if base and base.has_topics
        else _CATEGORY_THRESHOLD,
        "finds_terms": terms or bool(base and base.finds_terms),
        "finds_phrases": phrases or bool(base and base.finds_phrases),
        "reads_emoji": True,
        "window_tokens": _WINDOW_TOKENS,
        "int8": False,
    }


def _width_of(encoder: str) -> int:
    return int(load_pretrained(encoder)[0].config.hidden_size)


def _pretrained(spec: OnePassSpec, corpus: Corpus) -> LiveModel:
    encoder, tokenizer, special = load_pretrained(spec.encoder)
    if encoder.config.model_type not in _ENCODER_FAMILIES:
        raise InputError(
            f"{spec.encoder} is a {encoder.config.model_type} model. The one-pass model takes "
            f"encoders of these families: {', '.join(_ENCODER_FAMILIES)}."
        )
    if spec.layers:
        _keep_layers(encoder, spec.layers)
    config = OnePassConfig.model_validate(
        {
            **_abilities(spec, corpus, encoder.config.hidden_size, None),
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


def _adapted(base: LiveModel, spec: OnePassSpec, corpus: Corpus) -> LiveModel:
    """Return `base` with the heads that the labels need, and all that it has learnt for them."""
    if not isinstance(base.config, OnePassConfig):
        raise InputError(f"A one-pass model cannot start from a {base.config.architecture} model.")
    abilities = _abilities(spec, corpus, base.config.encoder["hidden_size"], base.config)
    config = base.config.model_copy(update=abilities)
    config.provenance = {"base": base.config.provenance}
    network = build_model(config, base.network.get_submodule("encoder"))
    learnt, weights = base.network.state_dict(), network.state_dict()
    old_domains = list(base.config.domains)
    for name in weights.keys() & learnt.keys():
        if not name.startswith("domain."):
            weights[name] = learnt[name]
            continue
        for row, domain in enumerate(config.domains):
            if domain in old_domains:
                weights[name][row] = learnt[name][old_domains.index(domain)]
    network.load_state_dict(weights)
    return LiveModel(config, base.tokenizer, base.lexicon, network)
