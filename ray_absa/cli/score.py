"""The `score` and `export` commands."""

import sys
from typing import Annotated, Any, Literal

import typer

from ray_absa.cli import terminal
from ray_absa.cli.report import DateColumn, DateFormat, GroupBy, RatingColumn, show_findings
from ray_absa.storage.paths import below, shown


def score(
    context: typer.Context,
    inputs: Annotated[list[str], typer.Argument(help="Files, folders, globs or s3:// paths.")],
    output: Annotated[str, typer.Option("--output", "-o", help="The folder for the results.")],
    append: Annotated[
        bool, typer.Option("--append", help="Add the reviews that are new to an earlier run.")
    ] = False,
    model: terminal.Model = None,
    lexicon: terminal.Lexicon = None,
    overrides: terminal.Overrides = None,
    categories: terminal.Categories = None,
    text_column: Annotated[
        list[str] | None, typer.Option(help="By default, found by name. May be repeated.")
    ] = None,
    id_column: Annotated[str | None, typer.Option(help="By default, found by name.")] = None,
    aspects_column: Annotated[
        str | None, typer.Option(help="A column of aspects to judge, in place of finding them.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(help="Columns to copy, between commas. May be repeated.")
    ] = None,
    group_by: GroupBy = None,
    date_column: DateColumn = None,
    date_format: DateFormat = None,
    rating_column: RatingColumn = None,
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

    options = dict(context.params)  # the arguments above, by name
    options["keep"] = [name.strip() for names in keep or () for name in names.split(",")]
    try:
        summary = score_job.score(**options)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes.", file=sys.stderr)
        raise
    show_summary(summary, output)


def export(
    output: Annotated[str, typer.Argument(help="A folder that score wrote.")],
    format: Annotated[Literal["csv", "jsonl"], typer.Option(help="The table's format.")] = "csv",
) -> None:
    """Write a scored dump as a flat table, with one opinion a row."""
    from ray_absa.scoring import flat

    print(flat.export(output, format))


def show_summary(summary: dict[str, Any], output: str) -> None:
    """Print the counts and the main findings in `summary`, and where the results are."""
    from ray_absa.scoring.run import counts_in_words

    counts = counts_in_words(summary["outcomes"])
    print(f"{summary['rows']:,} rows in {summary['seconds']} s: {counts}.")
    print(f"{summary['opinions']:,} opinions.")
    show_findings(summary)
    print(f"Report: {below(shown(output), 'report.html')}")
    print(f"Scores: {below(shown(output), 'scores')}")
