"""Trials on Ray Tune: Optuna's TPE proposes settings, and ASHA stops weak ones between folds.

Ray must be running.
"""

import logging
import math
from collections.abc import Callable, Iterator
from typing import Any

import optuna
from ray import tune
from ray.tune.schedulers import ASHAScheduler
from ray.tune.search.optuna import OptunaSearch

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import quiet_ray, ray_failure
from ray_absa.errors import InputError
from ray_absa.experiments.grid import Range, TuneSpec
from ray_absa.storage.folderless import folderless
from ray_absa.storage.storage_path import StoragePath

log = logging.getLogger(__name__)

_RETRIES = 3
_LEAST_ROUNDS = 4  # TPE learns from finished trials, so no nodes are added to run them all at once


def run_trials(
    spec: TuneSpec,
    running_means: Callable[[dict[str, Any]], Iterator[float]],
    state: StoragePath,
    resources: Resources,
) -> list[dict[str, Any]]:
    """Return each trial's settings, `folds` and `dev_accuracy`. A search in `state` resumes.

    `running_means` takes a trial's settings, and yields its mean dev accuracy after each fold.
    """

    def trial(config: dict[str, Any]) -> None:
        for folds, mean in enumerate(running_means(_settings(spec, config)), 1):
            tune.report({"dev_accuracy": mean, "folds": folds})

    quiet_ray()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    at_once = resources.count(useful=math.ceil(spec.trials / _LEAST_ROUNDS))
    trainable = tune.with_resources(trial, resources.each)
    if _can_resume(state):
        log.info("Resuming the search.")
        tuner = tune.Tuner.restore(
            state.path, trainable, restart_errored=True, storage_filesystem=folderless(state)
        )
    else:
        state.remove()
        run_config = tune.RunConfig(
            name=state.name,
            storage_path=state.parent.path,
            storage_filesystem=folderless(state),
            failure_config=tune.FailureConfig(max_failures=_RETRIES),
            verbose=0,
            callbacks=[_Progress(spec.trials)],
        )
        tuner = tune.Tuner(
            trainable, tune_config=_tune_config(spec, at_once), run_config=run_config
        )
    results = tuner.fit()
    if results.errors:
        raise ray_failure(results.errors[0])
    if results.num_terminated < spec.trials:
        raise InputError("The search was stopped. The same command resumes.")
    return [
        _settings(spec, result.config or {})
        | {key: result.metrics[key] for key in ("folds", "dev_accuracy")}
        for result in (results[index] for index in range(len(results)))
        if result.metrics
    ]


def _can_resume(state: StoragePath) -> bool:
    # `can_restore` is also true of a search that was killed before it first saved its trials.
    has_trials = any(file.name.startswith("experiment_state") for file in state.children())
    return has_trials and tune.Tuner.can_restore(state.path, state.filesystem)


def _tune_config(spec: TuneSpec, at_once: int) -> tune.TuneConfig:
    random_trials = max(at_once, min(10, spec.trials // 3))
    return tune.TuneConfig(
        search_alg=OptunaSearch(
            {key: _distribution(values) for key, values in spec.search.items()},
            metric="dev_accuracy",
            mode="max",
            sampler=optuna.samplers.TPESampler(seed=1, n_startup_trials=random_trials),
        ),
        scheduler=ASHAScheduler("folds", "dev_accuracy", "max", spec.folds, reduction_factor=2),
        num_samples=spec.trials,
        max_concurrent_trials=at_once,
        reuse_actors=True,
        trial_dirname_creator=lambda trial: trial.trial_id,
    )


def _distribution(values: Range | list[Any]) -> Any:
    kinds = optuna.distributions
    if not isinstance(values, Range):
        # Optuna takes only plain values, so a list is searched by position.
        return kinds.CategoricalDistribution(range(len(values)))
    if isinstance(values.low, int) and isinstance(values.high, int):
        return kinds.IntDistribution(values.low, values.high, values.log)
    return kinds.FloatDistribution(values.low, values.high, values.log)


def _settings(spec: TuneSpec, config: dict[str, Any]) -> dict[str, Any]:
    return {
        key: config[key] if isinstance(values, Range) else values[config[key]]
        for key, values in spec.search.items()
    }


class _Progress(tune.Callback):
    def __init__(self, total: int) -> None:
        self._total = total

    def on_trial_complete(self, iteration: int, trials: Any, trial: Any, **_: Any) -> None:
        # Ray marks this one as finished only afterwards.
        finished = sum(other is trial or other.is_finished() for other in trials)
        log.info("Trials finished: %d of %d", finished, self._total)
