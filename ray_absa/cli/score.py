"""The `score` command."""

import sys
from typing import Annotated, Any, Literal

import typer

from ray_absa.cli import terminal
from ray_absa.cli.report import DateColumn, DateFormat, GroupBy
from ray_absa.cli.report import report as report
from ray_absa.storage.paths import below, shown


def score(
    inputs: Annotated[list[str], typer.Argument(help="Files, folders, globs or s3:// paths.")],
    output: Annotated[str, typer.Option("--output", "-o", help="The folder for the results.")],
    model: terminal.Model = None,
    lexicon: terminal.Lexicon = None,
    overrides: terminal.Overrides = None,
    categories: terminal.Categories = None,
    text_column: Annotated[str | None, typer.Option(help="By default, found by name.")] = None,
    id_column: Annotated[str | None, typer.Option(help="By default review_id or id.")] = None,
    aspects_column: Annotated[
        str | None, typer.Option(help="A column of aspects to judge, in place of finding them.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(help="Columns to copy, between commas. May be repeated.")
    ] = None,
    group_by: GroupBy = None,
    date_column: DateColumn = None,
    date_format: DateFormat = None,
    format: Annotated[
        Literal["parquet", "csv", "jsonl"],
        typer.Option(help="csv and jsonl add a table with one opinion a row."),
    ] = "parquet",
    engine: Annotated[
        Literal["auto", "local", "ray"], typer.Option(help="auto starts Ray for a large input.")
    ] = "auto",
    address: terminal.Address = None,
    workers: terminal.Workers = None,
    gpus_per_worker: terminal.GpusPerWorker = None,
    device: terminal.Device = "auto",
    overwrite: terminal.Overwrite = False,
) -> None:
    """Score files of reviews. After a break, the same command resumes."""
    from ray_absa.jobs import score as score_job

    try:
        summary = score_job.score(
            inputs,
            output,
            model=model,
            lexicon=lexicon,
            overrides=overrides,
            categories=categories,
            text_column=text_column,
            id_column=id_column,
            aspects_column=aspects_column,
            keep=[name.strip() for names in keep or () for name in names.split(",")],
            group_by=group_by,
            date_column=date_column,
            date_format=date_format,
            format=format,
            engine=engine,
            address=address,
            workers=workers,
            gpus_per_worker=gpus_per_worker,
            device=device,
            overwrite=overwrite,
        )
    except KeyboardInterrupt:
        print("Stopped. The same command resumes.", file=sys.stderr)
        raise
    show_summary(summary, output)


def show_summary(summary: dict[str, Any], output: str) -> None:
    counts = (f"{n:,} {name.replace('_', ' ')}" for name, n in summary["outcomes"].items() if n)
    print(f"{summary['rows']:,} rows in {summary['seconds']} s: {', '.join(counts)}.")
    print(f"{summary['opinions']:,} opinions.")
    for title, polarity in (("praised", "positive"), ("criticised", "negative")):
        terms = [f"{t['aspect']} ({t[polarity]:,})" for t in summary[f"most_{title}"][:5]]
        print(terminal.printable(f"Most {title}: {', '.join(terms) or 'nothing'}"))
    print(
        f"Report: {below(shown(output), 'report.html')}\nScores: {below(shown(output), 'scores')}"
    )
