"""Score a dump from start to finish: here if it is small, else on Ray Data."""

import logging
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from ray_absa import __version__
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import map_on_ray, ray_runtime
from ray_absa.errors import InputError
from ray_absa.inference.analyzer import needs_aspects
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.loading import Setup, analyzer_type
from ray_absa.progress import progress_bar
from ray_absa.readers.dumps import Columns, Source, plan_sources
from ray_absa.readers.files import find_files
from ray_absa.report.page import render
from ray_absa.report.tally import ReportOptions, tally
from ray_absa.scoring.flat import write_flat
from ray_absa.scoring.output import FORMAT_VERSION, OutputFolder
from ray_absa.scoring.parts import PART_LIMITS, Part, output_name, read_parts, score_part

log = logging.getLogger(__name__)

Engine = Literal["auto", "local", "ray"]
Format = Literal["parquet", "csv", "jsonl"]

_LARGEST_LOCAL_JOB = 2_000_000  # characters; Ray's start-up would outweigh its help
_CORES_FOR_A_PARALLEL_TALLY = 16
_MOST_FAILURES = 0.9  # of the rows that are not empty


def score(
    inputs: str | Path | Sequence[str | Path],
    output: str | Path,
    *,
    model: str | Path | None = None,
    lexicon: str | Path | None = None,
    overrides: str | Path | None = None,
    categories: str | Sequence[str] | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    aspects_column: str | None = None,
    keep: Sequence[str] = (),
    group_by: str | None = None,
    date_column: str | None = None,
    date_format: str | None = None,
    format: Format = "parquet",
    engine: Engine = "auto",
    address: str | None = None,
    workers: int | None = None,
    gpus_per_worker: float | None = None,
    device: str = "auto",
    overwrite: bool = False,
) -> dict[str, Any]:
    """Score files of reviews into the folder `output`, and return its summary.

    The arguments are the options of `ray-absa score`. After a break, the same call resumes.
    """
    started = time.monotonic()
    _check_options(format, engine, address, device)
    resources = Resources(address, workers, gpus_per_worker)
    folder = OutputFolder(output)
    setup = Setup.of(model, lexicon, overrides, categories)
    config = ModelFolder.open(setup.model).config
    if not (aspects_column or analyzer_type(config).finds_aspects):
        raise InputError(f"Name a column with --aspects-column: {needs_aspects(config)}.")
    files = find_files([inputs] if isinstance(inputs, str | Path) else inputs, folder.holds)
    keep = [keep] if isinstance(keep, str) else keep
    kept = tuple(dict.fromkeys(filter(None, (*keep, group_by, date_column))))
    sources = plan_sources(files, Columns(text_column, id_column, aspects_column, kept))
    for column in dict.fromkeys(source.columns.text for source in sources):
        log.info("Reading the reviews from the column %r.", column)

    used = setup.describe()
    fingerprints = {file.path: file.fingerprint() for file in files}
    identity = {
        "input": [fingerprints[source.file.path] for source in sources],
        "columns": [kept, [asdict(source.columns) for source in sources]],
        **{
            name: used[name] and used[name]["fingerprint"]
            for name in ("model", "lexicon", "overrides")
        },
        "categories": [used["domain"], used["categories"]],
        "part sizes": PART_LIMITS,
    }
    with folder.locked(), ExitStack() as stack:
        folder.begin(identity, overwrite=overwrite)
        if folder.is_finished:
            log.info("%s already holds this run.", folder.path)
            table = folder.path / f"opinions.{format}"
            if format != "parquet" and not table.exists():
                write_flat(folder.batches(), table)
            return _checked(folder.summary(), folder)

        done = {part.name.removesuffix(".parquet") for part in folder.stored_parts()}
        if engine == "auto":
            engine = "ray" if address or _is_large(sources, kept, done) else "local"
        if engine == "ray":
            log.info("Joining the Ray cluster." if address else "Starting Ray.")
            stack.enter_context(ray_runtime(address, resources.cores))
        _store(_scored(setup, sources, kept, done, engine, resources, device), folder)

        options = ReportOptions(
            group_by and output_name(group_by),
            date_column and output_name(date_column),
            date_format,
        )
        many_cores = engine == "ray" and (address or resources.cores >= _CORES_FOR_A_PARALLEL_TALLY)
        if not many_cores:
            stack.close()
        totals = tally(folder, options, map_on_ray if many_cores else map)
        summary = {
            "format_version": FORMAT_VERSION,
            "ray_absa": __version__,
            "status": "failed" if _nearly_all_failed(totals.outcomes) else "complete",
            **totals.summary(),
            **used,
            "inputs": [
                {
                    "source": source.name,
                    "fingerprint": fingerprints[source.file.path],
                    "text_column": source.columns.text,
                    "id_column": source.columns.id,
                }
                for source in sources
            ],
            "report": asdict(options),
            "engine": engine,
            "seconds": round(time.monotonic() - started, 1),
        }
        if format != "parquet":
            write_flat(folder.batches(), folder.unfinished / f"opinions.{format}")
        folder.finish(summary, render(totals, summary))
    return _checked(summary, folder)


def _check_options(format: str, engine: str, address: str | None, device: str) -> None:
    for name, value, choices in (
        ("format", format, ("parquet", "csv", "jsonl")),
        ("engine", engine, ("auto", "ray") if address else ("auto", "local", "ray")),
        ("device", device, ("auto", "cpu", "cuda")),
    ):
        if value not in choices:
            raise InputError(f"The {name} is {value!r}. Use one of: {', '.join(choices)}.")


def _is_large(sources: Sequence[Source], kept: Sequence[str], done: set[str]) -> bool:
    """By reading, since a compressed file's size says little."""
    characters = 0
    for part in read_parts(enumerate(sources), kept, done):
        characters += part.characters + part.rows
        if characters > _LARGEST_LOCAL_JOB:
            return True
    return False


def _scored(
    setup: Setup,
    sources: Sequence[Source],
    kept: Sequence[str],
    done: set[str],
    engine: Engine,
    resources: Resources,
    device: str,
) -> Generator[Part, None, None]:
    if engine == "local":
        analyzer = setup.load(resources.workers, device)
        yield from (
            score_part(analyzer, part) for part in read_parts(enumerate(sources), kept, done)
        )
        return
    from ray_absa.distributed.scoring import score_on_ray

    resources = resources.for_device(device)
    yield from score_on_ray(setup, sources, kept, done, resources=resources, device=device)


def _store(parts: Generator[Part, None, None], folder: OutputFolder) -> None:
    if stored := folder.stored_parts():
        log.info("Resuming: %s parts are already scored.", f"{len(stored):,}")
    faults = []
    with closing(parts), progress_bar("Scoring", "reviews") as advance, folder.storing() as store:
        for part in parts:
            if part.fault:
                faults.append(part.fault)
            else:
                store(part)
                advance(part.rows)
    if faults:
        raise InputError(
            "\n".join([*faults, f"The rows that could be read are in {folder.scores}."])
        )
    if not folder.stored_parts():
        raise InputError("The input holds no reviews.")


def _nearly_all_failed(outcomes: dict[str, int]) -> bool:
    with_text = sum(outcomes.values()) - outcomes["empty"]
    return with_text - outcomes["scored"] >= _MOST_FAILURES * with_text


def _checked(summary: dict[str, Any], folder: OutputFolder) -> dict[str, Any]:
    if summary["status"] == "failed":
        counts = ", ".join(
            f"{n:,} {name.replace('_', ' ')}" for name, n in summary["outcomes"].items() if n
        )
        cause = summary["first_error"] and f"The first error: {summary['first_error']}."
        raise InputError(
            f"Nearly every row failed ({counts}). {cause or 'Is --text-column right?'} "
            f"Each row and its error are in {folder.scores}."
        )
    return summary
