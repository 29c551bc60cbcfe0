"""`categories`."""

from typing import Annotated

import typer

from ray_absa.cli import terminal


def categories(
    domain: Annotated[
        str | None, typer.Argument(help="Print this domain's file, to copy and edit.")
    ] = None,
) -> None:
    """List the built-in domains and their categories."""
    from ray_absa.inference import categories as known

    domains = known.builtin_domains()
    if domain is None:
        rows = [(d, ", ".join(c.name for c in known.builtin_categories(d))) for d in domains]
        terminal.print_table(["domain", "categories"], rows)
    elif name := known.domain_named(domain, domains):
        print(known.domain_file(name).read_text(encoding="utf-8"), end="")
    else:
        raise known.unknown_domain(domain, domains)
