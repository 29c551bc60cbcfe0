"""Score a dump from start to finish: here if it is small, else on Ray Data."""

import logging
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from ray_absa import __version__
from ray_absa.background import map_ahead
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.errors import InputError
from ray_absa.inference.analyzer import needs_aspects
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.loading import Setup, analyzer_type
from ray_absa.progress import progress_bar
from ray_absa.readers.files import find_files
from ray_absa.readers.input_file import InputFile
from ray_absa.report.bundles import Apply, on_threads
from ray_absa.report.drawing import ReportOptions, draw
from ray_absa.scoring import frame_input
from ray_absa.scoring.flat import FLAT_FILES, write_flat
from ray_absa.scoring.output import REPORT, OutputFolder
from ray_absa.scoring.parts import Part, Work, score_part
from ray_absa.scoring.plan import find_sources, stored_name
from ray_absa.scoring.run import Run, Totals
from ray_absa.scoring.schema import FORMAT_VERSION
from ray_absa.scoring.spec import ScoreSpec
from ray_absa.scoring.start import Task, start
from ray_absa.scoring.writing import STAGED, storing

log = logging.getLogger(__name__)

_CORES_FOR_A_PARALLEL_REPORT = 16
_MOST_HELD_BYTES = 50_000_000  # of parts that were read ahead; kept columns may be large


def score(
    inputs: Any,
    output: str | Path,
    *,
    overwrite: bool = False,
    address: str | None = None,
    workers: int | None = None,
    gpus_per_worker: float | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Score reviews into the folder `output`, and return its summary.

    After a break, the same call resumes.

    Args:
        inputs: a file, folder, glob or URL, a list of them, or a pandas, Polars or Arrow table.
        overwrite: discard an earlier run in `output`.
        address: a Ray cluster to run on, with `workers` that each hold `gpus_per_worker`.
        options: the other options of `ray-absa score`, such as `text_column="body"`,
            `group_by="product"` or `append=True`. `ray_absa.scoring.spec.ScoreSpec` lists them.
    """
    resources = Resources(address, workers, gpus_per_worker)
    with ExitStack() as stack:
        files = None
        if frame_input.is_frame(inputs):
            files = [stack.enter_context(frame_input.frame_as_file(inputs))]
            inputs = frame_input.NAME
        spec = ScoreSpec.of({"inputs": inputs, **options}, "The call of score")
        return run_score(spec, output, resources, overwrite=overwrite, files=files)


def run_score(
    spec: ScoreSpec,
    output: str | Path,
    resources: Resources,
    *,
    overwrite: bool = False,
    files: Sequence[InputFile] | None = None,
) -> dict[str, Any]:
    """Run `spec` into the folder `output`, and return its summary. `files` replace its inputs.

    Raises InputError if the input cannot be read to its end, or too many of its rows fail.
    """
    started = time.monotonic()
    if resources.address and spec.engine == "local":
        raise InputError("The engine is 'local', but there is an address. Use one of them.")
    if overwrite and spec.append:
        raise InputError("--append keeps the earlier run, and --overwrite discards it. Give one.")
    folder = OutputFolder(output)
    setup = Setup.of(spec.model, spec.lexicon, spec.overrides, spec.categories)
    config = ModelFolder.open(setup.model).config
    if not (spec.aspects_column or analyzer_type(config).finds_aspects):
        raise InputError(f"Name a column with --aspects-column: {needs_aspects(config)}.")
    adds_to_a_run = bool(spec.append and folder.state().done)  # a week may have no reviews
    sources = find_sources(spec, files or find_files(spec.inputs), may_be_empty=adds_to_a_run)

    with folder.locked(), ExitStack() as on_ray:
        task = start(folder, spec, sources, setup, overwrite=overwrite)
        engine, apply = "local", on_threads(resources.cores)
        if isinstance(task, Task):
            parts = _parts_to_score_here(spec, task.work, resources)
            if parts is None:
                engine = "ray"
                log.info("Joining the Ray cluster." if resources.address else "Starting Ray.")
                on_ray.enter_context(ray_runtime(resources.address, resources.cores))
            _store(_scored(task, parts, resources, spec.device), folder, task.work)
            is_large = resources.address or resources.cores >= _CORES_FOR_A_PARALLEL_REPORT
            if engine == "ray" and is_large:
                from ray_absa.distributed.counting import map_on_ray

                apply = map_on_ray
            else:
                on_ray.close()
            run = task.commit(folder)
        else:
            run = task
        summary = _write_results(folder, run, spec, engine, started, apply)
    _tell_losses(run, folder)
    return summary


def _parts_to_score_here(
    spec: ScoreSpec, work: Work, resources: Resources
) -> Iterable[Part] | None:
    """None if the work is for Ray. Its start is read, as a compressed file's size says little."""
    if spec.engine == "local":
        return work.parts()
    if spec.engine == "ray" or resources.address:
        return None
    parts, characters, stored = [], 0, 0
    for part in work.parts():
        characters += part.characters + part.rows
        if characters > resources.largest_local_job:
            return None
        stored += len(part.content)
        if stored <= _MOST_HELD_BYTES:
            parts.append(part)
    return parts if stored <= _MOST_HELD_BYTES else work.parts()


def _scored(
    task: Task, parts: Iterable[Part] | None, resources: Resources, device: str
) -> Generator[Part, None, None]:
    if parts is not None:
        analyzer = task.setup.load(resources.workers, device)
        # With two parts at once, the network reads one while Python works on the other.
        yield from map_ahead(partial(score_part, analyzer), parts, min(2, resources.cores))
        return
    from ray_absa.distributed.scoring import score_on_ray

    yield from score_on_ray(task.setup, task.work, resources.for_device(device), device)


def _store(parts: Generator[Part, None, None], folder: OutputFolder, work: Work) -> None:
    if work.done:
        log.info("Resuming: %s parts are already scored.", f"{len(work.done):,}")
    faults = []
    with closing(parts), progress_bar("Scoring", "reviews") as advance, storing(folder) as store:
        for part in parts:
            if part.fault:
                faults.append(part.fault)
            else:
                store(part)
                advance(part.rows)
    if faults and (folder.path / STAGED).children():
        faults.append(f"The rows that could be read are in {folder.path / STAGED}.")
    if faults:
        raise InputError("\n".join(faults))


def _write_results(
    folder: OutputFolder, run: Run, spec: ScoreSpec, engine: str, started: float, apply: Apply
) -> dict[str, Any]:
    """Bring the report, the flat tables and, last, the summary up to date with the scores."""
    summary, is_current = folder.last_summary(), folder.is_finished
    _write_flat_tables(folder, spec.format, is_current=is_current)

    remembered = summary.get("report", {})
    options = {
        "group_by": stored_name(spec.group_by, run.kept),
        "date_column": stored_name(spec.date_column, run.kept),
        "date_format": spec.date_format,
        "rating_column": stored_name(spec.rating_column, run.kept),
    }
    for option, found in (("date_column", run.kept.date), ("rating_column", run.kept.rating)):
        if not (is_current or options[option] or remembered.get(option)):
            options[option] = stored_name(found, run.kept)
    is_same = all(value in (None, remembered.get(name)) for name, value in options.items())
    is_narrowed = bool(remembered.keys() - options.keys())  # as by `report --where`
    if is_current and is_same and not is_narrowed and (folder.path / REPORT).exists():
        return summary

    if not is_current:
        summary |= {"format_version": FORMAT_VERSION, "ray_absa": __version__}
        summary |= run.facts() | {"engine": engine}
    summary |= draw(folder, summary, ReportOptions(**options), apply)
    if not is_current:
        summary["seconds"] = round(time.monotonic() - started, 1)
    folder.write_summary(summary)
    return folder.last_summary()


def _write_flat_tables(folder: OutputFolder, wanted: str, *, is_current: bool) -> None:
    """The one that is asked for, and any earlier one that the new scores have left behind."""
    recorded = folder.files.recorded()
    for format, name in FLAT_FILES.items():
        if not (folder.path / name).exists():
            is_due = format == wanted
        elif is_current or name not in recorded:
            is_due = False
        elif not (is_due := folder.files.owns(name)):
            log.warning("%s has been edited, so the new rows were not added.", folder.path / name)
        if is_due:
            write_flat(folder, format)


def _tell_losses(run: Run, folder: OutputFolder) -> None:
    totals = Totals(run.parts)
    if run.repeated_ids:
        rows = "1 row repeats" if run.repeated_ids == 1 else f"{run.repeated_ids:,} rows repeat"
        log.warning("%s the id of an earlier row. Every row was counted.", rows)
    where = f"Each row and its error are in {folder.scores}."
    if failure := totals.failure():
        raise InputError(f"{failure} {where}")
    if unscored := totals.unscored():
        log.warning("%s %s", unscored, where)
