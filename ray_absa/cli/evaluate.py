"""The `evaluate` command."""

import sys
from typing import Annotated, Literal

import typer

from ray_absa import load
from ray_absa.cli import terminal


def evaluate(
    data: Annotated[str, typer.Argument(help="A labelled file, or a public set's name.")],
    split: Annotated[
        Literal["train", "dev", "test"], typer.Option(help="Of a public set.")
    ] = "test",
    as_json: terminal.AsJson = False,
    model: terminal.Model = None,
    lexicon: terminal.Lexicon = None,
    overrides: terminal.Overrides = None,
    categories: terminal.Categories = None,
    device: terminal.Device = "auto",
) -> None:
    """Measure a model on labelled data."""
    from ray_absa.datasets.sets import read_labelled
    from ray_absa.evaluation import metrics as evaluation

    file = read_labelled(data, split)
    if file.misaligned:
        print(terminal.printable(file.misaligned_summary()), file=sys.stderr)
    analyzer = load(
        model, lexicon=lexicon, overrides=overrides, categories=categories, device=device
    )
    metrics = evaluation.evaluate(analyzer, file.examples)
    if as_json:
        terminal.print_json(metrics)
        return
    titles = evaluation.METRIC_TITLES
    rows = [(title, f"{metrics[key]:.2%}") for key, title in titles.items() if key in metrics]
    terminal.print_table([data, f"{metrics['texts']:,} texts"], rows)
    if skipped := metrics.get("skipped_categories"):
        print(terminal.printable(f"Skipped, since the model lacks them: {', '.join(skipped)}"))
