"""`predict`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ray_absa import Analysis, InputError, load
from ray_absa.cli import terminal

if TYPE_CHECKING:
    from ray_absa.inference.explanation import Explanation

_COLOURS = {"positive": "green", "neutral": "yellow", "negative": "red"}


def predict(
    text: Annotated[str, typer.Argument(help="A review, or - to read one from standard input.")],
    aspect: Annotated[
        list[str] | None, typer.Option(help="A term or category to judge. May be repeated.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show attention, lexicon values and local context.")
    ] = False,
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
    explanations = analyzer.explain(text, aspect or None) if explain and not result.error else []
    if as_json:
        extra = {"explanations": [e.to_dict() for e in explanations]} if explain else {}
        terminal.print_json(result.to_dict() | extra)
    if result.error:
        raise InputError(result.error)
    if not as_json:
        _show(text, result)
        for explanation in explanations:
            _show_explanation(explanation)


def _show_explanation(explanation: "Explanation") -> None:
    from rich.columns import Columns
    from rich.console import Console
    from rich.text import Text

    rows = dict(explanation.shaded_rows())
    columns = []
    for n, word in enumerate(explanation.words):
        column = Text(terminal.printable(word))
        for value, (red, green, blue) in (cells[n] for cells in rows.values()):
            column.append(f"\n{value}", f"black on rgb({red},{green},{blue})")
        columns.append(column)
    print(
        terminal.printable(
            f"\n{explanation.title}. Under each word: {', '.join(rows) or 'nothing'}."
        )
    )
    Console().print(Columns(columns))


def _show(text: str, result: Analysis) -> None:
    from rich.console import Console
    from rich.text import Text

    highlighted = Text(terminal.printable(text))
    for opinion in result.opinions:
        for phrase in opinion.phrases:
            highlighted.stylize(f"underline {_COLOURS[phrase.polarity]}", phrase.start, phrase.end)
        if opinion.start is not None:
            highlighted.stylize(f"bold {_COLOURS[opinion.polarity]}", opinion.start, opinion.end)
    Console().print(highlighted)
    if not result.opinions:
        print("No opinion found.")
        return
    terminal.print_table(
        ["aspect", "kind", "polarity", "probability", "phrases"],
        [
            (
                o.aspect,
                o.kind,
                o.polarity,
                f"{o.probabilities[o.polarity]:.2f}",
                "; ".join(phrase.text for phrase in o.phrases),
            )
            for o in result.opinions
        ],
    )
