"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import IO, Any

from ray_absa.errors import InputError
from ray_absa.readers.headers import HEADER_SEARCH_ROWS, find_header, without_extra_headers
from ray_absa.readers.input_file import InputFile
from ray_absa.readers.table import Record, Table, cell_text

# Calamine holds a sheet as a full rectangle, at 32 bytes a cell, whether or not it is filled.
_LARGEST_SPARSE_SHEET = 10_000_000  # cells
_SPARSE = 0.02  # of the cells are filled
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>')


def read_workbook(file: InputFile, expected: Collection[str]) -> list[Table]:
    """Return a table for each visible sheet that has cells, or one empty table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with file.open() as stream:
        content = io.BytesIO(stream.read())
    _refuse_stray_cells(file.name, content)
    content.seek(0)
    sheets = []
    try:
        workbook = CalamineWorkbook.from_filelike(content)
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheets.append(workbook.get_sheet_by_name(about.name, load_merged_cells=False))
    except CalamineError as error:
        raise InputError(f"{file.name} is not a readable workbook: {error}") from error
    sheets = [sheet for sheet in sheets if sheet.height]
    return [
        _table(f"{file.name}#{sheet.name}" if len(sheets) > 1 else file.name, sheet, expected)
        for sheet in sheets
    ] or [Table(file.name, [], iter(()))]


def _table(name: str, sheet: Any, expected: Collection[str]) -> Table:
    def value(cell: object) -> object:
        """A workbook stores 7 as 7.0."""
        return int(cell) if isinstance(cell, float) and cell.is_integer() else cell

    rows = (list(map(value, row)) for row in sheet.iter_rows())
    head = list(islice(rows, HEADER_SEARCH_ROWS))
    header = find_header([[cell_text(cell) or "" for cell in row] for row in head], expected)
    records = (
        Record(line, dict(zip(header.columns, row, strict=False)))
        for line, row in enumerate(chain(head[header.first_row :], rows), header.first_row + 1)
        if any(not isinstance(cell, str) or cell.strip() for cell in row)
    )
    return Table(name, header.columns, without_extra_headers(records), {}, header.in_doubt)


def _refuse_stray_cells(name: str, content: io.BytesIO) -> None:
    """One cell far from the others would make a sheet of an xlsx file take gigabytes."""
    if not zipfile.is_zipfile(content):
        return
    with zipfile.ZipFile(content) as archive:
        for member in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                continue
            count, height, columns = 0, 0, set()
            with archive.open(member) as sheet:
                for column, row in _filled_cells(sheet):
                    count, height = count + 1, max(height, int(row))
                    columns.add(column)
            last = max(columns, key=_column_number, default=b"A")
            area = height * _column_number(last)
            if area > _LARGEST_SPARSE_SHEET and count < _SPARSE * area:
                raise InputError(
                    f"{name} has a sheet of {count:,} cells that reaches to column "
                    f"{last.decode()} and row {height:,}. Delete the stray cells there, or save "
                    "the table as CSV."
                )


def _filled_cells(sheet: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """The column and row of each cell with content, from a sheet's XML."""
    rest = b""
    while chunk := sheet.read(1 << 20):
        whole, bracket, rest = (rest + chunk).rpartition(b">")
        yield from _FILLED_CELL.findall(whole + bracket)
        rest = rest[-1000:]  # only the start of a tag matters


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
