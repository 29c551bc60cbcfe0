"""Make a trained one-pass model faster: narrow it, then teach it to do as it did before.

It learns its wide self's logits. Labels would move it elsewhere, and hidden states hold much that
no head reads.
"""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ray_absa.inference.torch_runtime import present
from ray_absa.labels import Example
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


def fit_narrow(
    spec: NarrowingSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    context: WorkerContext,
    start: LiveModel,
) -> LiveModel:
    """Return a narrowed copy of `start`. `examples` are in random order."""
    wide = start
    wide.network.to(prepare_torch(spec, context)[0]).eval()
    live = copy.deepcopy(wide)
    live.narrow(
        spec.feed_forward, [Document(e.text, e.language) for e in examples[:_CALIBRATION_TEXTS]]
    )

    encoder: Any = live.network.encoder
    live.network.requires_grad_(False)
    for layer in encoder.encoder.layer:
        layer.intermediate.requires_grad_()
        layer.output.requires_grad_()
    for module in live.network.modules():
        if isinstance(module, nn.Dropout):
            module.p = 0

    def loss_of(run: Run, network: nn.Module, _: Step, arrays: Mapping[str, Tensor]) -> Tensor:
        with torch.no_grad():
            wanted = present(run(wide.network))
        errors = {n: (v - wanted[n]).square() for n, v in present(run(network)).items()}
        words = arrays["rows"], arrays["columns"]
        if "links" in errors:
            errors["links"] = errors["links"] * arrays["mask"][:, None]
        by_word = (w * errors[name][words].mean() for name, w in _WEIGHTS.items() if name in errors)
        return sum(by_word, _DOMAIN_WEIGHT * errors["domain"].mean())

    return train_on(live, spec, corpus, examples, context, loss_of)
