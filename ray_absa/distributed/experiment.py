"""Run an experiment's cells on Ray Train: one trainer, whose workers each take whole cells.

Ray must be running.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import ray
from ray import train
from ray.train.collective import broadcast_from_rank_zero

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.training import on_train_workers
from ray_absa.experiments.cells import Cell
from ray_absa.storage.storage_path import StoragePath


def run_cells(cells: Sequence[Cell], resources: Resources, folder: StoragePath) -> None:
    """Run each of `cells`, which stores its own result. Ray Train keeps its records in `folder`."""

    # Defined here so that it travels by value, and its actor need not import torch.
    class Counter:
        def __init__(self) -> None:
            self._numbers = count()

        def take(self) -> int:
            return next(self._numbers)

    def work() -> None:
        # After a restart the count begins again, and stored cells return at once.
        is_first = train.get_context().get_world_rank() == 0
        counter_actor: Any = ray.remote(Counter).options(num_cpus=0)
        counter = broadcast_from_rank_zero(counter_actor.remote() if is_first else None)
        while (index := ray.get(counter.take.remote())) < len(cells):
            cell = cells[index]
            cell.run(resources.cpus_per_worker, resources.worker_device(cell.spec.device))

    most = min(resources.count(useful=len(cells)), len(cells))
    # On a cluster, go on with fewer workers if a node is lost.
    workers = (1, most) if resources.address and most > 1 else most
    on_train_workers(work, workers, resources, folder, shares_gradients=False)
