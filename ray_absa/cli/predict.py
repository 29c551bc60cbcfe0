"""`predict`."""

import sys
from typing import Annotated

import typer

from ray_absa import Analysis, InputError, load
from ray_absa.cli import terminal

_COLOURS = {"positive": "bold green", "neutral": "bold yellow", "negative": "bold red"}


def predict(
    text: Annotated[str, typer.Argument(help="A review, or - to read one from standard input.")],
    aspect: Annotated[
        list[str] | None, typer.Option(help="A term or category to judge. May be repeated.")
    ] = None,
    as_json: terminal.AsJson = False,
    model: terminal.Model = None,
    lexicon: terminal.Lexicon = None,
    overrides: terminal.Overrides = None,
    categories: terminal.Categories = None,
    device: terminal.Device = "cpu",
) -> None:
    """Analyse one text."""
    text = sys.stdin.read() if text == "-" else text
    analyzer = load(
        model, lexicon=lexicon, overrides=overrides, categories=categories, device=device
    )
    (result,) = analyzer.analyze([text], [aspect or None])
    if as_json:
        terminal.print_json(result.to_dict())
    if result.error:
        raise InputError(result.error)
    if not as_json:
        _show(text, result)


def _show(text: str, result: Analysis) -> None:
    from rich.console import Console
    from rich.text import Text

    highlighted = Text(terminal.printable(text))
    for opinion in result.opinions:
        if opinion.start is not None:
            highlighted.stylize(_COLOURS[opinion.polarity], opinion.start, opinion.end)
    Console().print(highlighted)
    if not result.opinions:
        print("No opinion found.")
        return
    terminal.print_table(
        ["aspect", "kind", "polarity", "probability"],
        [
            (o.aspect, o.kind, o.polarity, f"{o.probabilities[o.polarity]:.2f}")
            for o in result.opinions
        ],
    )
