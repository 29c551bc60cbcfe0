"""Fit whichever model a spec names."""

from collections.abc import Sequence

from ray_absa.labels import Example
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.one_pass import fit_one_pass
from ray_absa.training.pairs import fit_pairs
from ray_absa.training.spec import ModelSpec, PairSpec


def fit_model(
    spec: ModelSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    context: WorkerContext,
    start: LiveModel | None = None,
) -> LiveModel:
    """Return the model of `spec`, or a copy of `start`, fitted to the examples."""
    if isinstance(spec, PairSpec):
        return fit_pairs(spec, corpus, examples, context)
    return fit_one_pass(spec, corpus, examples, context, start)
