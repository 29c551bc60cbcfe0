"""How many workers a job takes, and what each of them holds."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from ray_absa.distributed.capacity import provide
from ray_absa.errors import InputError
from ray_absa.inference.devices import available_cores, has_cuda

# Characters. Threads share the network's work but not Python's, which is a quarter of the whole.
# Up to this size, that loses less time than it takes to start Ray. Two cores lose hardly any.
_LARGEST_LOCAL_JOB, _ON_TWO_CORES = 5_000_000, 20_000_000

_GPU_DRIVER = Path("/dev/nvidiactl")


@dataclass(frozen=True)
class Resources:
    """Where a job runs, and on what."""

    address: str | None = None
    workers: int | None = None  # by default as many as fit
    gpus_per_worker: float | None = None  # by default one if this machine has any, on a cluster 0
    cpus_per_worker: int = 1

    def __post_init__(self) -> None:
        for name in ("workers", "cpus_per_worker"):
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise InputError(f"{name} must be at least 1, not {getattr(self, name)}.")
        if not 0 <= (self.gpus_per_worker or 0) <= 1:
            raise InputError(f"gpus_per_worker must be from 0 to 1, not {self.gpus_per_worker}.")

    @property
    def cores(self) -> int:
        """The CPUs to give a private Ray."""
        return self.workers * self.cpus_per_worker if self.workers else available_cores()

    @property
    def largest_local_job(self) -> int:
        """The characters up to which scoring is quicker without Ray."""
        return _ON_TWO_CORES if self.cores <= 2 else _LARGEST_LOCAL_JOB

    @property
    def each(self) -> dict[str, float]:
        """What one worker holds, in Ray's terms."""
        gpus = {"GPU": self.gpus_per_worker} if self.gpus_per_worker else {}
        return {"CPU": self.cpus_per_worker} | gpus

    def for_device(self, device: str) -> "Resources":
        """Return these resources with the GPUs that `device` calls for, unless they are given."""
        if self.gpus_per_worker is not None:
            return self
        wanted = device.startswith("cuda") or (device == "auto" and not self.address and has_cuda())
        return replace(self, gpus_per_worker=1 if wanted else 0)

    def worker_device(self, device: str) -> str:
        """Return the device for a worker of a job that asked for `device`. Call it on the worker.

        A worker that holds a real GPU must use it or fail, where `auto` would fall back on a CPU.
        """
        if not self.gpus_per_worker:
            return "cpu"
        if device == "auto" and has_real_gpus():
            return "cuda"
        return device.partition(":")[0]  # Ray shows a worker only its own GPU

    def count(self, useful: int = 1) -> int:
        """Return how many workers to start. Ray must be running.

        That is `workers`, or else as many as fit. If fewer than `workers` or `useful` fit, it
        first waits for the nodes that an autoscaler adds. Raises InputError if too few come.
        """
        return provide(self.each, self.workers, useful)


def has_real_gpus() -> bool:
    """Return whether this node or its cluster has a GPU that is more than a declared number."""
    if _GPU_DRIVER.exists():
        return True
    ray = sys.modules.get("ray")
    names = ray.cluster_resources() if ray and ray.is_initialized() else ()
    return any(name.startswith("accelerator_type:") for name in names)
