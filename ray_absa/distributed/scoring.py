"""Score parts on Ray Data: read tasks feed a pool of actors, and the driver stores the results.

Each row of the dataset is one whole part. Workers write nothing, so Ray may retry them freely,
and none of them needs to see the output folder.
"""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import pyarrow as pa
import ray
from ray.data import ActorPoolStrategy, Datasource, ReadTask
from ray.data.block import BlockMetadata

from ray_absa.distributed.capacity import growing
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.streaming import blocks_of, streaming_context
from ray_absa.inference.loading import Setup
from ray_absa.scoring.parts import Part, Work, score_part

_CORES_PER_READER = 32
_CORES_OF_A_GROWN_CLUSTER = 256  # assumed, since an autoscaler does not tell its limit
_RESTARTS = 20  # of one worker: a part that kills it each time must not loop for ever
_PART_SCHEMA = pa.schema(
    {
        "name": pa.string(),
        "rows": pa.int64(),
        "characters": pa.int64(),
        "content": pa.binary(),
        "clauses": pa.binary(),
        "fault": pa.string(),
    }
)


def _block(part: Part) -> pa.Table:
    return pa.Table.from_pylist([asdict(part)], _PART_SCHEMA)


class _Dump(Datasource):
    def __init__(self, work: Work) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._work = work

    @property
    def supports_distributed_reads(self) -> bool:
        """Local files are read on the node that has them."""
        return not any(source.file.is_local for source in self._work.sources.values())

    def estimate_inmemory_data_size(self) -> None:
        return None

    def get_read_tasks(self, parallelism: int, *_: Any, **__: Any) -> list[ReadTask]:
        def blocks(work: Work) -> Iterator[pa.Table]:
            yield from map(_block, work.parts())

        unknown = BlockMetadata(num_rows=None, size_bytes=None, input_files=None, exec_stats=None)
        return [ReadTask(partial(blocks, work), unknown) for work in self._work.shares(parallelism)]


class _PartScorer:
    def __init__(self, setup: Callable[[], Setup], resources: Resources, device: str) -> None:
        self._analyzer = setup().load(threads=1, device=resources.worker_device(device))

    def __call__(self, batch: pa.Table) -> pa.Table:
        (row,) = batch.to_pylist()
        return _block(score_part(self._analyzer, Part(**row)))


def score_on_ray(setup: Setup, work: Work, resources: Resources, device: str) -> Iterator[Part]:
    """Yield the parts of `work`, scored, in the order in which they finish. Ray must be running."""
    workers = resources.count()
    may_grow = resources.address and not resources.workers
    readers = (
        1 + (max(workers, _CORES_OF_A_GROWN_CLUSTER) if may_grow else workers) // _CORES_PER_READER
    )
    held = ray.put(setup)  # a restarted worker needs it too
    with streaming_context():
        dataset = ray.data.read_datasource(
            _Dump(work),
            override_num_blocks=len(work.shares(readers)),
            num_cpus=0,  # the actors hold every core, and a reader that asked for one would starve
        ).map_batches(
            _PartScorer,
            fn_constructor_args=(lambda: ray.get(held), resources, device),
            compute=ActorPoolStrategy(
                min_size=1,
                initial_size=workers,
                max_size=resources.workers,
                max_tasks_in_flight_per_actor=2,
            ),
            batch_size=1,
            batch_format="pyarrow",
            num_cpus=1,
            num_gpus=resources.gpus_per_worker,
            max_restarts=_RESTARTS,
        )
    with growing(resources.each, resources.workers):
        for block in blocks_of(dataset):
            yield from (Part(**row) for row in block.to_pylist())
