"""Catch, before any work, what would make a job fail on a cluster or wait for ever."""

import glob
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ray_absa.datasets.catalog import catalog
from ray_absa.errors import InputError
from ray_absa.experiments.grid import ExperimentSpec, TuneSpec
from ray_absa.storage.paths import expand, is_remote, shown

if TYPE_CHECKING:
    from ray_absa.jobs.registry import Job

_PATH_KEYS = (
    *("inputs", "reviews", "model", "lexicon", "overrides", "source", "dev", "hold_out"),
    *("path", "test", "vectors", "encoder", "teacher"),
)
_REMEDY = "Put it on shared storage, such as s3://, or on a volume that every node mounts."


def local_inputs(job: "Job") -> list[str]:
    """The files that a job and its parts read from a disk, less those that a part writes."""
    many = isinstance(job.spec, ExperimentSpec | TuneSpec)
    specs = [] if job.kind == "pipeline" else job.spec.fits().values() if many else [job.spec]
    names = [name for spec in specs for name in _named(spec.model_dump())]
    names += filter(None, [getattr(job.spec, "test", None)])
    names += (name for part in job.parts.values() for name in local_inputs(part))
    made = {*job.parts, *(part.output for part in job.parts.values())}
    not_files = {*made, *catalog(), "bundled", "merged"}
    return [name for name in dict.fromkeys(names) if name not in not_files and not is_remote(name)]


def local_outputs(job: "Job") -> list[str]:
    own = [job.output] if job.output and not is_remote(job.output) else []
    return own + [path for part in job.parts.values() for path in local_outputs(part)]


def check_on_cluster(job: "Job") -> None:
    """Ray must be running."""
    import ray

    for part in (job, *job.parts.values()):
        part.resources.count()
    nodes = [node["NodeID"] for node in ray.nodes() if node["Alive"]]

    def missing(paths: list[str]) -> set[str]:
        look = ray.remote(lambda: [path for path in paths if not _matches(path)])
        tasks = [
            look.options(num_cpus=0, label_selector={"ray.io/node-id": node}).remote()
            for node in (nodes if paths else ())
        ]
        return set().union(*ray.get(tasks))

    if unseen := missing(local_inputs(job)):
        raise InputError(f"Not every node of the cluster can see {min(unseen)}. {_REMEDY}")
    for output in local_outputs(job):
        folder = next(path for path in Path(expand(output)).absolute().parents if path.is_dir())
        marker = folder / f".ray-absa-{secrets.token_hex(8)}"
        marker.touch()
        try:
            if missing([str(marker)]):
                raise InputError(f"The nodes do not share the output {shown(output)}. {_REMEDY}")
        finally:
            marker.unlink()


def _matches(path: str) -> bool:
    return Path(expand(path)).exists() or bool(glob.glob(expand(path), recursive=True))


def _named(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _named(item, name) if name != "rename" else ()
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _named(item, key)
    elif isinstance(value, str | Path) and key in _PATH_KEYS:
        is_hub_name = key == "encoder" and str(value)[:1].isalnum() and not _matches(str(value))
        yield from () if is_hub_name else [str(value)]
