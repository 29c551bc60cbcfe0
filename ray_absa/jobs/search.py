"""A search from start to end: check its settings, run its trials, write the best spec."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd
import yaml

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.experiments.cells import Planner
from ray_absa.experiments.grid import Range, TuneSpec
from ray_absa.jobs.results import CELLS, SEARCH_PREFIX, SEARCH_RESULTS, results_folder
from ray_absa.report.plots import search_plot
from ray_absa.training.corpus import Fold


def search(spec: TuneSpec, output: str | Path, resources: Resources) -> dict[str, Any]:
    """Return the best trial's settings and mean dev accuracy. No test set is scored."""
    with results_folder(output, SEARCH_RESULTS) as owned:
        store = owned.folder / CELLS
        planner = Planner(store, None, scores_test=False)
        folds: list[Fold | None] = [Fold(n, spec.folds) for n in range(spec.folds)]
        # Their names cover the content of every file that a trial can read.
        samples = [planner.cells(fit, folds)[0] for fit in spec.fits().values()]
        identity = repr([spec.model_dump_json(), *(cell.result.name for cell in samples)])
        state = store / f"{SEARCH_PREFIX}{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
        resources = resources.for_device(samples[0].spec.device)

        def running_means(settings: dict[str, Any]) -> Iterator[float]:
            scores = []
            for cell in planner.cells(spec.spec_with(settings, "A trial"), folds):
                device = resources.worker_device(cell.spec.device)
                scores.append(cell.run(resources.cpus_per_worker, device)["dev_accuracy"])
                yield fmean(scores)

        with ray_runtime(resources.address, resources.cores):
            from ray_absa.distributed.search import run_trials

            trials = run_trials(spec, running_means, state, resources)

        trials.sort(key=lambda trial: (-trial["folds"], -trial["dev_accuracy"]))
        best = spec.fields_with({key: trials[0][key] for key in spec.search})
        table = pd.DataFrame(trials)
        is_log = {key: isinstance(v, Range) and v.log for key, v in spec.search.items()}
        owned.write("trials.csv", table.to_csv(index=False))
        owned.write("search.png", search_plot(table, is_log, spec.folds))
        owned.write("best.yaml", yaml.safe_dump(best, sort_keys=False))
    return trials[0]
