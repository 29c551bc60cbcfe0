"""The ray-absa command. Each command imports what it needs when it runs, to start quickly."""

import io
import logging
import signal
import sys
from typing import Annotated

import typer

from ray_absa import __version__
from ray_absa.cli import (
    categories,
    data,
    evaluate,
    jobs,
    lexicon,
    predict,
    report,
    score,
    serve,
    submit,
)
from ray_absa.cli.terminal import printable
from ray_absa.errors import InputError

app = typer.Typer(
    help="Find what customers say about each aspect of a product.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    predict.predict,
    categories.categories,
    score.score,
    report.report,
    score.export,
    serve.serve,
    evaluate.evaluate,
):
    app.command()(command)
jobs.add_commands(app)
app.command()(submit.submit)
app.add_typer(submit.app, name="jobs")
app.add_typer(data.app, name="data")
app.add_typer(lexicon.app, name="lexicon")


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(f"ray-absa {__version__}")
        raise typer.Exit


class _ToTerminal(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)


class _Termination:
    """Makes SIGTERM stop a command as Ctrl-C does, which Ray's blocking calls pass on."""

    was_received = False

    def __call__(self, *_: object) -> None:
        self.was_received = True
        raise KeyboardInterrupt


def main() -> None:
    """Run the command line. An error that is the user's to fix ends in a message alone."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a review may hold what the terminal lacks
    log = logging.getLogger("ray_absa")
    log.setLevel(logging.INFO)
    log.handlers = [_ToTerminal()]
    log.propagate = False
    termination = _Termination()
    signal.signal(signal.SIGTERM, termination)
    try:
        app(prog_name="ray-absa")
    except InputError as error:
        sys.exit(printable(f"Error: {error}"))
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        sys.exit(printable(f"Error: {error.strerror or error}{place}. Mend that and run it again."))
    except (SystemExit, KeyboardInterrupt):
        if termination.was_received:
            sys.exit(128 + signal.SIGTERM)
        raise
