"""`lexicon merge`, `adapt` and `evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from ray_absa.cli import terminal
from ray_absa.cli.jobs import run_and_show
from ray_absa.errors import needs_extra
from ray_absa.storage.paths import shown

app = typer.Typer(help="Sentiment lexicons.", no_args_is_help=True)


@app.command()
def merge(
    output: Annotated[str, typer.Option("--output", "-o", help="The CSV file to write.")],
    mpqa: Annotated[Path | None, typer.Option(help="MPQA's .tff file.")] = None,
    opener: Annotated[Path | None, typer.Option(help="OpeNER's LMF XML file.")] = None,
    opinion_lexicon: Annotated[
        tuple[Path, Path] | None, typer.Option(help="The positive list, then the negative one.")
    ] = None,
    vader: Annotated[Path | None, typer.Option(help="vader_lexicon.txt.")] = None,
    overwrite: terminal.Overwrite = False,
) -> None:
    """Merge lexicons as the ATLX paper does. With none named, all four from the data folder."""
    from ray_absa.jobs.lexicon_output import lexicon_output
    from ray_absa.lexicon.sources import merge_files

    target = lexicon_output(output, overwrite=overwrite)
    lexicon = merge_files(mpqa, opener, opinion_lexicon, vader)
    target.write(lexicon.to_csv())
    sources = ", ".join(lexicon.columns)
    print(f"Wrote {len(lexicon.entries):,} words from {sources} to {shown(output)}.")


@app.command()
def adapt(
    reviews: Annotated[list[str], typer.Argument(help="Anything that score takes.")],
    output: Annotated[str, typer.Option("--output", "-o", help="The CSV file to write.")],
    lexicon: Annotated[
        str | None, typer.Option(help="The one to start from. By default the model's own.")
    ] = None,
    method: Annotated[
        str, typer.Option(help="Or self-seeded, binary, ternary, add, mean or concatenate.")
    ] = "usage",
    per_aspect: Annotated[
        bool, typer.Option("--per-aspect", help="Also learn each word's polarity by category.")
    ] = False,
    vectors: Annotated[
        str | None, typer.Option(help="Word vectors, in place of training them.")
    ] = None,
    text_column: Annotated[
        list[str] | None, typer.Option(help="By default, found by name. May be repeated.")
    ] = None,
    rating_column: Annotated[
        str | None, typer.Option(help="Ratings on any scale. By default, found by name.")
    ] = None,
    model: terminal.Model = None,
    categories: terminal.Categories = None,
    settings: terminal.Settings = None,
    address: terminal.Address = None,
    overwrite: terminal.Overwrite = False,
) -> None:
    """Fit a lexicon to the domain of some reviews, and show what changed."""
    from ray_absa.jobs.registry import job_of
    from ray_absa.specs import with_settings

    fields = {
        "reviews": reviews,
        "output": output,
        "lexicon": lexicon,
        "method": method,
        "per_aspect": per_aspect,
        "vectors": vectors,
        "text_column": text_column,
        "rating_column": rating_column,
        "model": model,
        "categories": categories,
        "overwrite": overwrite,
    }
    run_and_show(job_of(with_settings(fields, settings or ()), "The command", "adapt"), address)


@app.command()
def evaluate(
    lexicon: Annotated[str, typer.Argument(help="The lexicon to measure.")],
    gold: Annotated[
        str | None, typer.Option(help="By default the ATLX authors' gold lexicon for laptops.")
    ] = None,
    plot: Annotated[str | None, typer.Option(help="A PNG file, for the polarities.")] = None,
    as_json: terminal.AsJson = False,
    overwrite: terminal.Overwrite = False,
) -> None:
    """Measure a lexicon against a gold one."""
    from ray_absa.datasets.catalog import public_path
    from ray_absa.lexicon.files import read_lexicon

    with needs_extra("train"):
        from ray_absa.adaptation.evaluation import evaluate_lexicon, paired_values

    pair = read_lexicon(lexicon), read_lexicon(gold or public_path("bao-lexicons", "gold"))
    figures = evaluate_lexicon(*pair)
    if plot:
        from ray_absa.report.plots import polarity_plot
        from ray_absa.storage.output_file import OutputFile

        target = OutputFile(plot, overwrite=overwrite)
        ours, theirs = zip(*paired_values(*pair).values(), strict=True)
        target.write(polarity_plot({Path(lexicon).stem: ours, "gold": theirs}))
    if as_json:
        terminal.print_json(figures)
        return
    names = [name for name in figures["all"] if name != "words"]
    terminal.print_table(
        ["", *(f"{part} ({m['words']} words)".replace("_", " ") for part, m in figures.items())],
        [
            (
                name.replace("_", " "),
                *(f"{m[name]:.2%}" if name in m else "" for m in figures.values()),
            )
            for name in names
        ],
    )
