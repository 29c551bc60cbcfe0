"""The errors that are the user's to fix. Their messages name the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, option or value cannot be used."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a missing optional package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"This needs {error.name}, which comes with the '{extra}' extra. "
            f"In a clone of ray-absa, run: pip install '.[{extra}]'"
        ) from error
