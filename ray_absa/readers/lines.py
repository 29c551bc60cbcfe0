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


def decoded(content: bytes) -> str:
    """Return UTF-8 or Windows-1252 bytes as text."""
    return content.decode("utf-8", "windows-1252")


def as_text(stream: io.BufferedReader) -> TextIO:
    """Return a stream of UTF-8, UTF-16 or Windows-1252 as text, with its line endings kept."""
    encoding = json.detect_encoding(stream.peek(4)[:4])
    return io.TextIOWrapper(stream, encoding, errors="windows-1252", newline="")


def bounded_lines(file: TextIO) -> Iterator[str]:
    """Yield lines with their endings. Of a line over the limit, yield only enough to refuse it."""
    while line := file.readline(MAX_LINE_CHARACTERS + 1):
        yield line
        while len(line) > MAX_LINE_CHARACTERS and not line.endswith(("\n", "\r")):
            line = file.readline(MAX_LINE_CHARACTERS + 1)


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """Return the lines of a file that are not blank, stripped, with their numbers."""
    with as_text(path.open("rb")) as file:
        return [(n, line.strip()) for n, line in enumerate(file, 1) if line.strip()]


def is_ended(line: str) -> bool:
    """Return whether `line` is whole. Only a file's last line may lack its ending."""
    return line.endswith(("\n", "\r")) or len(line) > MAX_LINE_CHARACTERS
