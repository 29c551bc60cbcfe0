"""A cell is one fit of an experiment or a search: one setting, on one fold or with one seed."""

import json
import time
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ray_absa import __version__
from ray_absa.datasets.catalog import catalog
from ray_absa.errors import InputError
from ray_absa.evaluation.metrics import judge_given, polarity_metrics
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.pair_analyzer import PairAnalyzer
from ray_absa.labels import Example
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.common import prepare_torch
from ray_absa.training.corpus import Corpus, Fold, gather, read_source
from ray_absa.training.data_spec import Common
from ray_absa.training.fit import fit_model
from ray_absa.training.identity import digest_of, fingerprint
from ray_absa.training.loop import WorkerContext
from ray_absa.training.pairs import labelled_pairs
from ray_absa.training.spec import ModelSpec

Figures = dict[str, float]


@dataclass(frozen=True)
class Cell:
    """One fit, and the file that holds its figures."""

    spec: ModelSpec
    fold: Fold | None
    test: str | None  # kept out of training; by default the first source's test split
    scores_test: bool
    result: StoragePath

    def stored(self) -> Figures | None:
        """Return the figures, or None if the cell has not run."""
        return json.loads(self.result.read_bytes()) if self.result.exists() else None

    def run(self, threads: int, device: str) -> Figures:
        """Fit, measure and store the cell unless that is done, and return its figures."""
        if figures := self.stored():
            return figures
        started = time.monotonic()
        spec, context = self.spec, WorkerContext(threads=threads, device=device)
        corpus = _corpus(spec, self.fold, self.test)
        live = fit_model(spec, corpus, corpus.train, context)
        analyzer = live.analyzer(prepare_torch(spec, context)[1])
        dev = [example for examples in corpus.dev.values() for example in examples]
        figures = {"dev_accuracy": polarity_metrics(judge_given(analyzer, dev))["accuracy"]}
        if self.scores_test:
            figures |= _test_figures(analyzer, _test_examples(spec, self.test))
        scores = live.config.provenance["dev_score_by_epoch"]
        figures["epoch"] = len(scores) - int(np.argmax(scores[::-1]))  # the last of the best
        figures["seconds"] = round(time.monotonic() - started, 1)
        self.result.write_text(json.dumps(figures))
        return figures


class Planner:
    """Names each cell's result by its settings and by the content of its files."""

    def __init__(self, folder: StoragePath, test: str | None, *, scores_test: bool) -> None:
        self._folder, self._test, self._scores_test = folder, test, scores_test
        self._data: dict[str, str] = {}

    def cells(self, spec: ModelSpec, folds: list[Fold | None]) -> list[Cell]:
        """Return a cell of `spec` for each of `folds`. None stands for its own dev split."""
        data = spec.model_dump_json(include={*Common.model_fields, "aspects"} - {"seed", "lexicon"})
        if data not in self._data:
            corpus = _corpus(spec, folds[0], self._test)
            examples = corpus.train + [e for dev in corpus.dev.values() for e in dev]
            examples += _test_examples(spec, self._test) if self._scores_test else []
            self._data[data] = digest_of(examples)
        name = fingerprint(spec, (), self._data[data], self._scores_test, __version__)
        return [
            Cell(
                spec, fold, self._test, self._scores_test, self._folder / f"{name}{_tag(fold)}.json"
            )
            for fold in folds
        ]


def _tag(fold: Fold | None) -> str:
    return f"-{fold.number}-of-{fold.of}" if fold else ""


def _corpus(spec: ModelSpec, fold: Fold | None, test: str | None) -> Corpus:
    own_test = [test] if test and test not in catalog() else []
    return gather(spec.model_copy(update={"hold_out": spec.hold_out + own_test}), fold)


def _test_examples(spec: ModelSpec, test: str | None) -> list[Example]:
    if not test and spec.data[0].source not in catalog():
        raise InputError("An experiment on your own data needs a labelled file under `test`.")
    return read_source(spec.data[0], spec, "test", test)


def _test_figures(analyzer: Analyzer, examples: list[Example]) -> Figures:
    metrics = polarity_metrics(judge_given(analyzer, examples))
    figures = {"test_accuracy": metrics["accuracy"], "test_macro_f1": metrics["macro_f1"]}
    if not isinstance(analyzer, PairAnalyzer):
        return figures
    config = analyzer.config
    traits = ARCHITECTURES[config.architecture]
    if traits.family == "atlx":
        answers = analyzer.answers(labelled_pairs(analyzer, examples)[0])
        figures["attention_sd"] = fmean(float(answer.attention.std()) for answer in answers)
    elif traits.context_aware and config.lcp:
        right = [
            (a.local_context > 0)
            == (a.pair.distance[1 : 1 + len(a.pair.words)] <= config.local_radius)
            for a in analyzer.answers(labelled_pairs(analyzer, examples)[0])
        ]
        figures["tag_accuracy"] = float(np.concatenate(right).mean())
    return figures
