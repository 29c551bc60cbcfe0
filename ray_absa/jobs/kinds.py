"""Each kind of job: its spec, its work and its result. Heavy imports wait until it runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import Field

from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.errors import needs_extra
from ray_absa.experiments.grid import ExperimentSpec, TuneSpec
from ray_absa.inference.folder import CONFIG
from ray_absa.jobs.inputs import content_digest
from ray_absa.jobs.job import Job
from ray_absa.scoring.spec import ScoreSpec
from ray_absa.specs import Spec
from ray_absa.storage.paths import below, shown
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.spec import DistillSpec, TrainSpec, train_spec

if TYPE_CHECKING:
    import pandas as pd

    from ray_absa.adaptation.changes import Changes
    from ray_absa.training.workers import Workers

_ModelSpec = TypeVar("_ModelSpec", bound=Spec)


class PipelineSpec(Spec):
    """Specs to run in order."""

    steps: list[dict[str, Any]] = Field(min_length=1)


class ReportSpec(Spec):
    """The options of `ray-absa report`."""

    group_by: str | None = None
    date_column: str | None = None
    date_format: str | None = None
    rating_column: str | None = None
    themes: str | None = None
    forget_themes: bool = False
    where: tuple[str, ...] | list[str] | str = ()
    compare: str | None = None


class PipelineJob(Job[PipelineSpec, list[Any]]):
    """Its result has each step's, or None for one that was already made."""

    kind = "pipeline"
    identifying_keys = ("steps",)

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> PipelineSpec:
        return PipelineSpec.of(fields, name)

    def part_fields(self) -> dict[str, dict[str, Any]]:
        shared = vars(self.resources) | {"overwrite": self.overwrite}
        del shared["address"]
        return {f"step {n}": shared | step for n, step in enumerate(self.spec.steps, 1)}

    def specs(self) -> list[Spec]:
        return []

    def execute(self) -> list[Any]:
        return [step.run_as_step() for step in self.parts.values()]


class ScoreJob(Job[ScoreSpec, dict[str, Any]]):
    """Its keys are the options of `score`, and its result is the summary."""

    kind = "score"
    identifying_keys = ("inputs",)

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> ScoreSpec:
        return ScoreSpec.of(fields, name)

    def execute(self) -> dict[str, Any]:
        from ray_absa.jobs.score import run_score

        return run_score(self.spec, self.output, self.resources, overwrite=self.overwrite)


class ReportJob(Job[ReportSpec, str]):
    """Its output is a scored folder, and its result is the path of the page."""

    kind = "report"

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> ReportSpec:
        return ReportSpec.of(fields, name)

    def execute(self) -> str:
        from ray_absa.report.redrawing import redraw

        if not self.resources.address:
            return redraw(self.output, **self.spec.model_dump())
        from ray_absa.distributed.counting import map_on_ray

        return redraw(self.output, **self.spec.model_dump(), apply=map_on_ray)

    def describe(self, result: str) -> str:
        return f"The report is in {result}."


class AdaptJob(Job[AdaptSpec, "Changes"]):
    """Its result is how the lexicon changed."""

    kind = "adapt"
    identifying_keys = ("reviews",)
    resumes = False

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> AdaptSpec:
        return AdaptSpec.of(fields, name)

    def execute(self) -> "Changes":
        with _training_libraries():
            from ray_absa.jobs.adapt import adapt

            return adapt(self.spec, self.output, self.resources, overwrite=self.overwrite)

    def describe(self, result: "Changes") -> str:
        return f"{result.describe()}\nThe lexicon is in {shown(self.output)}."


class _ModelJob(Job[_ModelSpec, str]):
    resumes = False

    def is_made(self) -> bool:
        return (StoragePath.of(self.output) / CONFIG).exists()

    def describe(self, result: str) -> str:
        return f"The model is in {result}."

    @contextmanager
    def _workers(self, device: str) -> Iterator["Workers | None"]:
        resources = self.resources.for_device(device)
        if not resources.address and (resources.workers or 1) == 1:
            yield None
            return
        with ray_runtime(resources.address, resources.cores):
            from ray_absa.distributed.training import RayWorkers

            yield RayWorkers(resources)


class TrainJob(_ModelJob[TrainSpec]):
    """Its result is the path of the model."""

    kind = "train"

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> TrainSpec:
        # The spec of an experiment with one setting also trains that setting.
        own = {key: value for key, value in fields.items() if key not in ("folds", "seeds")}
        return train_spec(own, name)

    def execute(self) -> str:
        with _training_libraries():
            from ray_absa.training.train import train

            with self._workers(self.spec.device) as workers:
                return train(self.spec, self.output, overwrite=self.overwrite, workers=workers)


class DistillJob(_ModelJob[DistillSpec]):
    """Its result is the path of the student."""

    kind = "distill"
    identifying_keys = ("teacher",)

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> DistillSpec:
        return DistillSpec.of(fields, name)

    def execute(self) -> str:
        with _training_libraries():
            from ray_absa.distillation.distill import distill

            with self._workers(self.spec.device) as workers:
                return distill(self.spec, self.output, overwrite=self.overwrite, workers=workers)


class TuneJob(Job[TuneSpec, dict[str, Any]]):
    """Its result is the best trial's settings and mean dev accuracy."""

    kind = "tune"
    identifying_keys = ("search",)

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> TuneSpec:
        spec = TuneSpec.of(fields, name)
        spec.fits(name)
        return spec

    def specs(self) -> list[Spec]:
        return list(self.spec.fits().values())

    def execute(self) -> dict[str, Any]:
        with _training_libraries():
            from ray_absa.jobs.search import search

            return search(self.spec, self.output, self.resources)

    def describe(self, result: dict[str, Any]) -> str:
        best = (f"{k} {v:.4g}" if isinstance(v, float) else f"{k} {v}" for k, v in result.items())
        return f"Best: {', '.join(best)}\nIts spec is {below(shown(self.output), 'best.yaml')}."


class _TestSet(Spec):
    test: str | None


class ExperimentJob(Job[ExperimentSpec, "pd.DataFrame"]):
    """Its result has a row for each cell."""

    kind = "experiment"
    identifying_keys = ("runs", "grid", "folds", "seeds")

    @classmethod
    def check(cls, fields: dict[str, Any], name: str) -> ExperimentSpec:
        spec = ExperimentSpec.of(fields, name)
        spec.fits(name)
        return spec

    def part_fields(self) -> dict[str, dict[str, Any]]:
        return {
            name: fields | {"output": below(self.output, f"prepared/{name}")}
            for name, fields in self.spec.prepare.items()
        }

    def specs(self) -> list[Spec]:
        return [*self.spec.fits().values(), _TestSet(test=self.spec.test)]

    def prepare(self) -> dict[str, str]:
        """Make the lexicons and encoders under `prepare`, and return their paths by name."""
        paths = {}
        for name, part in self.parts.items():
            # Named by its spec and its data, so that a changed one is made again.
            suffix = ".csv" if isinstance(part, AdaptJob) else ""
            file = f"{name}-{content_digest(part.spec)[:8]}{suffix}"
            paths[name] = below(self.output, f"prepared/{file}")
            replace(part, output=paths[name]).run_as_step()
        return paths

    def execute(self) -> "pd.DataFrame":
        with _training_libraries():
            from ray_absa.jobs.experiment import experiment

            return experiment(self.spec, self.output, self.resources, self.prepare())

    def describe(self, result: "pd.DataFrame") -> str:
        from ray_absa.report.experiment import summary_table

        cells = below(shown(self.output), "results.csv")
        return f"{summary_table(result, self.spec.baseline)}\nEach cell is in {cells}."


@contextmanager
def _training_libraries() -> Iterator[None]:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    with needs_extra("train"):
        yield
