"""`train`, `distill`, `experiment`, `tune` and `run`: each runs a spec."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ray_absa.cli import terminal
from ray_absa.cli.score import show_summary
from ray_absa.storage.paths import shown

if TYPE_CHECKING:
    from ray_absa.jobs.job import Job

Output = Annotated[str | None, typer.Option("--output", "-o", help="By default the spec's own.")]

_HELP: dict[str | None, str] = {
    "train": "Train a model from a spec. Given labelled data alone, fine-tune the bundled model.",
    "distill": "Train a large teacher, label raw reviews with it, and train a fast model on those.",
    "experiment": "Run a grid of settings by folds or seeds, on Ray Train.",
    "tune": "Search for the best settings on dev folds, on Ray Tune.",
    None: "Run any spec: scoring, adaptation, training, an experiment, a search or a pipeline.",
}


def add_commands(app: typer.Typer) -> None:
    """Add the commands that run a spec to `app`."""
    for kind, text in _HELP.items():
        app.command(kind or "run", help=text)(_command(kind))


def spec_fields(spec: str, settings: Sequence[str] | None, **options: object) -> dict[str, Any]:
    """Return the keys of the file `spec`, changed by `--set` and by the options that are given."""
    from ray_absa.specs import read_fields

    return read_fields(spec, settings or ()) | _given(options)


def run_and_show(job: "Job[Any, Any]", address: str | None) -> None:
    """Run `job`, here or at `address`, and print its result."""
    try:
        _show(job, job.run(address))
    except KeyboardInterrupt:
        print("Stopped. The same command resumes.", file=sys.stderr)
        raise


def _given(options: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}


def _command(kind: str | None) -> Callable[..., None]:
    takes = "A YAML spec, a labelled file or a public set." if kind == "train" else "A YAML spec."

    def command(
        spec: Annotated[str, typer.Argument(help=takes)],
        output: Output = None,
        settings: terminal.Settings = None,
        workers: terminal.Workers = None,
        gpus_per_worker: terminal.GpusPerWorker = None,
        address: terminal.Address = None,
        overwrite: terminal.Overwrite = False,
    ) -> None:
        from ray_absa.jobs.registry import job_of
        from ray_absa.specs import with_settings

        options = {"output": output, "workers": workers, "gpus_per_worker": gpus_per_worker}
        given = _given({**options, "overwrite": overwrite or None})
        if kind == "train" and not shown(spec).lower().endswith((".yaml", ".yml")):
            fields = with_settings({"data": [{"source": spec}]}, settings or ()) | given
        else:
            fields = spec_fields(spec, settings, **given)
        run_and_show(job_of(fields, shown(spec), kind), address)

    return command


def _show(job: "Job[Any, Any]", result: Any) -> None:
    from ray_absa.jobs.kinds import PipelineJob, ScoreJob

    if isinstance(job, PipelineJob):
        for step, outcome in zip(job.parts.values(), result, strict=True):
            if outcome is not None:
                _show(step, outcome)
    elif isinstance(job, ScoreJob):
        show_summary(result, shown(job.output))
    else:
        print(terminal.printable(job.describe(result)))
