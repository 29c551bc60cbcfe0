"""Fit whichever model a spec names."""

from collections.abc import Sequence

from ray_absa.labels import Example
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.narrowing import fit_narrow
from ray_absa.training.one_pass import fit_one_pass
from ray_absa.training.pairs import fit_pairs
from ray_absa.training.spec import ModelSpec, NarrowingSpec, PairSpec


def fit_model(
    spec: ModelSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    share: WorkerContext,
    start: LiveModel | None = None,
) -> LiveModel:
    if isinstance(spec, PairSpec):
        return fit_pairs(spec, corpus, examples, share)
    if isinstance(spec, NarrowingSpec):
        assert start
        return fit_narrow(spec, corpus, examples, share, start)
    return fit_one_pass(spec, corpus, examples, share, start)
