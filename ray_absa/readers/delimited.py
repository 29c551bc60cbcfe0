"""CSV and its kin, as spreadsheets and scrapers save them. A bad row costs only itself."""

import csv
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from ray_absa.readers.lines import MAX_LINE_CHARACTERS
from ray_absa.readers.table import HEADER_SEARCH_ROWS, Record, Table, filled, find_header

DELIMITERS = ",;\t|"


def read_delimited(
    name: str, lines: Iterator[str], expected: Collection[str], delimiters: str = DELIMITERS
) -> Table:
    """`expected` holds column names, one of which marks the header."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS + 1))
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    if not head:
        return Table(name, [], iter(()))

    def header_with(delimiter: str) -> tuple[tuple[bool, int], str, list[str], int]:
        reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
        rows, ends = zip(*((row, reader.line_num) for row in reader), strict=True)
        position, named = find_header(rows, expected)
        return (named, filled(rows[position])), delimiter, rows[position], ends[position]

    _, delimiter, header, end = max(map(header_with, delimiters), key=lambda found: found[0])
    columns = [cell.strip() for cell in header]
    # A header with a space after each delimiter shows that those spaces are not content.
    spaced = 0 < head[end - 1].count(f"{delimiter} ") >= len(columns) - 1
    records = _records(chain(head[end:], lines), end + 1, delimiter, columns, spaced)
    return Table(name, columns, records)


class _Lines:
    """Lines that can be handed back, after a stray quote has swallowed them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_only_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def _records(
    source: Iterable[str], number: int, delimiter: str, columns: list[str], spaced: bool
) -> Iterator[Record]:
    lines = _Lines(source)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    width = len(columns)
    named_width = max((n for n, column in enumerate(columns, 1) if column), default=0)

    def fits(cells: list[str]) -> bool:
        return len(cells) == width or (len(cells) >= named_width and not filled(cells[width:]))

    def swallowed_rows(cells: list[str]) -> bool:
        """Whether a record of several lines is really several rows with a stray quote in two."""
        if delimiter != "\t" and fits(cells):
            return False
        return width > 1 and all(line.count(delimiter) >= width - 1 for line in lines.taken)

    while True:
        number += len(lines.taken)
        lines.taken.clear()
        error = None
        try:
            cells = next(reader)
            if len(lines.taken) > 1 and swallowed_rows(cells):
                raise csv.Error
        except StopIteration:
            return
        except csv.Error:
            # The quotes are text, as in Amazon's TSV, or the row is broken.
            lines.keep_only_first()
            cells = lines.taken[0].rstrip("\r\n").split(delimiter)
            if delimiter != "\t" and lines.taken[0].count('"') % 2:
                error = "malformed: a quote is opened and not closed"

        if not filled(cells) and not (width == 1 and cells == [""]):
            continue
        if width == 1:  # with nothing to separate, writers leave delimiters unquoted
            cells = [delimiter.join(cells)]
        elif not fits(cells):  # some writers put a space before each opening quote
            again = next(csv.reader(lines.taken, delimiter=delimiter, skipinitialspace=True))
            if fits(again):
                cells = again
            else:
                error = error or f"malformed: {len(cells)} cells where the header has {width}"
        if len(lines.taken[0]) > MAX_LINE_CHARACTERS:
            error = f"too long: the line has over {MAX_LINE_CHARACTERS:,} characters"
        if error:
            # Only the first cell is sure to be in its place, and it is often the id.
            raw = "".join(lines.taken).rstrip("\r\n")
            yield Record(number, {columns[0]: cells[0]}, error, raw)
        else:
            yield Record(number, dict(zip(columns, cells, strict=False)))
