"""An experiment on Ray Train: one trainer, whose workers each take whole cells."""

import logging
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.experiments.cells import Cell, Planner, results_folder
from ray_absa.experiments.grid import ExperimentSpec
from ray_absa.progress import progress_bar
from ray_absa.report.experiment import summary_table
from ray_absa.report.plots import runs_plot
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Fold

log = logging.getLogger(__name__)

_RESULTS = ("results.csv", "summary.md", "results.png")
_POLL_SECONDS = 2


def experiment(
    spec: ExperimentSpec,
    output: str | Path,
    resources: Resources,
    prepared: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Run the cells that `output` lacks. `prepared` has the path of each name under `prepare`."""
    folder = StoragePath.of(output)
    with results_folder(folder, _RESULTS) as store:
        cells = _plan(spec, Planner(store, spec.test, scores_test=True), prepared or {})
        pending = list({str(c.result): c for c in cells.values() if not c.stored()}.values())
        log.info("%d cells, of which %d are still to run.", len(cells), len(pending))
        if pending:
            resources = resources.for_device(pending[0].spec.device)
            with ray_runtime(resources.address, resources.cores), _progress(pending, store):
                _run(pending, resources, folder)

        results = pd.DataFrame(
            {"run": run, "fold": fold, **(cell.stored() or {})}
            for (run, fold), cell in cells.items()
        )
        table = summary_table(results, spec.baseline).encode()
        plot = runs_plot(results, spec.baseline)
        for name, content in zip(
            _RESULTS, (results.to_csv(index=False).encode(), table, plot), strict=True
        ):
            (folder / name).write_bytes(content)
    return results


def _plan(
    spec: ExperimentSpec, planner: Planner, prepared: Mapping[str, str]
) -> dict[tuple[str, int], Cell]:
    """By run, and by fold or seed."""
    cells = {}
    for run, fit in spec.fits().items():
        named = {key: getattr(fit, key) for key in ("lexicon", "encoder")}
        fit = fit.model_copy(update={k: prepared.get(name, name) for k, name in named.items()})
        for seed in spec.seeds or ():
            (cells[run, seed],) = planner.cells(fit.model_copy(update={"seed": seed}), [None])
        if not spec.seeds:
            planned = planner.cells(fit, [Fold(n, spec.folds) for n in range(spec.folds)])
            cells |= {(run, fold): cell for fold, cell in enumerate(planned)}
    return cells


def _run(cells: Sequence[Cell], resources: Resources, folder: StoragePath) -> None:
    import ray
    from ray import train
    from ray.train.collective import broadcast_from_rank_zero

    from ray_absa.distributed.training import on_train_workers

    class Tickets:
        def __init__(self) -> None:
            self._numbers = count()

        def take(self) -> int:
            return next(self._numbers)

    def work() -> None:
        # After a restart the tickets begin again, and stored cells return at once.
        first = train.get_context().get_world_rank() == 0
        desk: Any = ray.remote(Tickets).options(num_cpus=0)
        tickets = broadcast_from_rank_zero(desk.remote() if first else None)
        while (ticket := ray.get(tickets.take.remote())) < len(cells):
            cell = cells[ticket]
            cell.run(resources.cpus_per_worker, resources.worker_device(cell.spec.device))

    most = min(resources.count(), len(cells))
    # On a cluster, go on with fewer workers if a node is lost.
    workers = (1, most) if resources.address and most > 1 else most
    on_train_workers(work, workers, resources, folder, shares_gradients=False)


@contextmanager
def _progress(cells: Sequence[Cell], store: StoragePath) -> Iterator[None]:
    waiting, stop = {cell.result.name for cell in cells}, threading.Event()

    def watch() -> None:
        with progress_bar("Running", "cells", len(waiting)) as advance:
            while not stop.wait(_POLL_SECONDS):
                with suppress(OSError):
                    done = waiting.intersection(file.name for file in store.children())
                    waiting.difference_update(done)
                    advance(len(done))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
