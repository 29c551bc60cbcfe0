"""Bytes to lines of text."""

import codecs
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

MAX_LINE_CHARACTERS = 64_000_000

# What is not valid Unicode was saved by Windows. It may first show up gigabytes into a file.
codecs.register_error(
    "windows-1252",
    lambda e: (e.object[e.start : e.end].decode("cp1252", "replace"), e.end),  # type: ignore[union-attr]
)


def as_text(stream: io.BufferedReader) -> TextIO:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    return io.TextIOWrapper(stream, encoding, errors="windows-1252", newline="")


def bounded_lines(file: TextIO) -> Iterator[str]:
    """Lines with their endings. One past the limit is cut just after it, to be refused."""
    while line := file.readline(MAX_LINE_CHARACTERS + 1):
        yield line
        while len(line) > MAX_LINE_CHARACTERS and not line.endswith(("\n", "\r")):
            line = file.readline(MAX_LINE_CHARACTERS + 1)


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers."""
    with as_text(path.open("rb")) as file:
        return [(n, line.strip()) for n, line in enumerate(file, 1) if line.strip()]
