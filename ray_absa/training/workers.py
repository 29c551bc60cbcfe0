"""Who does the heavy work of a training run. This class does it all in the calling process."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ray_absa.storage import Place
from ray_absa.training.loop import Share
from ray_absa.training.spec import Common

Task = TypeVar("Task")
Result = TypeVar("Result")


class Workers:
    count = 1

    def take_steps(self, fit: Callable[[Share], object], checkpoint: Place) -> Share:
        """The share with which the caller's own `fit` takes whatever steps remain."""
        return Share(checkpoint)

    def map(
        self,
        make: Callable[[int | None, str], Callable[[Task], Result]],
        tasks: Sequence[Task],
        spec: Common,
    ) -> Iterator[Result]:
        """Results in any order. `make` takes threads and a device, and loads what does a task."""
        return map(make(spec.threads, spec.device), tasks)
