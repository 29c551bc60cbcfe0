"""The `report` command, and what `score` shares with it."""

from typing import Annotated, Any

import typer

from ray_absa.cli import terminal

GroupBy = Annotated[str | None, typer.Option(help="A column to compare across, such as product.")]
DateColumn = Annotated[
    str | None, typer.Option(help="A column of dates. By default, found by name.")
]
DateFormat = Annotated[
    str | None, typer.Option(help="Such as %d/%m/%Y. Needed only if the dates are ambiguous.")
]
RatingColumn = Annotated[
    str | None, typer.Option(help="A column of ratings. By default, found by name.")
]

_LISTED = 5


def report(
    outputs: Annotated[list[str], typer.Argument(help="One or more folders that score wrote.")],
    destination: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            help="The folder for the report. By default the scored folder or, for several, "
            "combined/ in the first.",
        ),
    ] = None,
    group_by: GroupBy = None,
    date_column: DateColumn = None,
    date_format: DateFormat = None,
    rating_column: RatingColumn = None,
    themes: Annotated[
        str | None, typer.Option(help="A file of themes, such as an edited themes.yaml.")
    ] = None,
    forget_themes: Annotated[
        bool, typer.Option("--forget-themes", help="Find the themes afresh, without any edits.")
    ] = False,
    where: Annotated[
        list[str] | None,
        typer.Option(help="COLUMN=VALUE, to draw only those reviews. May be repeated."),
    ] = None,
    compare: Annotated[
        str | None, typer.Option(help="COLUMN=A,B, to list what changed from A to B.")
    ] = None,
) -> None:
    """Draw the report of a scored dump again, or one report of several. Prints its path."""
    from ray_absa.report.redrawing import redraw

    page = redraw(
        outputs,
        group_by=group_by,
        date_column=date_column,
        date_format=date_format,
        rating_column=rating_column,
        themes=themes,
        forget_themes=forget_themes,
        where=where or (),
        compare=compare,
        destination=destination,
    )
    print(page)


def show_findings(summary: dict[str, Any]) -> None:
    """Print a summary's leading problems, strengths and changes, or its terms if it has none."""
    from ray_absa.report.changes import describe_change

    lines = []
    for key in ("problems", "strengths"):
        if themes := summary.get(key):
            lines.append(f"{key.capitalize()}:")
            lines += [f"  {t['name']}: {_reviews(t['reviews'])}" for t in themes[:_LISTED]]
    if not lines:
        for title, polarity in (("praised", "positive"), ("criticised", "negative")):
            terms = [f"{t['aspect']} ({t[polarity]:,})" for t in summary[f"most_{title}"][:_LISTED]]
            lines.append(f"Most {title}: {', '.join(terms) or 'nothing'}")
    if changes := summary.get("changes"):
        lines += ["Changes:", *(f"  {describe_change(change)}" for change in changes[:_LISTED])]
    for line in lines:
        print(terminal.printable(" ".join(line.splitlines())))


def _reviews(count: int) -> str:
    return "1 review" if count == 1 else f"{count:,} reviews"
