"""Fit one of the papers' models to examples."""

import logging
import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ray_absa.errors import InputError
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.config import PairConfig, PairShape
from ray_absa.inference.encoding import Ints
from ray_absa.inference.networks import build_model
from ray_absa.inference.pair_analyzer import PairAnalyzer
from ray_absa.inference.pairs import Pair, padded, pieces_of
from ray_absa.inference.torch_runtime import autocast, tensors
from ray_absa.labels import Example
from ray_absa.lexicon.ablations import shrunk, with_noise
from ray_absa.lexicon.sources import named_lexicon
from ray_absa.lexicon.table import Lexicon
from ray_absa.models.pairs import PairOutputs, having
from ray_absa.records import POLARITIES, Role
from ray_absa.text.document import Document
from ray_absa.text.tokens import normal_form
from ray_absa.training import loop
from ray_absa.training.common import nearly_sorted, prepare_torch, score_on_dev, shuffled
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel, load_pretrained
from ray_absa.training.spec import PairSpec
from ray_absa.training.vectors import build_vocabulary

log = logging.getLogger(__name__)


def fit_pairs(
    spec: PairSpec, corpus: Corpus, examples: Sequence[Example], context: loop.WorkerContext
) -> LiveModel:
    """Train the spec's model on the examples, and return it at its best epoch on dev."""
    device, precision = prepare_torch(spec, context)
    live = starting_pair_model(spec, corpus)
    live.network.to(device)
    pairs, labels = labelled_pairs(live.analyzer(), examples)
    lengths = np.array([len(pair.roles) for pair in pairs])
    log.info("Training on %d pairs, %d tokens, on %s", len(pairs), lengths.sum(), device)

    def loss_of(network: nn.Module, batch: Ints) -> Tensor:
        inputs = tensors(padded([pairs[index] for index in batch]), device)
        with autocast(device, precision):
            outputs = PairOutputs(*(output.float() for output in network(**inputs)))
        return pair_loss(spec, outputs, inputs, torch.as_tensor(labels[batch], device=device))

    def epoch() -> list[Ints]:
        count = math.ceil(len(pairs) / spec.batch_size)
        return shuffled(np.array_split(nearly_sorted(lengths, random), count), random)

    random = np.random.default_rng(spec.seed)
    scores = loop.fit(
        live.network,
        _optimizer(live.network, spec),
        epochs=[epoch() for _ in range(spec.epochs)],
        loss_of=loss_of,
        dev_score=lambda: score_on_dev(live, corpus, precision),
        schedule=loop.Schedule(spec.seed, spec.warmup, patience=spec.patience),
        context=context,
    )
    live.config.provenance |= {"data": corpus.sources, "dev_score_by_epoch": scores}
    return live


def pair_loss(
    spec: PairSpec, outputs: PairOutputs, inputs: Mapping[str, Tensor], labels: Tensor
) -> Tensor:
    """Return the papers' loss for a batch. Their L2 term is the optimiser's weight decay."""
    loss = F.cross_entropy(outputs.polarity, labels)
    sentence = having(inputs["roles"], Role.SENTENCE)
    if ARCHITECTURES[spec.architecture].context_aware and spec.lcp:
        tags = (inputs["distance"] <= spec.local_radius).float()
        errors = F.binary_cross_entropy_with_logits(outputs.local_context, tags, reduction="none")
        sigma = spec.local_context_weight
        return (1 - sigma) * loss + sigma * (errors * sentence).sum() / sentence.sum()
    if spec.regulariser == "none":
        return loss
    alpha, count = outputs.attention, sentence.sum(1, keepdim=True)
    if spec.regulariser == "std":
        variance = ((alpha - 1 / count) ** 2 * sentence / count).sum(1)
        omega = variance.clamp_min(1e-12).sqrt()
    else:
        entropy = -(alpha * alpha.clamp_min(1e-12).log()).sum(1)
        omega = entropy if spec.regulariser == "positive-entropy" else -entropy
    return loss + spec.regulariser_weight * omega.mean()


def labelled_pairs(analyzer: Analyzer, examples: Sequence[Example]) -> tuple[list[Pair], Ints]:
    """Return a pair for each label that has a polarity, and the polarities' indices."""
    assert isinstance(analyzer, PairAnalyzer)
    pairs, labels = [], []
    for example in examples:
        asked = [
            (label.target, POLARITIES.index(label.polarity))
            for label in example.terms + example.categories
            if label.polarity
        ]
        encoded = analyzer.pairs(Document(example.text), [target for target, _ in asked])
        for target, polarity in asked:
            pairs += encoded[target]
            labels += [polarity] * len(encoded[target])
    return pairs, np.array(labels, np.int64)


def starting_pair_model(spec: PairSpec, corpus: Corpus) -> LiveModel:
    """Return the spec's untrained model, with the corpus's vocabulary and categories."""
    torch.manual_seed(spec.seed)
    categories = sorted({label.name for example in corpus.train for label in example.categories})
    texts = [*(example.text for example in corpus.train), *categories]
    words = {
        normal_form(piece)
        for text in texts
        for word in Document(text).spaced_words()
        for piece in pieces_of(word)
    }
    lexicon = _lexicon(spec, words)
    fields = {name: getattr(spec, name) for name in PairShape.model_fields}
    traits = ARCHITECTURES[spec.architecture]
    if traits.has_encoder:
        encoder, wrapper, special = load_pretrained(spec.encoder)
        tokenizer = wrapper.backend_tokenizer
        fields["encoder"] = encoder.config.to_diff_dict()
    else:
        others = {word for word, _ in lexicon.entries}
        tokenizer, special, rows = build_vocabulary(spec.vectors, words, others)
        if traits.body == "mhsa" and rows.shape[1] % spec.heads:
            raise InputError(f"heads is {spec.heads}, and must divide {rows.shape[1]}, the width.")
        tuned = traits.family == "atlx"
        encoder = nn.Embedding.from_pretrained(rows, freeze=not tuned, padding_idx=0, sparse=tuned)
        fields["vectors"] = rows.shape
    config = PairConfig(**fields, categories=categories, domains={}, special_tokens=special)
    return LiveModel(config, tokenizer, lexicon, build_model(config, encoder))


def _lexicon(spec: PairSpec, corpus_words: set[str]) -> Lexicon:
    if not ARCHITECTURES[spec.architecture].uses_lexicon:
        return Lexicon(("value",), {})
    lexicon = named_lexicon(spec.lexicon)
    if spec.lexicon_size is not None:
        lexicon = shrunk(lexicon, corpus_words, spec.lexicon_size, spec.seed)
    return with_noise(lexicon, spec.lexicon_noise, spec.seed)


def _optimizer(network: nn.Module, spec: PairSpec) -> torch.optim.Optimizer:
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    if "vectors.weight" not in trained:
        return torch.optim.Adam(
            trained.values(), spec.learning_rate, weight_decay=spec.weight_decay, fused=True
        )
    # The check is off by default, but torch warns unless it is turned off explicitly.
    torch.sparse.check_sparse_tensor_invariants.disable()
    # As in ATLX's code, the word vectors do not decay.
    groups = [{"params": [trained.pop("vectors.weight")], "foreach": False}]
    groups.append({"params": list(trained.values()), "weight_decay": spec.weight_decay})
    return torch.optim.Adagrad(groups, spec.learning_rate, initial_accumulator_value=1e-10)
