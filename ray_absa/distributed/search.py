"""A search on Ray Tune: Optuna's TPE proposes settings, and ASHA stops weak ones between folds."""

import hashlib
import logging
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd
import yaml

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import quiet_ray, ray_failure, ray_runtime
from ray_absa.errors import InputError
from ray_absa.experiments.cells import Planner, results_folder
from ray_absa.experiments.grid import Range, TuneSpec
from ray_absa.report.plots import search_plot
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Fold

log = logging.getLogger(__name__)

_RESULTS = ("best.yaml", "trials.csv", "search.png")
_RETRIES = 3


def search(spec: TuneSpec, output: str | Path, resources: Resources) -> dict[str, Any]:
    """The best trial's settings and mean dev accuracy. No test set is scored."""
    folder = StoragePath.of(output)
    with results_folder(folder, _RESULTS) as store:
        planner = Planner(store, None, scores_test=False)
        folds: list[Fold | None] = [Fold(n, spec.folds) for n in range(spec.folds)]
        probes = [planner.cells(fit, folds)[0] for fit in spec.fits().values()]
        identity = repr([spec.model_dump_json(), *(cell.result.name for cell in probes)])
        state = store / f"search-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
        resources = resources.for_device(probes[0].spec.device)
        with ray_runtime(resources.address, resources.cores):
            trials = _trials(spec, planner, folds, state, resources)

        trials.sort(key=lambda trial: (-trial["folds"], -trial["dev_accuracy"]))
        best = spec.fields_with({key: trials[0][key] for key in spec.search})
        table = pd.DataFrame(trials)
        scales = {key: isinstance(v, Range) and v.log for key, v in spec.search.items()}
        (folder / "trials.csv").write_text(table.to_csv(index=False))
        (folder / "search.png").write_bytes(search_plot(table, scales, spec.folds))
        (folder / "best.yaml").write_text(yaml.safe_dump(best, sort_keys=False))
    return trials[0]


def _trials(
    spec: TuneSpec,
    planner: Planner,
    folds: list[Fold | None],
    state: StoragePath,
    resources: Resources,
) -> list[dict[str, Any]]:
    import optuna
    from ray import tune
    from ray.tune.schedulers import ASHAScheduler
    from ray.tune.search.optuna import OptunaSearch

    # Optuna takes only plain values, so a list is searched by position.
    def values_of(config: dict[str, Any]) -> dict[str, Any]:
        return {
            k: config[k] if isinstance(v, Range) else v[config[k]] for k, v in spec.search.items()
        }

    def domain(values: Range | list[Any]) -> Any:
        kinds = optuna.distributions
        if not isinstance(values, Range):
            return kinds.CategoricalDistribution(range(len(values)))
        if isinstance(values.low, int) and isinstance(values.high, int):
            return kinds.IntDistribution(values.low, values.high, values.log)
        return kinds.FloatDistribution(values.low, values.high, values.log)

    def trial(config: dict[str, Any]) -> None:
        scores = []
        for cell in planner.cells(spec.spec_with(values_of(config), "A trial"), folds):
            device = resources.worker_device(cell.spec.device)
            scores.append(cell.run(resources.cpus_per_worker, device)["dev_accuracy"])
            tune.report({"dev_accuracy": fmean(scores), "folds": len(scores)})

    class Progress(tune.Callback):
        def on_trial_complete(self, iteration: int, trials: Any, trial: Any, **_: Any) -> None:
            # Ray marks this one as finished only afterwards.
            finished = sum(other is trial or other.is_finished() for other in trials)
            log.info("Trials finished: %d of %d", finished, spec.trials)

    quiet_ray()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    at_once = resources.count()
    trainable = tune.with_resources(trial, resources.each)
    if any(file.name.startswith("experiment_state") for file in state.children()):
        log.info("Resuming the search.")
        tuner = tune.Tuner.restore(
            state.path, trainable, restart_errored=True, storage_filesystem=state.filesystem
        )
    else:
        state.remove()
        startup = max(at_once, min(10, spec.trials // 3))
        tuner = tune.Tuner(
            trainable,
            tune_config=tune.TuneConfig(
                search_alg=OptunaSearch(
                    {key: domain(values) for key, values in spec.search.items()},
                    metric="dev_accuracy",
                    mode="max",
                    sampler=optuna.samplers.TPESampler(seed=1, n_startup_trials=startup),
                ),
                scheduler=ASHAScheduler(
                    "folds", "dev_accuracy", "max", spec.folds, reduction_factor=2
                ),
                num_samples=spec.trials,
                max_concurrent_trials=at_once,
                reuse_actors=True,
                trial_dirname_creator=lambda trial: trial.trial_id,
            ),
            run_config=tune.RunConfig(
                name=state.name,
                storage_path=state.parent.path,
                storage_filesystem=state.filesystem,
                failure_config=tune.FailureConfig(max_failures=_RETRIES),
                verbose=0,
                callbacks=[Progress()],
            ),
        )
    results = tuner.fit()
    if results.errors:
        raise ray_failure(results.errors[0])
    if results.num_terminated < spec.trials:
        raise InputError("The search was stopped. The same command resumes.")
    return [
        values_of(result.config or {})
        | {key: result.metrics[key] for key in ("folds", "dev_accuracy")}
        for result in map(results.__getitem__, range(len(results)))
        if result.metrics
    ]
