"""`lexicon merge`."""

from pathlib import Path
from typing import Annotated

import typer

from ray_absa.cli import terminal
from ray_absa.errors import InputError

app = typer.Typer(help="Sentiment lexicons.", no_args_is_help=True)


@app.command()
def merge(
    output: Annotated[Path, typer.Option("--output", "-o", help="The CSV file to write.")],
    mpqa: Annotated[Path | None, typer.Option(help="MPQA's .tff file.")] = None,
    opener: Annotated[Path | None, typer.Option(help="OpeNER's LMF XML file.")] = None,
    opinion_lexicon: Annotated[
        tuple[Path, Path] | None, typer.Option(help="The positive list, then the negative one.")
    ] = None,
    vader: Annotated[Path | None, typer.Option(help="vader_lexicon.txt.")] = None,
    overwrite: terminal.Overwrite = False,
) -> None:
    """Merge lexicons as the ATLX paper does. With none named, all four from the data folder."""
    from ray_absa.lexicon.sources import merge_files

    if output.exists() and not overwrite:
        raise InputError(f"{output} exists. Pass --overwrite to replace it.")
    lexicon = merge_files(mpqa, opener, opinion_lexicon, vader)
    lexicon.write(output)
    print(f"Wrote {len(lexicon.entries):,} words from {', '.join(lexicon.columns)} to {output}.")
