"""The model that training starts from: a pretrained encoder, or a ray-absa model to fine-tune."""

import copy
from typing import Any

import torch

from ray_absa.errors import InputError
from ray_absa.inference.categories import GENERAL, builtin_domains
from ray_absa.inference.config import FORMAT_VERSION, OnePassConfig
from ray_absa.inference.folder import BUNDLED_FOLDERS, WEIGHTS, ModelFolder, model_path
from ray_absa.inference.networks import build_model
from ray_absa.lexicon.sources import named_lexicon, packaged_vader
from ray_absa.models.dropout import set_dropout
from ray_absa.text.rules import ENGLISH
from ray_absa.training.corpus import DEFAULT_DOMAIN, Corpus
from ray_absa.training.live import LiveModel, load_pretrained
from ray_absa.training.own_categories import own_categories
from ray_absa.training.spec import BUILT_IN, OnePassSpec
from ray_absa.training.topic_space import TopicSpace
from ray_absa.training.topics import Anchor, TopicLoss, fit_topic_head, sample_of

_ENCODER_FAMILIES = ("bert", "roberta", "xlm-roberta")
_WINDOW_TOKENS = 64
_CATEGORY_THRESHOLD = 0.35


def is_model_folder(encoder: str) -> bool:
    """Return whether a spec's `encoder` names a ray-absa model, and not a Hugging Face one."""
    return encoder in BUNDLED_FOLDERS or (model_path(encoder) / WEIGHTS).exists()


def starting_model(
    spec: OnePassSpec,
    corpus: Corpus,
    fitted: LiveModel | None = None,
    precision: torch.dtype = torch.float32,
) -> tuple[LiveModel, TopicLoss | None]:
    """Return the model to train, and the loss of its topic vectors if it has them.

    `fitted` is a model that has been fitted to this corpus, to go on with.
    """
    torch.manual_seed(spec.seed)
    base = fitted
    if not base and is_model_folder(spec.encoder):
        base = LiveModel.from_folder(ModelFolder.open(spec.encoder))
    if fitted:
        live = copy.deepcopy(fitted)
    else:
        live = _adapted(base, spec, corpus) if base else _pretrained(spec, corpus)
    if spec.lexicon:
        live.lexicon = named_lexicon(spec.lexicon)

    had_topics = bool(base and base.config.has_topics and live.config.has_topics)
    # Before the encoder shrinks, so that the whole one is the anchor.
    has_target = spec.topic_encoder or spec.topic_space
    anchor = Anchor.of_model(live) if had_topics and not has_target else None
    if not fitted:
        _shrink(live, spec, corpus)
    topic_loss = None
    if live.config.has_topics:
        topic_loss = _topic_loss(live, spec, corpus, precision, anchor, is_new=not had_topics)

    encoder = live.network.get_submodule("encoder")
    set_dropout(encoder, spec.dropout)
    if spec.frozen_layers is not None:
        frozen = ("embeddings.", *(f"encoder.layer.{n}." for n in range(spec.frozen_layers)))
        for name, parameter in encoder.named_parameters():
            parameter.requires_grad = not name.startswith(frozen)
    return live, topic_loss


def _topic_loss(
    live: LiveModel,
    spec: OnePassSpec,
    corpus: Corpus,
    precision: torch.dtype,
    anchor: Anchor | None,
    *,
    is_new: bool,
) -> TopicLoss:
    """Return the loss of the topic head. A new head first gets weights that fit its target."""
    assert isinstance(live.config, OnePassConfig)
    space = TopicSpace(spec.topic_space) if spec.topic_space else None
    english = [example for example in corpus.train if example.language == ENGLISH]
    sample = sample_of(english or corpus.train, spec.seed)
    if spec.topic_encoder:
        anchor = Anchor.of_encoder(spec.topic_encoder, live.config, sample)
    if is_new and (target := space.anchor if space else anchor):
        fit_topic_head(live, target, sample)
    return TopicLoss(live, anchor, space.loss if space else None, precision)


def _abilities(
    spec: OnePassSpec, corpus: Corpus, encoder_width: int, base: OnePassConfig | None
) -> dict[str, Any]:
    """Return the fields of a config that follow from the labels. A base's abilities are kept."""
    topic_width = base.topic_width if base else 0
    if spec.topic_space:
        topic_width = ModelFolder.open(spec.topic_space).config.topic_width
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
        "languages": sorted(
            {e.language for e in corpus.train}.union(base.languages if base else ())
        ),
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
    config = OnePassConfig.model_validate(
        {
            **_abilities(spec, corpus, encoder.config.hidden_size, None),
            "special_tokens": special,
            "lowers_capitals": True,
            "head_width": spec.head_width,
            "local_radius": spec.local_radius,
            "encoder": encoder.config.to_diff_dict(),
        }
    )
    network = build_model(config, encoder)
    return LiveModel(config, tokenizer.backend_tokenizer, packaged_vader(), network)


def _shrink(live: LiveModel, spec: OnePassSpec, corpus: Corpus) -> None:
    """Keep only as much of the encoder as the spec asks for."""
    assert isinstance(live.config, OnePassConfig)
    if spec.layers:
        _keep_layers(live.network.get_submodule("encoder"), spec.layers)
        live.config.encoder = live.config.encoder | {"num_hidden_layers": spec.layers}
    live.narrow(spec, sample_of(corpus.train, spec.seed))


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
