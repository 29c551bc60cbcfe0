"""Keep Python's garbage collector from running while results are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collection_deferred() -> Iterator[None]:
    """Collect after the block, not during it. Whoever turned the collector off turns it on again.

    A chunk of texts makes many short-lived objects. Collections in its middle would take them for
    old ones, and then scan the whole heap, which costs a twentieth of the time.
    """
    was_enabled = gc.isenabled()
    if was_enabled:  # or this could undo another thread's turning it on, for good
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
