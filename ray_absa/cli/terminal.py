"""Options that several commands share, and safe printing."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

Model = Annotated[
    str | None,
    typer.Option(help="A model folder, or bundled-multilingual. By default, the bundled models."),
]
Lexicon = Annotated[str | None, typer.Option(help="A CSV lexicon, in place of the model's own.")]
Overrides = Annotated[
    str | None, typer.Option(help="A CSV file of corrections: word, polarity and maybe aspect.")
]
Categories = Annotated[
    str | None,
    typer.Option(help="A domain such as hotel, names like fit,fabric, or a YAML or CSV file."),
]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N.")]
Address = Annotated[str | None, typer.Option(help="A Ray cluster: HOST:PORT or auto.")]
Workers = Annotated[int | None, typer.Option(help="How many Ray workers to use.")]
GpusPerWorker = Annotated[float | None, typer.Option(help="From 0 to 1, such as 0.25.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="KEY=VALUE, to override a key. May be repeated.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace an earlier result.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Return `text` with a space for each control character, which could steer the terminal."""
    return _CONTROL.sub(" ", text)


def print_json(value: object) -> None:
    """Print `value` as indented JSON."""
    print(json.dumps(value, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print `rows` under `header`. Cells are plain text, never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(Text(printable(title)), overflow="fold") for title in header]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)
