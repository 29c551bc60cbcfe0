"""The kinds of job, and which of them a spec is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ConfigDict, field_validator

from ray_absa.distributed.resources import Resources
from ray_absa.errors import InputError
from ray_absa.jobs import kinds
from ray_absa.jobs.job import Job
from ray_absa.specs import Spec

# In the order in which their identifying keys are looked for. A spec with none of them trains.
_IN_ORDER: list[type[Job[Any, Any]]] = [
    kinds.PipelineJob,
    kinds.ScoreJob,
    kinds.ReportJob,
    kinds.AdaptJob,
    kinds.DistillJob,
    kinds.TuneJob,
    kinds.ExperimentJob,
    kinds.TrainJob,
]
KINDS = {job_type.kind: job_type for job_type in _IN_ORDER}


class _CommonKeys(Spec):
    """The keys that every job takes. The others belong to its own spec."""

    model_config = ConfigDict(extra="allow")

    job: str | None = None
    output: str | None = None
    overwrite: bool = False
    workers: int | None = None
    gpus_per_worker: float | None = None
    cpus_per_worker: int = 1

    @field_validator("job")
    @classmethod
    def _is_a_kind(cls, job: str | None) -> str | None:
        if job is not None and job not in KINDS:
            raise ValueError(f"use one of: {', '.join(KINDS)}")
        return job


def job_of(
    fields: Mapping[str, Any], name: str = "The spec", kind: str | None = None
) -> Job[Any, Any]:
    """Return the checked job with the keys `fields`. Errors call it `name`.

    `kind` is what the caller expects. Without it, the key `job` decides, or else the other keys.
    """
    common = _CommonKeys.of(fields, name)
    own = common.model_extra or {}
    if kind and common.job not in (None, kind):
        raise InputError(f"{name} is for the job {common.job}, not {kind}.")
    identified = (each.kind for each in _IN_ORDER if own.keys() & each.identifying_keys)
    job_type = KINDS[kind or common.job or next(identified, "train")]
    spec = job_type.check(own, name)

    is_pipeline = job_type is kinds.PipelineJob
    if is_pipeline and common.output:
        raise InputError(f"{name} is a pipeline, so each step has its own output.")
    if not is_pipeline and not common.output:
        raise InputError(f"{name} has no output. Give -o, or the key `output`.")

    resources = Resources(None, common.workers, common.gpus_per_worker, common.cpus_per_worker)
    job = job_type(spec, common.output or "", common.overwrite, resources)
    parts = {part: job_of(keys, f"{name}, {part}") for part, keys in job.part_fields().items()}
    return replace(job, parts=parts)
