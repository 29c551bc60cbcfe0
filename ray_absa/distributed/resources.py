"""How many workers a job takes, and what each of them holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ray_absa.errors import InputError
from ray_absa.inference.runtime import available_cores, has_cuda


@dataclass(frozen=True)
class Resources:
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
        """For a private Ray."""
        return self.workers * self.cpus_per_worker if self.workers else available_cores()

    @property
    def each(self) -> dict[str, float]:
        gpus = {"GPU": self.gpus_per_worker} if self.gpus_per_worker else {}
        return {"CPU": self.cpus_per_worker} | gpus

    def for_device(self, device: str) -> "Resources":
        if self.gpus_per_worker is not None:
            return self
        wanted = device.startswith("cuda") or (device == "auto" and not self.address and has_cuda())
        return replace(self, gpus_per_worker=int(wanted))

    def worker_device(self, device: str) -> str:
        """A worker uses the GPU that Ray gave it, and no other."""
        return device.partition(":")[0] if self.gpus_per_worker else "cpu"

    def count(self) -> int:
        """The workers asked for, or as many as fit now. Refuses what can never be provided."""
        import ray
        from ray._private.state import state

        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        now = sum(self._fitting(node) for node in nodes)
        can_grow_to = state.get_max_resources_from_cluster_config() or {}
        most = max(now, self._fitting(can_grow_to))
        # An autoscaler that does not publish its limits may still add nodes.
        if most < (self.workers or 1) and (can_grow_to or not _autoscales()):
            each = " and ".join(f"{amount:g} {name}" for name, amount in self.each.items())
            raise InputError(
                f"The job needs {self.workers or 1} × ({each}), and the cluster can provide "
                f"{most}. Lower workers or gpus_per_worker, or add nodes."
            )
        return self.workers or max(now, 1)

    def _fitting(self, available: Mapping[str, float]) -> int:
        return min(int(available.get(name, 0) / need + 1e-6) for name, need in self.each.items())


def _autoscales() -> bool:
    """Ray's first autoscaler names the type of each node that it manages."""
    import ray

    return any(node["Labels"].get("ray.io/node-group") for node in ray.nodes())
