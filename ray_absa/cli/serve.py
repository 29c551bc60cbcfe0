"""The `serve` command."""

from typing import Annotated

import typer

from ray_absa.cli import terminal
from ray_absa.errors import InputError


def serve(
    host: Annotated[str, typer.Option(help="Beyond loopback, set RAY_ABSA_API_KEY.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port to listen on.")] = 8000,
    model: terminal.Model = None,
    lexicon: terminal.Lexicon = None,
    named_lexicon: Annotated[
        list[str] | None, typer.Option(help="NAME=FILE, for requests to choose. May be repeated.")
    ] = None,
    overrides: terminal.Overrides = None,
    categories: terminal.Categories = None,
    min_replicas: Annotated[int, typer.Option(help="0 scales to zero.")] = 1,
    max_replicas: Annotated[int | None, typer.Option(help="By default, one a core.")] = None,
    gpus_per_replica: Annotated[float, typer.Option(help="From 0 to 1, such as 0.25.")] = 0,
    downscale_seconds: Annotated[float, typer.Option(help="Idle time before scaling down.")] = 300,
    behind_gateway: Annotated[
        bool, typer.Option("--behind-gateway", help="A gateway checks clients: need no key.")
    ] = False,
) -> None:
    """Serve POST /v1/analyze, with replicas that follow the load."""
    from ray_absa.endpoint.settings import ServeSettings
    from ray_absa.inference.devices import available_cores
    from ray_absa.jobs import serve as serve_job

    if malformed := [entry for entry in named_lexicon or () if "=" not in entry]:
        raise InputError(f"--named-lexicon takes NAME=FILE, not {malformed[0]!r}.")
    if max_replicas is None:
        max_replicas = max(available_cores(), min_replicas)
    fields = {
        "model": model,
        "lexicon": lexicon,
        "lexicons": dict(entry.split("=", 1) for entry in named_lexicon or ()),
        "overrides": overrides,
        "categories": categories,
        "min_replicas": min_replicas,
        "max_replicas": max_replicas,
        "gpus_per_replica": gpus_per_replica,
        "downscale_seconds": downscale_seconds,
        "behind_gateway": behind_gateway,
    }
    serve_job.serve(ServeSettings.of(fields, "The command"), host, port)
