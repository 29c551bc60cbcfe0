"""Run a report's passes over a large dump on Ray Data.

Each row of a dataset is one bundle of stored parts, or what was counted in it. The driver reads
the bundles, so no worker needs to see the output folder.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
import ray
from ray import cloudpickle

from ray_absa.distributed.streaming import blocks_of, streaming_context

_ITEMS_PER_CORE = 4  # in one dataset, which is held in the object store
_MOST_ITEMS = 128


def map_on_ray(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    """Like `map`, on Ray's workers, with a bounded number of items held. Ray must be running."""

    def apply(block: pa.Table) -> pa.Table:
        return pa.concat_tables(_block(function(item)) for item in _items(block))

    cores = int(ray.cluster_resources().get("CPU", 1))
    size, remaining = min(_ITEMS_PER_CORE * max(cores, 1), _MOST_ITEMS), iter(items)
    while blocks := [ray.put(_block(item)) for item in islice(remaining, size)]:
        with streaming_context() as context:
            context.execution_options.preserve_order = True  # so that a report is always the same
            dataset = ray.data.from_arrow_refs(blocks).map_batches(  # type: ignore[arg-type]
                apply, batch_size=1, batch_format="pyarrow", num_cpus=1
            )
        for block in blocks_of(dataset):
            yield from _items(block)


def _block(item: Any) -> pa.Table:
    return pa.table({"item": pa.array([cloudpickle.dumps(item)], pa.large_binary())})


def _items(block: pa.Table) -> Iterator[Any]:
    return map(cloudpickle.loads, block["item"].to_pylist())
