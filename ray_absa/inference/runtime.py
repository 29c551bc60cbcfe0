"""What runs a network, on any device."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ray_absa.inference.devices import available_cores as available_cores
from ray_absa.inference.devices import has_cuda as has_cuda
from ray_absa.inference.encoding import Floats, Ints, batches_by_length

Inputs = Mapping[str, NDArray[np.generic]]


class Runtime(Protocol):
    """A loaded network."""

    device: str
    batch_tokens: int
    threads: int  # how many batches may run at once

    def __call__(self, inputs: Inputs, outputs: Sequence[str]) -> list[Floats]:
        """Return the network's outputs with these names."""


def run_by_length(runtime: Runtime, lengths: Ints, run: Callable[[Ints], None]) -> None:
    """Call `run` with the indices of each batch, on the runtime's threads."""
    batches = list(batches_by_length(lengths, runtime.batch_tokens))
    if runtime.threads == 1 or len(batches) == 1:
        for batch in batches:
            run(batch)
        return
    with ThreadPoolExecutor(runtime.threads) as pool:
        list(pool.map(run, batches))
