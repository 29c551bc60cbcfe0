"""Tell a quoted cell of several lines from rows that a stray quote has joined.

A program that does not escape quotes may write `"Best laptop` in one row and `a screen of 15"`
in a later one. To a CSV parser, everything between them is one cell.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ray_absa.readers.cells import is_code

_QUOTED_LINE = re.compile(r'"(?:[^"]|"")*"\s*')
_INCH_MARK = re.compile(r'(?<![\d/])\d+"\s*$')
_MOST_LINES_OF_A_LONE_CELL = 5


@dataclass(frozen=True)
class Layout:
    """How the rows of one delimited file are written."""

    delimiter: str
    width: int
    spaced: bool  # a space follows each delimiter
    quotes_cells: bool  # for one column: some line is a whole quoted cell

    def is_row(self, line: str, model: Sequence[str]) -> bool:
        """Return whether `line`, with its quotes read as text, is a row like the cells `model`."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        if len(cells) != self.width:
            return False
        if self.delimiter == "\t":
            return True
        # In prose, a space follows a comma.
        if not self.spaced and any(cell.startswith(" ") for cell in cells[1:]):
            return False
        codes = [cell for cell, other in zip(cells, model, strict=False) if is_code(other)]
        return not codes or (any(codes) and all(is_code(cell) for cell in codes if cell))

    def joins_rows(self, lines: Sequence[str], cells: Sequence[str]) -> bool:
        """Return whether the `cells` that were parsed from several `lines` are really rows."""
        model = ["" if "\n" in cell or "\r" in cell else cell for cell in cells]
        rows = [self.is_row(line, model) for line in lines if line.strip()]
        return (rows[0] and rows[-1]) or sum(rows) > max(2, len(rows) / 2)

    def may_join_lines(self, lines: Sequence[str]) -> bool:
        """Return whether a cell of several `lines` is in doubt, in a file of one column.

        There, nothing tells a row from a line of a review. So the cell is trusted if the file's
        writer is seen to quote cells, or if it is short and does not end like a measure.
        """
        if self.quotes_cells:
            return False
        is_long = sum(bool(line.strip()) for line in lines) > _MOST_LINES_OF_A_LONE_CELL
        return is_long or bool(_INCH_MARK.search(lines[-1]))


def has_quoted_line(lines: Sequence[str]) -> bool:
    """Return whether any of `lines` is one whole quoted cell."""
    return any(map(_QUOTED_LINE.fullmatch, lines))
