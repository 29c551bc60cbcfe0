"""An experiment from start to end: plan its cells, run the missing ones, write its tables."""

import logging
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd

from ray_absa.background import in_background
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.errors import InputError
from ray_absa.experiments.cells import Cell, Planner
from ray_absa.experiments.grid import ExperimentSpec
from ray_absa.jobs.results import CELLS, EXPERIMENT_RESULTS, results_folder
from ray_absa.progress import progress_bar
from ray_absa.report.experiment import summary_table
from ray_absa.report.plots import runs_plot
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Fold

log = logging.getLogger(__name__)

_POLL_SECONDS = 2


def experiment(
    spec: ExperimentSpec,
    output: str | Path,
    resources: Resources,
    prepared: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Run the cells that `output` lacks, and return a table with a row for each cell.

    `prepared` has the path of each name under the spec's `prepare`.
    """
    with results_folder(output, EXPERIMENT_RESULTS) as owned:
        store = owned.folder / CELLS
        cells = _plan(spec, Planner(store, spec.test, scores_test=True), prepared or {})
        # Runs with equal settings share a cell.
        distinct = {cell.result.name: cell for cell in cells.values()}
        pending = [cell for cell in distinct.values() if not cell.stored()]
        log.info("%d cells, of which %d are still to run.", len(cells), len(pending))
        if pending:
            resources = resources.for_device(pending[0].spec.device)
            with ray_runtime(resources.address, resources.cores), _progress(pending, store):
                from ray_absa.distributed.experiment import run_cells

                run_cells(pending, resources, owned.folder)

        results = _table(cells)
        owned.write("results.csv", results.to_csv(index=False))
        owned.write("summary.md", summary_table(results, spec.baseline))
        owned.write("results.png", runs_plot(results, spec.baseline))
    return results


def _plan(
    spec: ExperimentSpec, planner: Planner, prepared: Mapping[str, str]
) -> dict[tuple[str, int], Cell]:
    """The cells by run, and by fold or seed."""
    cells = {}
    for run, fit in spec.fits().items():
        named = {key: getattr(fit, key) for key in ("lexicon", "encoder")}
        fit = fit.model_copy(update={k: prepared.get(name, name) for k, name in named.items()})
        if spec.seeds:
            for seed in spec.seeds:
                (cells[run, seed],) = planner.cells(fit.model_copy(update={"seed": seed}), [None])
        else:
            planned = planner.cells(fit, [Fold(n, spec.folds) for n in range(spec.folds)])
            cells |= {(run, fold): cell for fold, cell in enumerate(planned)}
    return cells


def _table(cells: Mapping[tuple[str, int], Cell]) -> pd.DataFrame:
    rows = []
    for (run, fold), cell in cells.items():
        if not (figures := cell.stored()):
            raise InputError(
                f"The workers left no result at {cell.result}. Is it on storage that every node "
                "shares? The same command resumes."
            )
        rows.append({"run": run, "fold": fold, **figures})
    return pd.DataFrame(rows)


@contextmanager
def _progress(cells: Sequence[Cell], store: StoragePath) -> Iterator[None]:
    waiting = {cell.result.name for cell in cells}

    def watch(stop: threading.Event) -> None:
        with progress_bar("Running", "cells", len(waiting)) as advance:
            while not stop.wait(_POLL_SECONDS):
                with suppress(OSError):
                    done = waiting.intersection(file.name for file in store.children())
                    waiting.difference_update(done)
                    advance(len(done))

    with in_background(watch):
        yield
