"""Make a trained one-pass model faster: narrow it, then teach it to do as it did before.

It learns its wide self's logits. Labels would move it elsewhere, and hidden states hold much that
no head reads.
"""

import copy
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss, pad

from ray_absa.errors import InputError
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.torch_runtime import present
from ray_absa.labels import Example
from ray_absa.models.one_pass import Outputs
from ray_absa.text.document import Document
from ray_absa.training.collator import Step
from ray_absa.training.common import prepare_torch
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.one_pass import Run, train_on
from ray_absa.training.spec import NarrowingSpec

_CALIBRATION_TEXTS = 4000
_WEIGHTS = {"term_polarity": 4.0, "tags": 1.0, "phrase_tags": 1.0, "links": 0.2, "topics": 10.0}
_DOMAIN_WEIGHT = 0.1
_AVERAGED = _WEIGHTS.keys() - {"topics"}  # another model's topic vectors lie in another space


def fit_narrow(
    spec: NarrowingSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    context: WorkerContext,
    start: LiveModel,
) -> LiveModel:
    """Return a narrowed copy of `start`. `examples` are in random order."""
    live = copy.deepcopy(start)
    device = prepare_torch(spec, context)[0]
    live.network.to(device).eval()
    live.narrow(spec, [Document(e.text, e.language) for e in examples[:_CALIBRATION_TEXTS]])
    others = [LiveModel.from_folder(ModelFolder.open(name)) for name in spec.averaged_with]
    teachers = [_as_teacher(each, live).to(device).eval() for each in (start, *others)]

    live.network.requires_grad_(False)
    live.network.get_submodule("encoder.encoder").requires_grad_()
    for module in live.network.modules():
        if isinstance(module, nn.Dropout):
            module.p = 0

    def loss_of(run: Run, network: nn.Module, _: Step, arrays: Mapping[str, Tensor]) -> Tensor:
        mask, words = arrays["mask"], (arrays["rows"], arrays["columns"])
        with torch.no_grad():
            answers = [_within(run(teacher), mask) for teacher in teachers]
        found, wanted = _within(run(network), mask), answers[0]
        for name in _AVERAGED & wanted.keys():
            wanted[name] = torch.stack([each[name] for each in answers if name in each]).mean(0)
        by_word = (
            weight * mse_loss(found[name][words], wanted[name][words])
            for name, weight in _WEIGHTS.items()
            if name in found
        )
        return sum(by_word, _DOMAIN_WEIGHT * mse_loss(found["domain"], wanted["domain"]))

    return train_on(live, spec, corpus, examples, context, loss_of)


def _within(outputs: Outputs, mask: Tensor) -> dict[str, Tensor]:
    """Return the outputs by name, without an added end marker or links to padding."""
    length, named = mask.shape[1], present(outputs)
    named |= {name: named[name][:, :length] for name in _WEIGHTS.keys() & named.keys()}
    if "links" in named:
        named["links"] = named["links"][:, :, :length] * mask[:, None]
    return named


def _as_teacher(model: LiveModel, student: LiveModel) -> nn.Module:
    """Return the network of `model`, made to take the student's input."""
    if model.tokenizer.get_vocab() != student.tokenizer.get_vocab():
        raise InputError("narrowing.averaged_with: the models must have the same tokenizer.")
    if _marks_end(model) and not _marks_end(student):
        return _WithEndMarker(model.network, model.config.special_tokens.end)
    return model.network


def _marks_end(live: LiveModel) -> bool:
    return isinstance(live.config, OnePassConfig) and live.config.marks_end


class _WithEndMarker(nn.Module):
    """Runs a network that needs the end marker on windows that lack it."""

    def __init__(self, network: nn.Module, marker: int) -> None:
        super().__init__()
        self._network, self._marker = network, marker

    def forward(self, token_ids: Tensor, mask: Tensor, lexicon: Tensor) -> Outputs:
        ends = mask.sum(1, keepdim=True).long()
        outputs: Outputs = self._network(
            pad(token_ids, (0, 1)).scatter(1, ends, self._marker),
            pad(mask, (0, 1)).scatter(1, ends, 1),
            pad(lexicon, (0, 0, 0, 1)),
        )
        return outputs
