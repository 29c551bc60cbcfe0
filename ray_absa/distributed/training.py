"""Training on Ray Train. Ray must be running."""

import logging
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import ray
from ray import train
from ray.train.torch import TorchConfig, TorchTrainer
from ray.util.queue import Queue

from ray_absa.distributed.capacity import growing
from ray_absa.distributed.internals import scaling_config
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import quiet_ray, ray_failure
from ray_absa.errors import InputError
from ray_absa.storage.folderless import folderless
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.data_spec import Common
from ray_absa.training.loop import WorkerContext
from ray_absa.training.workers import Result, Task, Workers

log = logging.getLogger(__name__)

_RESTARTS = 5
_START_ATTEMPTS = 20  # of a minute each; by default Ray would wait for its workers for ever


def on_train_workers(
    work: Callable[[], None],
    workers: int | tuple[int, int],
    resources: Resources,
    folder: StoragePath,
    *,
    shares_gradients: bool,
) -> None:
    """Run `work` on each worker, and again on all of them if one dies. It must resume by itself.

    `workers` is a number, or the least and the most. An InputError on any worker is raised here.
    """
    # Ray Train hands back only the first worker's result. The queue lives on the driver's node.
    here = {"ray.io/node-id": ray.get_runtime_context().get_node_id()}
    refusals = Queue(actor_options={"num_cpus": 0, "label_selector": here})

    def guarded() -> None:
        if not refusals.empty():  # trying again would not help
            return
        try:
            work()
        except InputError as error:
            refusals.put(str(error))
            raise  # the other workers may be waiting for this one

    quiet_ray()
    # NCCL cannot join two workers on one GPU.
    nccl = shares_gradients and resources.gpus_per_worker == 1
    records = folder / ".ray-absa-train"
    records.remove()  # those of a killed run
    trainer = TorchTrainer(
        guarded,
        scaling_config=scaling_config(
            num_workers=workers,
            use_gpu=bool(resources.gpus_per_worker),
            resources_per_worker=resources.each,
            elastic_resize_monitor_interval_s=30,
        ),
        torch_config=TorchConfig(backend="nccl" if nccl else "gloo"),
        run_config=train.RunConfig(
            name=records.name,
            storage_path=folder.path,
            storage_filesystem=folderless(folder),
            failure_config=train.FailureConfig(  # type: ignore[call-arg]
                max_failures=_RESTARTS, controller_failure_limit=_START_ATTEMPTS
            ),
        ),
    )
    try:
        trainer.fit()
    except train.TrainingFailedError as error:
        if refusals.empty():
            raise ray_failure(error) from error
    finally:
        records.remove()
    if not refusals.empty():
        raise InputError(refusals.get())


class RayWorkers(Workers):
    """One fit is data-parallel on Ray Train, and a teacher labels on Ray Data."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self.count = replace(resources, workers=resources.workers or 1).count()

    def take_steps(
        self, fit: Callable[[WorkerContext], object], checkpoint: StoragePath
    ) -> WorkerContext:
        held, count, resources = ray.put(fit), self.count, self._resources

        def work() -> None:
            rank = train.get_context().get_world_rank()
            device = resources.worker_device("auto")
            ray.get(held)(WorkerContext(checkpoint, rank, count, resources.cpus_per_worker, device))

        log.info("Training on %d workers. Their progress is in Ray's logs.", count)
        on_train_workers(work, count, resources, checkpoint.parent, shares_gradients=True)
        return WorkerContext(checkpoint, 0, count, device="cpu")  # a head node may have no GPU

    def map(
        self,
        make: Callable[[int | None, str], Callable[[Task], Result]],
        tasks: Sequence[Task],
        spec: Common,
    ) -> Iterator[Result]:
        if not tasks:
            return
        resources = self._resources
        quiet_ray()
        results = ray.data.from_items(
            [{"task": pickle.dumps(task)} for task in tasks], override_num_blocks=len(tasks)
        ).map(
            _TaskRunner,
            fn_constructor_args=(make, resources, spec.device),
            compute=ray.data.ActorPoolStrategy(
                min_size=1, initial_size=min(self.count, len(tasks)), max_size=resources.workers
            ),
            num_cpus=resources.cpus_per_worker,
            num_gpus=resources.gpus_per_worker,
        )
        try:
            with growing(resources.each, resources.workers):
                yield from (pickle.loads(row["result"]) for row in results.iter_rows())
        except ray.exceptions.RayError as error:
            raise ray_failure(error) from error


class _TaskRunner:
    """Tasks and results travel pickled, since they are not tables."""

    def __init__(self, make: Callable[[int, str], Any], resources: Resources, device: str) -> None:
        self._do = make(resources.cpus_per_worker, resources.worker_device(device))

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        return {"result": pickle.dumps(self._do(pickle.loads(row["task"])))}
