"""Who does the heavy work of a training run. This class does it all in the calling process."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.data_spec import Common
from ray_absa.training.loop import WorkerContext

Task = TypeVar("Task")
Result = TypeVar("Result")


class Workers:
    """Runs fits and labelling in this process. `RayWorkers` spreads them over a cluster."""

    count = 1

    def take_steps(
        self, fit: Callable[[WorkerContext], object], checkpoint: StoragePath
    ) -> WorkerContext:
        """Run `fit` on the workers, if there are any, which leave their result in `checkpoint`.

        Returns the context for the caller's own call of `fit`, which takes any steps that remain.
        """
        return WorkerContext(checkpoint)

    def map(
        self,
        make: Callable[[int | None, str], Callable[[Task], Result]],
        tasks: Sequence[Task],
        spec: Common,
    ) -> Iterator[Result]:
        """Yield the result of each task, in any order.

        Each worker calls `make(threads, device)` once, for the function that does a task.
        """
        return map(make(spec.threads, spec.device), tasks)
