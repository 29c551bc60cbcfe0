"""`train`, `distill` and `evaluate`."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from ray_absa import load
from ray_absa.cli import terminal
from ray_absa.errors import needs_extra

Output = Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="KEY=VALUE, to override a key. May be repeated.")
]


def train(
    spec_or_data: Annotated[str, typer.Argument(help="A YAML spec, a labelled file or a set.")],
    output: Output,
    settings: Settings = None,
    overwrite: terminal.Overwrite = False,
) -> None:
    """Train a model. Given data alone, fine-tune the bundled model on it."""
    from ray_absa.training.spec import TrainSpec

    if spec_or_data.lower().endswith((".yaml", ".yml")):
        spec = TrainSpec.read(Path(spec_or_data), settings or ())
    else:
        spec = TrainSpec.of({"data": [{"source": spec_or_data}]}, settings or ())
    _quieten_libraries()
    with needs_extra("train"):
        from ray_absa.training.train import train as run

    _announce(run(spec, output, overwrite=overwrite))


def distill(
    spec: Annotated[Path, typer.Argument(help="A YAML spec.")],
    output: Output,
    settings: Settings = None,
    overwrite: terminal.Overwrite = False,
) -> None:
    """Train a large teacher, label raw reviews with it, and train a fast model on those."""
    from ray_absa.training.spec import DistillSpec

    checked = DistillSpec.read(spec, settings or ())
    _quieten_libraries()
    with needs_extra("train"):
        from ray_absa.training.distill import distill as run

    _announce(run(checked, output, overwrite=overwrite))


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
    from ray_absa.data.sets import read_labelled
    from ray_absa.training import evaluation

    examples = read_labelled(data, split).examples
    analyzer = load(
        model, lexicon=lexicon, overrides=overrides, categories=categories, device=device
    )
    metrics = evaluation.evaluate(analyzer, examples)
    if as_json:
        terminal.print_json(metrics)
        return
    titles = evaluation.METRIC_TITLES
    rows = [(title, f"{metrics[key]:.2%}") for key, title in titles.items() if key in metrics]
    terminal.print_table([data, f"{metrics['texts']:,} texts"], rows)
    if skipped := metrics.get("skipped_categories"):
        print(terminal.printable(f"Skipped, since the model lacks them: {', '.join(skipped)}"))


def _quieten_libraries() -> None:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


def _announce(model: Path) -> None:
    print(f"The model is in {model}. Its README.md has its figures.")
