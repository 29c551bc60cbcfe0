"""Ray Data for datasets in which each row is a whole unit of work."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import ray
from ray.data import DataContext, Dataset

from ray_absa.distributed.runtime import quiet_ray, ray_failure


@contextmanager
def streaming_context() -> Iterator[DataContext]:
    """Make the datasets that are built inside quiet, and quick to hand on each row."""
    quiet_ray()
    context = DataContext.get_current().copy()
    context.target_max_block_size = 1
    context.target_min_block_size = 0
    context.enable_progress_bars = False
    context.print_on_execution_start = False
    # Ray calls max_restarts deprecated in map_batches, and has nothing in its place yet.
    with DataContext.current(context), warnings.catch_warnings(action="ignore"):
        yield context


def blocks_of(dataset: Dataset) -> Iterator[pa.Table]:
    """Run a dataset, and yield its blocks as they finish. Raises InputError if Ray fails."""
    try:
        batches = dataset.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0)
        yield from map(pa.table, batches)
    except ray.exceptions.RayError as error:
        raise ray_failure(error) from error
