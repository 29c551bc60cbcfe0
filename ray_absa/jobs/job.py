"""What all jobs share: their common keys, and how one runs alone or as a step of another."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from ray_absa.distributed.capacity import check_possible
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.errors import InputError
from ray_absa.jobs.inputs import content_digest, named_inputs
from ray_absa.jobs.preflight import check_shared
from ray_absa.specs import Spec
from ray_absa.storage.paths import is_remote
from ray_absa.storage.storage_path import StoragePath

log = logging.getLogger(__name__)

SpecT = TypeVar("SpecT", bound=Spec)
ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class Job(ABC, Generic[SpecT, ResultT]):
    """A checked spec, with its output and its resources. Each kind of job is a subclass."""

    kind: ClassVar[str]
    # A spec that has one of these keys, and no `job`, is of this kind.
    identifying_keys: ClassVar[tuple[str, ...]] = ()
    # Whether a second run finds the first one's result by itself, and checks it against its data.
    resumes: ClassVar[bool] = True

    spec: SpecT
    output: str
    overwrite: bool
    resources: Resources
    # A pipeline's steps, or what an experiment prepares.
    parts: "Mapping[str, Job[Any, Any]]" = field(default_factory=dict)

    @classmethod
    @abstractmethod
    def check(cls, fields: dict[str, Any], name: str) -> SpecT:
        """Return the spec with the keys `fields`. Errors call it `name`."""

    @abstractmethod
    def execute(self) -> ResultT:
        """Do the work, and return its result."""

    def describe(self, result: ResultT) -> str:
        """Return what to tell the user about `result`."""
        return str(result)

    def part_fields(self) -> dict[str, dict[str, Any]]:
        """Return the keys of each job that this one runs, by name."""
        return {}

    def specs(self) -> list[Spec]:
        """Return the specs whose keys name this job's inputs."""
        return [self.spec]

    def run(self, address: str | None = None) -> ResultT:
        """Run here or, after checking paths and resources, on the cluster at `address`."""
        job = self.at(address)
        with ExitStack() as stack:
            if address:
                stack.enter_context(ray_runtime(address, 0))
                for each in job._with_parts():
                    check_possible(each.resources.each, each.resources.workers)
                check_shared(job.local_inputs(), job.local_outputs(), job.resources)
            return job.execute()

    def run_as_step(self) -> ResultT | None:
        """Run unless the output was made from this very spec and data. Then return None."""
        if self.resumes:
            return self.execute()
        made = StoragePath.of(self.output)
        stamp = made.parent / f".{made.name}.ray-absa-spec"
        digest = content_digest(self.spec).encode()
        if stamp.exists() and self.is_made() and not self.overwrite:
            if stamp.read_bytes() != digest:
                raise InputError(
                    f"{made} was made from other data or settings, or by an earlier release. "
                    "Pass --overwrite to make it again, or choose another output."
                )
            log.info("%s is already made.", made)
            return None
        log.info("Making %s", made)
        result = self.execute()
        stamp.write_bytes(digest)
        return result

    def is_made(self) -> bool:
        """Return whether the output holds a whole result."""
        return StoragePath.of(self.output).exists()

    def at(self, address: str | None) -> Self:
        """Return this job and its parts, bound to the cluster at `address`."""
        parts = {name: part.at(address) for name, part in self.parts.items()}
        return replace(self, resources=replace(self.resources, address=address), parts=parts)

    def local_inputs(self) -> list[str]:
        """Return the paths that this job and its parts read from a disk, and do not write."""
        jobs = list(self._with_parts())
        made = {name for job in jobs for name in job.parts} | {job.output for job in jobs[1:]}
        inputs = (named for job in jobs for spec in job.specs() for named in named_inputs(spec))
        paths = dict.fromkeys(named.name for named in inputs if named.is_path)
        return [path for path in paths if path not in made and not is_remote(path)]

    def local_outputs(self) -> list[str]:
        """Return the paths on a disk that this job and its parts write."""
        outputs = (job.output for job in self._with_parts())
        return [output for output in outputs if output and not is_remote(output)]

    def _with_parts(self) -> "Iterator[Job[Any, Any]]":
        yield self
        for part in self.parts.values():
            yield from part._with_parts()
