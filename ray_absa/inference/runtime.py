"""What runs the network, and which one to use."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ray_absa.errors import InputError, needs_extra
from ray_absa.inference.encoding import Floats, Ints, batches_by_length
from ray_absa.inference.folder import ModelFolder

Inputs = Mapping[str, NDArray[np.generic]]

_GPU_DEVICES = ("/dev/nvidiactl", "/dev/dxg")


class Runtime(Protocol):
    device: str
    batch_tokens: int
    threads: int  # how many batches may run at once

    def __call__(self, inputs: Inputs, outputs: Sequence[str]) -> list[Floats]:
        """The network's outputs with these names."""


def run_by_length(runtime: Runtime, lengths: Ints, run: Callable[[Ints], None]) -> None:
    """Call `run` with the indices of each batch, on the runtime's threads."""
    batches = list(batches_by_length(lengths, runtime.batch_tokens))
    if runtime.threads == 1 or len(batches) == 1:
        list(map(run, batches))
    else:
        with ThreadPoolExecutor(runtime.threads) as pool:
            list(pool.map(run, batches))


def open_runtime(folder: ModelFolder, device: str, threads: int | None) -> Runtime:
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}.")
    if device == "auto":
        device = "cuda" if has_cuda() else "cpu"
    if device == "cpu":
        from ray_absa.inference.cpu_runtime import CpuRuntime

        return CpuRuntime(folder, threads)
    if device.partition(":")[0] != "cuda":
        raise InputError(f"The device is {device!r}. Use auto, cpu, cuda or cuda:N.")
    with needs_extra("train"):
        from ray_absa.inference.torch_runtime import TorchRuntime

    return TorchRuntime.from_folder(folder, device)


def has_cuda() -> bool:
    # Importing torch takes seconds, so look for a driver first.
    driver = sys.platform == "win32" or any(map(Path.exists, map(Path, _GPU_DEVICES)))
    if not driver or find_spec("torch") is None:
        return False
    import torch

    return torch.cuda.is_available()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
