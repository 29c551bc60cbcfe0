"""Take a caller's columns of texts, and cut them into chunks that are read at once."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ray_absa.errors import InputError
from ray_absa.text.document import Document

# Enough windows to fill batches of one length, and few enough to bound memory.
_CHUNK_CHARACTERS = 200_000


def chunks(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    """Yield runs of documents that are small enough to read at once."""
    return (documents[part] for part in chunk_slices(len(document.text) for document in documents))


def chunk_slices(sizes: Iterable[int]) -> Iterator[slice]:
    """Cut a list into chunks, given the characters in each of its items."""
    first = stop = characters = 0
    for stop, size in enumerate(sizes, 1):
        characters += size
        if characters >= _CHUNK_CHARACTERS:
            yield slice(first, stop)
            first, characters = stop, 0
    if first < stop:
        yield slice(first, stop)


def as_list(values: Any, name: str) -> list[Any]:
    """Return the values of a list or of a data frame's column, as Python's own types."""
    if isinstance(values, str | bytes | Mapping):
        raise InputError(f"analyze takes a list of {name}. For one text, put it in a list: [text].")
    if hasattr(values, "columns") or getattr(values, "ndim", 1) != 1:
        raise InputError(
            f"analyze takes one column of {name}, not a table. Pass a column, such as "
            "frame['review'], or use analyze_frame."
        )
    for method in ("to_pylist", "to_list"):  # Arrow's, then that of pandas and Polars
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(values)


def is_missing(value: object) -> bool:
    """Return whether a value is None, or what pandas puts in an empty cell."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"
