"""Tell a quoted cell of several lines from rows that a stray quote has joined.

A program that does not escape quotes may write `"Best laptop` in one row and `a screen of 15"`
in a later one. To a CSV parser, everything between them is one cell.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ray_absa.readers.cells import is_code
from ray_absa.readers.table import filled

_INCH_MARK = re.compile(r'(?<![\d/])\d+"\s*$')
_MOST_LINES_OF_A_LONE_CELL = 5
_FEWEST_ROWS_IN_A_QUOTING_FILE = 5


@dataclass(frozen=True)
class Layout:
    """How the rows of one delimited file are written."""

    delimiter: str
    width: int
    spaced: bool  # a space follows each delimiter
    quotes_cells: bool  # the file's writer is seen to quote cells, so it escapes quotes too

    def is_row(self, line: str, model: Sequence[str]) -> bool:
        """Return whether `line`, with its quotes read as text, is a row like the cells `model`."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        if len(cells) != self.width or filled(cells) < 2:
            return False
        # In prose, a space follows a comma, and a semicolon may be an eye.
        in_prose = not self.spaced and self.delimiter != "\t"
        if in_prose and any(cell.startswith((" ", ")", "-)")) for cell in cells[1:]):
            return False
        codes = [cell for cell, other in zip(cells, model, strict=False) if is_code(other)]
        return not codes or (any(codes) and all(is_code(cell) for cell in codes if cell))

    def joins_rows(self, lines: Sequence[str], cells: Sequence[str]) -> bool:
        """Return whether the `cells` that were parsed from several `lines` are really rows."""
        model = ["" if "\n" in cell or "\r" in cell else cell for cell in cells]
        rows = [self.is_row(line, model) for line in lines if line.strip()]
        if self.quotes_cells and not all(map(self._wraps_a_cell, lines)):
            # Only a later edit could have left a quote astray.
            is_telling = self.width > 2 or any(map(is_code, model))
            return is_telling and sum(rows) >= max(_FEWEST_ROWS_IN_A_QUOTING_FILE, 0.9 * len(rows))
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

    def _wraps_a_cell(self, line: str) -> bool:
        """As on every line from a writer that puts quotes around cells, but escapes none."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return any(len(cell) > 2 and cell[0] == cell[-1] == '"' for cell in cells)


def quotes_cells(lines: Sequence[str], delimiter: str) -> bool:
    """Return whether `lines` have plainly quoted cells, and no more quotes astray than those."""
    mark, text = re.escape(delimiter), "".join(lines)
    quoted = re.compile(rf"""(?<![^{mark}\r\n]) ?"(?:[^"]++|"")*+"(?![^{mark}\r\n])""")
    cells = quoted.findall(text)
    # A cell of several lines could be two stray quotes, unless it escapes others.
    plain = sum('""' in cell or not ("\n" in cell or "\r" in cell) for cell in cells)
    astray = text.count('"') - sum(cell.count('"') for cell in cells)
    return plain >= max(1, astray)
