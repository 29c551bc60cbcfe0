"""Who does the heavy work of a training run. This class does it all in the calling process."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.loop import WorkerContext
from ray_absa.training.spec import Common

Task = TypeVar("Task")
Result = TypeVar("Result")


class Workers:
    count = 1

    def take_steps(
        self, fit: Callable[[WorkerContext], object], checkpoint: StoragePath
    ) -> WorkerContext:
        """The share with which the caller's own `fit` takes whatever steps remain."""
        return WorkerContext(checkpoint)

    def map(
        self,
        make: Callable[[int | None, str], Callable[[Task], Result]],
        tasks: Sequence[Task],
        spec: Common,
    ) -> Iterator[Result]:
        """Results in any order. `make` takes threads and a device, and loads what does a task."""
        return map(make(spec.threads, spec.device), tasks)
