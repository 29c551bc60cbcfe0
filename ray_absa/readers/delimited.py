"""CSV and TSV, as spreadsheets and scrapers save them. A bad row costs only itself."""

import csv
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ray_absa.errors import InputError
from ray_absa.readers.headers import (
    HEADER_SEARCH_ROWS,
    Header,
    find_header,
    separated_cells,
    without_extra_headers,
)
from ray_absa.readers.lines import MAX_LINE_CHARACTERS, is_ended
from ray_absa.readers.quotes import Layout, quotes_cells
from ray_absa.readers.table import Record, Table, cut_short, filled
from ray_absa.records import Outcome

DELIMITERS = ",;\t|"

_QUOTE_SEARCH_LINES = 2000
_UNCLOSED = "a quote is opened and not closed"


def read_delimited(
    name: str,
    lines: Iterator[str],
    expected: Collection[str],
    delimiters: str = DELIMITERS,
    *,
    assume_header: bool = True,
) -> Table:
    """Return the table in `lines`, split at whichever of `delimiters` fits it best.

    `expected` holds column names, any of which marks the header. `assume_header` says what to do
    with a first row that could be either a header or data.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS + 1))
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    if not head:
        return Table(name, [], iter(()))
    # Those that never occur all give one column, so the first of them stands for the rest.
    start = "".join(head)
    absent = [each for each in delimiters if each not in start]
    delimiters = "".join(each for each in delimiters if each not in absent[1:])
    delimiter = max(delimiters, key=lambda delimiter: _fit(head, delimiter, expected))
    header, end = _header(head, delimiter, expected)
    if header.in_doubt and not assume_header:
        header, end = Header.missing(len(header.columns)), 0

    width = len(header.columns)
    # A header with a space after each delimiter shows that those spaces are not content.
    spaced = bool(end) and 0 < head[end - 1].count(f"{delimiter} ") >= width - 1
    head += islice(lines, _QUOTE_SEARCH_LINES)
    layout = Layout(delimiter, width, spaced, quotes_cells(head, delimiter))
    records = _RowReader(name, chain(head[end:], lines), header.columns, layout).records(end + 1)
    return Table(name, header.columns, without_extra_headers(records), {}, header.in_doubt)


def _header(head: Sequence[str], delimiter: str, expected: Collection[str]) -> tuple[Header, int]:
    """The header, and how many lines come before the first row."""
    reader = csv.reader(head, delimiter=delimiter)
    rows, ends = zip(*((row, reader.line_num) for row in reader), strict=True)
    header = find_header(rows, expected)
    if not header.first_row:
        return header, 0
    start, end = (0, *ends)[header.first_row - 1 : header.first_row + 1]
    cells = next(csv.reader(head[start:end], delimiter=delimiter, skipinitialspace=True))
    return replace(header, columns=[cell.strip() for cell in cells]), end


def _fit(head: Sequence[str], delimiter: str, expected: Collection[str]) -> tuple[int, ...]:
    """A rank for `delimiter`: it finds a named header, splits most rows alike, and splits often."""
    header, end = _header(head, delimiter, expected)
    rows = [row for row in csv.reader(head[end:], delimiter=delimiter) if filled(row)]
    alike = [row for row in rows if len(row) == len(header.columns) > 1]
    is_regular = 2 * len(alike) > len(rows)
    if header.is_named:
        return 1, filled(header.columns), is_regular
    return 0, is_regular, max(map(separated_cells, alike), default=0), filled(header.columns)


class _Lines:
    """Lines that can be handed back, after a stray quote has joined them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []  # the lines of the current row
        self.ran_out = False  # the current row reached the end of the file and was still open

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._lines, None)
        if line is None:
            self.ran_out = True
            raise StopIteration
        self.taken.append(line)
        return line

    def start_row(self) -> None:
        self.taken.clear()
        self.ran_out = False

    def keep_only_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


class _RowReader:
    """Puts each line of a file into one record, or raises InputError with its number."""

    def __init__(self, name: str, lines: Iterable[str], columns: list[str], layout: Layout) -> None:
        self._name, self._columns, self._layout = name, columns, layout
        self._lines = _Lines(lines)
        self._reader = csv.reader(
            self._lines, delimiter=layout.delimiter, strict=True, skipinitialspace=layout.spaced
        )
        self._named_width = max((n for n, column in enumerate(columns, 1) if column), default=0)
        self._last_row: list[str] = []

    def records(self, line: int) -> Iterator[Record]:
        """Yield the records. `line` is the number of the first line."""
        while True:
            line += len(self._lines.taken)
            self._lines.start_row()
            try:
                cells, cause = self._split(line)
            except StopIteration:
                return
            if record := self._record(line, cells, cause):
                yield record

    def _split(self, line: int) -> tuple[list[str], str | None]:
        """The cells of the next row, and what is wrong with its quotes."""
        taken, delimiter = self._lines.taken, self._layout.delimiter
        try:
            cells = next(self._reader)
            if len(taken) == 1 or not self._joins_rows(line, cells):
                return cells, None
        except csv.Error:
            if self._lines.ran_out and self._ends_inside_a_cell():
                raise cut_short(self._name, line, _UNCLOSED) from None
        # The quotes are text, as in Amazon's TSV, or the row is broken.
        self._lines.keep_only_first()
        cells = taken[0].rstrip("\r\n").split(delimiter)
        return cells, _UNCLOSED if delimiter != "\t" and taken[0].count('"') % 2 else None

    def _joins_rows(self, line: int, cells: list[str]) -> bool:
        taken = self._lines.taken
        if self._layout.width > 1:
            return self._layout.joins_rows(taken, cells) if self._fits(cells) else self._has_rows()
        if self._layout.may_join_lines(taken):
            raise InputError(
                f"{self._name}, line {line}: a quote opens here and closes on line "
                f"{line + len(taken) - 1}. If each line is a review, give the file the ending "
                ".txt and no header. If those lines are one review, add an id column."
            )
        return False

    def _has_rows(self) -> bool:
        """Whether a line after the first of the current row could be a row of its own."""
        return any(self._layout.is_row(line, self._last_row) for line in self._lines.taken[1:])

    def _ends_inside_a_cell(self) -> bool:
        """Whether a quote that is never closed opens a cell that was cut, and is not stray."""
        if len(self._lines.taken) == 1:
            return False  # `_record` judges a single line
        if self._layout.width == 1:
            return self._layout.quotes_cells
        return not self._has_rows()

    def _fits(self, cells: list[str]) -> bool:
        width = self._layout.width
        return len(cells) == width or (
            len(cells) >= self._named_width and not filled(cells[width:])
        )

    def _record(self, line: int, cells: list[str], cause: str | None) -> Record | None:
        """None for a blank row, and for the header again, as in files joined end to end."""
        taken, width, delimiter = self._lines.taken, self._layout.width, self._layout.delimiter
        if not filled(cells) and not (width == 1 and cells == [""]):
            return None
        if len(taken[0]) > MAX_LINE_CHARACTERS:
            cause = f"the line has over {MAX_LINE_CHARACTERS:,} characters"
            return Record.failed(line, cause, taken[0], Outcome.TOO_LONG)
        is_partial = bool(cause) or len(cells) < width
        if width == 1:  # with nothing to separate, writers leave delimiters unquoted
            cells = [delimiter.join(cells)]
        elif not self._fits(cells):  # some writers put a space before each opening quote
            again = next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True))
            if self._fits(again):
                cells = again
            else:
                cause = cause or f"{len(cells)} cells where the header has {width}"
        if cause and is_partial and not is_ended(taken[-1]):
            raise cut_short(self._name, line, cause)
        if cause:
            record = Record.failed(line, cause, "".join(taken))
            # Only the first cell is sure to be in its place, and it is often the id.
            record.fields[self._columns[0]] = cells[0]
            return record
        if width > 1 and self._is_header_again(line, cells):
            return None
        self._last_row = cells
        return Record(line, dict(zip(self._columns, cells, strict=False)))

    def _is_header_again(self, line: int, cells: list[str]) -> bool:
        """Raises InputError if its columns have moved, as the rows below would be misread."""
        first = cells[0].strip('\ufeff"')
        if first not in self._columns:
            return False
        names = [first, *cells[1:]]
        if names != self._columns and sorted(names) == sorted(self._columns):
            raise InputError(
                f"{self._name}, line {line}: the header comes again with its columns in another "
                "order. Save the rows from there on as a file of their own."
            )
        return names == self._columns
