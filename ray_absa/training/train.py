"""From a spec to a finished model folder: fit, calibrate, quantise, measure, write the card."""

import json
import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.held_out import held_out
from ray_absa.errors import InputError
from ray_absa.evaluation.metrics import Metrics, evaluate
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.folder import CARD, CONFIG
from ray_absa.inference.loading import Setup
from ray_absa.inference.torch_runtime import device_of
from ray_absa.labels import Example
from ray_absa.specs import Spec
from ray_absa.storage.paths import shown
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training import few_labels
from ray_absa.training.calibration import calibrate
from ray_absa.training.card import write_card
from ray_absa.training.common import prepare_torch
from ray_absa.training.corpus import Corpus, gather, read_source
from ray_absa.training.data_spec import Common
from ray_absa.training.export import export
from ray_absa.training.fit import fit_model
from ray_absa.training.identity import digest_of, fingerprint
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.model_output import ENCODER_SETTINGS, staged, work_folder
from ray_absa.training.pretraining import pretrain
from ray_absa.training.spec import ModelSpec, OnePassSpec, PretrainSpec, TrainSpec
from ray_absa.training.workers import Workers

log = logging.getLogger(__name__)

Sets = dict[str, list[Example]]

_CALIBRATION_TEXTS = 400


def train(
    spec: TrainSpec, output: str | Path, *, overwrite: bool = False, workers: Workers | None = None
) -> str:
    """Train the model of `spec` into `output`, and return that path.

    After a break, the same call goes on from a checkpoint.
    """
    target, workers = StoragePath.of(output), workers or Workers()
    with work_folder(target, overwrite) as work:
        if isinstance(spec, PretrainSpec):
            pretrain_in(work, spec, Corpus(tests=held_out(spec.hold_out)), workers, target)
        else:
            corpus = gather(spec)
            _train_model(spec, corpus, work, workers, target)
        work.remove()
    return str(target)


def _train_model(
    spec: ModelSpec, corpus: Corpus, work: StoragePath, workers: Workers, output: StoragePath
) -> None:
    if not (isinstance(spec, OnePassSpec) and few_labels.has_few_labels(spec, corpus)):
        live = fit_in(work, spec, corpus, corpus.train, workers)
        _check_has_learnt(max(live.config.provenance["dev_score_by_epoch"]))
        publish(live, spec, corpus, output, measure_tests=True)
        return

    crossed = few_labels.cross_validate(spec, corpus)
    _check_has_learnt(max(crossed.f1[crossed.method].values()))
    if crossed.method == "fine-tuning":
        live = fit_in(work, spec, corpus, corpus.train, workers)
    else:
        live = few_labels.without_fine_tuning(spec, corpus, crossed.method)
        live.config.provenance["settings"] = recorded(spec)
        corpus = replace(corpus, dev={})  # they may be examples now, so they measure nothing
    live.config.provenance["cross_validation"] = asdict(crossed)
    publish(live, spec, corpus, output, measure_tests=True)
    log.info("Category F1 by cross-validation:\n%s", crossed.table())
    log.info("The model uses %s.", crossed.method)


def _check_has_learnt(best_score: float) -> None:
    if not best_score:
        raise InputError(
            "The model gets none of the held-back labels right, so it was not saved. Check the "
            "labels, add more of them, or describe the categories with the key `categories`."
        )


def pretrain_in(
    work: StoragePath, spec: PretrainSpec, corpus: Corpus, workers: Workers, output: StoragePath
) -> None:
    """Pretrain an encoder into `output`, with its checkpoint in `work`."""
    checkpoint = work / f"fit-{fingerprint(spec, corpus.train, workers.count)}.pt"
    context = workers.take_steps(partial(pretrain, spec, corpus, folder=None), checkpoint)
    with staged(output) as folder:
        pretrain(spec, corpus, context, folder)
        (folder / ENCODER_SETTINGS).write_text(json.dumps(recorded(spec)))


def fit_in(
    work: StoragePath,
    spec: ModelSpec,
    corpus: Corpus,
    examples: Sequence[Example],
    workers: Workers,
    start: LiveModel | None = None,
    fit_with: Callable[..., LiveModel] = fit_model,
) -> LiveModel:
    """Return a calibrated model, fitted on `examples` from `start` or from the spec's encoder.

    Its checkpoint is in `work`, so a fit that was broken off, or is done, is not repeated.
    """
    history = start.config.provenance if start else None
    dev = [digest_of(part) for part in corpus.dev.values()]  # it decides the best epoch
    checkpoint = work / f"fit-{fingerprint(spec, examples, dev, workers.count, history)}.pt"
    fit = partial(fit_with, spec, corpus, examples, start=start)
    context = workers.take_steps(fit, checkpoint)
    live = fit(context)
    unseen = spec.unseen_categories if isinstance(spec, OnePassSpec) else ()
    calibrate(live, corpus, prepare_torch(spec, context)[1], unseen)
    live.config.provenance["settings"] = recorded(spec)
    return live


def recorded(spec: Spec) -> Any:
    """Return `spec` as a model folder keeps it: for any machine, and without credentials."""

    def clean(value: object) -> object:
        if isinstance(value, dict):
            return {key: clean(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(clean, value))
        return shown(value) if isinstance(value, str) else value

    return clean(spec.model_dump(exclude={"threads", "device"}))


def publish(
    live: LiveModel, spec: ModelSpec, corpus: Corpus, output: StoragePath, *, measure_tests: bool
) -> None:
    """Write `live` to `output` as a model folder, with its figures and its card."""
    labelled = [example for example in corpus.train if example.terms or example.categories]
    sample = random.Random(spec.seed).sample(labelled, min(len(labelled), _CALIBRATION_TEXTS))
    with staged(output) as folder:
        log.info("Exporting the model")
        export(live, folder, calibration=sample if spec.int8 else None)

        log.info("Measuring the model")
        on_cpu = spec.int8 or spec.device == "cpu"  # only a CPU computes in int8
        stored = Setup.of(folder).load(spec.threads, "cpu" if on_cpu else "auto")
        tests = tests_of(spec) if measure_tests else {}
        figures = {"dev": measured(stored, corpus.dev), "test": measured(stored, tests)}
        if spec.int8:
            _, precision = prepare_torch(spec, WorkerContext(device=str(device_of(live.network))))
            figures["test, before int8"] = measured(live.analyzer(precision), tests)
        stored.config.provenance["figures"] = figures
        stored.config.write(folder / CONFIG)
        write_card(stored.config, folder / CARD)


def tests_of(spec: Common) -> Sets:
    """Return the test split of each public source that selects the model, by name."""
    public = (source for source in spec.data if source.selects and source.source in catalog())
    with_test = (source for source in public if "test" in catalog()[source.source].files)
    return {source.source: read_source(source, spec, "test") for source in with_test}


def measured(analyzer: Analyzer, sets: Sets) -> dict[str, Metrics]:
    """Return the metrics of `analyzer` on each of `sets`."""
    return {name: evaluate(analyzer, examples) for name, examples in sets.items()}
