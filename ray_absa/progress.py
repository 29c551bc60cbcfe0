"""Progress on standard error: a bar in a terminal, a line now and then in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

_LOG_SECONDS = 30


@contextmanager
def progress_bar(
    title: str, unit: str, total: int | None = None, done: int = 0
) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the amount of new work. Silent unless INFO is logged."""
    if log.isEnabledFor(logging.INFO) and sys.stderr.isatty():
        from rich import progress as rich
        from rich.console import Console

        count = "{task.completed:,.0f}" + (f" of {total:,}" if total else "") + f" {unit}"
        clock = rich.TimeRemainingColumn() if total else rich.TimeElapsedColumn()
        columns = (title, rich.BarColumn(), count, clock)
        with rich.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(title, total=total, completed=done)
            yield lambda amount: bar.advance(task, amount)
        return

    logged_at = time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, logged_at
        done += amount
        if time.monotonic() - logged_at >= _LOG_SECONDS:
            log.info("%s: %s%s %s", title, f"{done:,}", f" of {total:,}" if total else "", unit)
            logged_at = time.monotonic()

    yield advance
