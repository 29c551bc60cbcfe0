"""Any spec as a job: check it, then run it here or on a cluster."""

import hashlib
import inspect
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, get_type_hints

from pydantic import ConfigDict, Field, create_model

from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import map_on_ray, ray_runtime
from ray_absa.errors import InputError, needs_extra
from ray_absa.experiments.grid import ExperimentSpec, TuneSpec
from ray_absa.specs import Spec
from ray_absa.storage.paths import below
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.spec import DistillSpec, train_spec

if TYPE_CHECKING:
    from ray_absa.training.workers import Workers

log = logging.getLogger(__name__)

Kind = Literal["pipeline", "score", "report", "adapt", "distill", "tune", "experiment", "train"]

# A spec need not say what it is: the first of these keys that it has tells.
_TELLING_KEYS: dict[str, Kind] = {
    "steps": "pipeline",
    "inputs": "score",
    "reviews": "adapt",
    "teacher": "distill",
    "search": "tune",
    **dict.fromkeys(("runs", "grid", "folds", "seeds"), "experiment"),
}
_RESOURCES = ("workers", "gpus_per_worker", "cpus_per_worker")


class _Envelope(Spec):
    """The keys that every job takes."""

    model_config = ConfigDict(extra="allow")

    job: Kind | None = None
    output: str | None = None
    overwrite: bool = False
    workers: int | None = None
    gpus_per_worker: float | None = None
    cpus_per_worker: int = 1


class PipelineSpec(Spec):
    steps: list[dict[str, Any]] = Field(min_length=1)


class ReportSpec(Spec):
    group_by: str | None = None
    date_column: str | None = None
    date_format: str | None = None


@dataclass(frozen=True)
class Job:
    kind: Kind
    spec: Any
    output: str
    overwrite: bool
    resources: Resources
    parts: dict[str, "Job"]  # a pipeline's steps, or what an experiment prepares

    @classmethod
    def of(
        cls, fields: Mapping[str, Any], name: str = "The spec", kind: Kind | None = None
    ) -> "Job":
        """`kind` is what the caller expects."""
        envelope = _Envelope.of(fields, name)
        own = envelope.model_extra or {}
        if kind and envelope.job not in (None, kind):
            raise InputError(f"{name} is for the job {envelope.job}, not {kind}.")
        told: Kind = next((job for key, job in _TELLING_KEYS.items() if key in own), "train")
        kind = kind or envelope.job or told
        if kind == "train" and told == "experiment":
            own = {key: value for key, value in own.items() if key not in ("folds", "seeds")}
        spec = _checked(kind, own, name)
        if not envelope.output and kind != "pipeline":
            raise InputError(f"{name} has no output. Give -o, or the key `output`.")

        shared = envelope.model_dump(include={"overwrite", *_RESOURCES}, exclude_unset=True)
        parts = {}
        if isinstance(spec, PipelineSpec):
            if envelope.output:
                raise InputError(f"{name} is a pipeline, so each step has its own output.")
            for n, step in enumerate(spec.steps, 1):
                parts[f"step {n}"] = cls.of(shared | step, f"{name}, step {n}")
        if isinstance(spec, ExperimentSpec):
            for part, step in spec.prepare.items():
                output = _prepared_path(envelope.output or "", part, step)
                parts[part] = cls.of(step | {"output": output}, f"{name}, {part}")
        resources = Resources(None, *(getattr(envelope, key) for key in _RESOURCES))
        return cls(kind, spec, envelope.output or "", envelope.overwrite, resources, parts)

    def run(self, address: str | None = None) -> Any:
        resources = replace(self.resources, address=address)
        with ExitStack() as stack:
            if address:
                from ray_absa.jobs.preflight import check_on_cluster

                stack.enter_context(ray_runtime(address, 0))
                check_on_cluster(self)
            return self._run(resources)

    def _run_as_part(self, address: str | None) -> Any:
        """Other jobs resume by themselves. A lexicon or a model is stamped with its spec."""
        resources = replace(self.resources, address=address)
        if self.kind not in ("adapt", "train", "distill"):
            return self._run(resources)
        made = StoragePath.of(self.output)
        stamp = made.parent / f".{made.name}.ray-absa-spec"
        digest = hashlib.sha256(self.spec.model_dump_json().encode()).hexdigest().encode()
        if not self.overwrite and made.exists() and stamp.exists() and stamp.read_bytes() == digest:
            log.info("%s is already made.", made)
            return None
        log.info("Making %s", made)
        result = self._run(resources)
        stamp.write_bytes(digest)
        return result

    def _run(self, resources: Resources) -> Any:
        if self.kind == "pipeline":
            return [step._run_as_part(resources.address) for step in self.parts.values()]
        if self.kind == "score":
            from ray_absa.jobs.score import score

            options = self.spec.model_dump() | vars(resources)
            del options["cpus_per_worker"]
            return score(output=self.output, overwrite=self.overwrite, **options)
        if self.kind == "report":
            from ray_absa.report.page import redraw

            return redraw(
                self.output,
                **self.spec.model_dump(),
                apply=map_on_ray if resources.address else map,
            )
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        with needs_extra("train"):
            return self._learn(resources)

    def _learn(self, resources: Resources) -> Any:
        if self.kind == "adapt":
            from ray_absa.jobs.adapt import adapt

            return adapt(self.spec, self.output, resources, overwrite=self.overwrite)
        if self.kind == "tune":
            from ray_absa.distributed.search import search

            return search(self.spec, self.output, resources)
        if self.kind == "experiment":
            from ray_absa.distributed.experiment import experiment

            for part in self.parts.values():
                part._run_as_part(resources.address)
            prepared = {name: part.output for name, part in self.parts.items()}
            return experiment(self.spec, self.output, resources, prepared)

        from ray_absa.distillation.distill import distill
        from ray_absa.training.train import train

        fit: Any = distill if self.kind == "distill" else train
        with _workers(resources.for_device(self.spec.device)) as workers:
            return fit(self.spec, self.output, overwrite=self.overwrite, workers=workers)


def _checked(kind: Kind, fields: dict[str, Any], name: str) -> Spec:
    if kind == "train":
        return train_spec(fields, name)
    if kind == "score":
        return _score_schema().of(fields, name)
    schemas: dict[Kind, type[Spec]] = {
        "pipeline": PipelineSpec,
        "report": ReportSpec,
        "adapt": AdaptSpec,
        "distill": DistillSpec,
        "tune": TuneSpec,
        "experiment": ExperimentSpec,
    }
    spec = schemas[kind].of(fields, name)
    if isinstance(spec, ExperimentSpec | TuneSpec):
        spec.fits(name)
    return spec


def _score_schema() -> type[Spec]:
    """The keys of a scoring spec are the arguments of `score`."""
    from ray_absa.jobs.score import score

    hints = get_type_hints(score)
    fields: dict[str, Any] = {
        name: (hints[name], ... if argument.default is argument.empty else argument.default)
        for name, argument in inspect.signature(score).parameters.items()
        if name not in (*_Envelope.model_fields, "address")
    }
    return create_model("ScoreSpec", __base__=Spec, **fields)


def _prepared_path(output: str, name: str, fields: dict[str, Any]) -> str:
    """Named by its spec, so that a changed one is made again."""
    tag = hashlib.sha256(repr(fields).encode()).hexdigest()[:8]
    return below(output, f"prepared/{name}-{tag}{'.csv' * ('reviews' in fields)}")


@contextmanager
def _workers(resources: Resources) -> Iterator["Workers | None"]:
    if not resources.address and (resources.workers or 1) == 1:
        yield None
        return
    with ray_runtime(resources.address, resources.cores):
        from ray_absa.distributed.training import RayWorkers

        yield RayWorkers(resources)
