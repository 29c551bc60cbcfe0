"""The `report` command, and the options that `score` shares with it."""

from typing import Annotated

import typer

GroupBy = Annotated[str | None, typer.Option(help="A column to compare across, such as product.")]
DateColumn = Annotated[str | None, typer.Option(help="A column of dates, for the trend.")]
DateFormat = Annotated[
    str | None, typer.Option(help="Such as %d/%m/%Y. Needed only if the dates are ambiguous.")
]


def report(
    output: Annotated[str, typer.Argument(help="A folder that score wrote.")],
    group_by: GroupBy = None,
    date_column: DateColumn = None,
    date_format: DateFormat = None,
) -> None:
    """Redraw the report of a scored dump."""
    from ray_absa.report.page import redraw

    print(redraw(output, group_by=group_by, date_column=date_column, date_format=date_format))
