"""The commands `data list`, `data download` and `data check`."""

from typing import Annotated

import typer

from ray_absa.cli import terminal
from ray_absa.errors import InputError
from ray_absa.records import POLARITIES

app = typer.Typer(help="The public sets, kept in the folder RAY_ABSA_DATA.", no_args_is_help=True)

_SHOWN_MISALIGNED = 3


@app.command("list")
def list_sets() -> None:
    """List the public sets, and which are here."""
    from ray_absa.datasets.catalog import catalog
    from ray_absa.storage.paths import data_location, shown

    print(f"Data folder: {shown(data_location())}")
    rows = []
    for name, public in catalog().items():
        here = all(file.is_present() for file in public.files.values())
        rows.append(
            (name, ", ".join(public.files), "yes" if here else "no", public.credit, public.terms)
        )
    terminal.print_table(["name", "files", "here", "made by", "terms"], rows)


@app.command()
def download(
    names: Annotated[
        list[str] | None, typer.Argument(help="By default, every labelled set.")
    ] = None,
) -> None:
    """Download public sets, and verify their checksums."""
    from ray_absa.datasets.catalog import catalog, public_set

    names = names or [name for name, public in catalog().items() if public.is_labelled]
    originals = filter(None, [public_set(name).translation_of for name in names])
    faults = []
    for name in dict.fromkeys([*names, *originals]):
        public = public_set(name)
        print(f"{name}: {public.credit}. Terms: {public.terms}.")
        for file in public.files.values():
            try:
                file.download()
                print(f"  {file.local_path}")
            except InputError as error:
                faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))


@app.command()
def check(
    sources: Annotated[
        list[str] | None, typer.Argument(help="Sets or files. By default, every set that is here.")
    ] = None,
    as_json: terminal.AsJson = False,
) -> None:
    """Count labels, and find spans that miss their text and sentences that splits share."""
    from ray_absa.datasets.check import check as run

    result = run(sources or [])
    if as_json:
        terminal.print_json(result)
        return
    polarities = (*POLARITIES, "conflict")
    terminal.print_table(
        ["data", "texts", "labels", "total", *polarities],
        [
            (
                split["name"],
                split["texts"],
                kind,
                sum(counts.values()),
                *(counts.get(p, 0) for p in polarities),
            )
            for split in result["splits"]
            for kind, counts in split["labels"].items()
        ],
    )
    for split in result["splits"]:
        if missed := split["misaligned"]:
            lines = [
                f"{split['name']}: {len(missed)} spans miss their text",
                *missed[:_SHOWN_MISALIGNED],
            ]
            print(terminal.printable("\n  ".join(lines)))
    if result["overlaps"]:
        rows = [overlap.values() for overlap in result["overlaps"]]
        terminal.print_table(["split", "its sentences", "also in", "shared"], rows)
