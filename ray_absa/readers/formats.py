"""Open a file of any supported format as tables."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from ray_absa.errors import InputError
from ray_absa.readers.delimited import DELIMITERS, read_delimited
from ray_absa.readers.files import DELIMITED, JSON, PARQUET, WORKBOOKS, InputFile
from ray_absa.readers.json_records import (
    is_one_document,
    parse_line,
    read_json_document,
    read_json_lines,
)
from ray_absa.readers.lines import as_text, bounded_lines
from ray_absa.readers.table import HEADER_SEARCH_ROWS, Record, Table, cell_text, filled, find_header

_SNIFFED_CHARACTERS = 1 << 20


@contextmanager
def open_tables(file: InputFile, expected: Collection[str]) -> Iterator[list[Table]]:
    """One table, or one per sheet. `expected` holds column names, one of which marks a header."""
    try:
        if file.suffix in WORKBOOKS:
            yield _sheets(file, expected)
        elif file.suffix in PARQUET:
            with file.open_seekable() as stream:
                yield [_parquet(file.name, stream)]
        else:
            with as_text(file.open()) as text:
                head = text.read(_SNIFFED_CHARACTERS)
            with as_text(file.open()) as text:
                yield [_text_table(file, head, text, expected)]
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"{file.name} is damaged, cut short or unreadable: {error}") from error


def _text_table(file: InputFile, head: str, text: Any, expected: Collection[str]) -> Table:
    if head.startswith(("PK\x03\x04", "PAR1\x15")) or head[:1024].count("\0") > 16:
        raise InputError(
            f"{file.name} is not text. Unpack it if it is a zip or tar archive, or give it its "
            "ending, such as .xlsx or .parquet."
        )
    lines = bounded_lines(text)
    if file.suffix in DELIMITED:
        delimiters = DELIMITERS if file.suffix == ".csv" else "\t" + DELIMITERS
        return read_delimited(file.name, lines, expected, delimiters)
    if file.suffix in JSON or _looks_like_json(head):
        if is_one_document(head, expected):
            return read_json_document(file.name, text, expected)
        return read_json_lines(file.name, lines)
    # Spreadsheets save tables as .txt too.
    start = read_delimited(file.name, iter(io.StringIO(head, newline="")), expected)
    rows = list(islice(start.records, 5))
    if len(start.columns) > 1 and start.matching(expected) and not all(r.error for r in rows):
        return read_delimited(file.name, lines, expected)
    numbered = ((n, line.rstrip("\r\n")) for n, line in enumerate(lines, 1) if line.strip())
    return Table(file.name, ["text"], (Record(n, {"text": line}) for n, line in numbered))


def _looks_like_json(head: str) -> bool:
    with suppress(ValueError):
        return isinstance(parse_line(head.lstrip().partition("\n")[0]), dict | list)
    return "".join(head[:200].split()).startswith(('[{"', '{"'))


def _parquet(name: str, stream: pa.NativeFile) -> Table:
    from pyarrow import parquet

    file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    batches = file.iter_batches(batch_size=1024, use_threads=False)
    rows = chain.from_iterable(batch.to_pylist() for batch in batches)
    return Table(name, file.schema_arrow.names, (Record(n, row) for n, row in enumerate(rows, 1)))


def _sheets(file: InputFile, expected: Collection[str]) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.open() as stream:
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(stream.read()))
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        ]
    except CalamineError as error:
        raise InputError(f"{file.name} is not a readable workbook: {error}") from error
    sheets = [sheet for sheet in sheets if sheet.height]
    return [
        _sheet(f"{file.name}#{sheet.name}" if len(sheets) > 1 else file.name, sheet, expected)
        for sheet in sheets
    ] or [Table(file.name, [], iter(()))]


def _sheet(name: str, sheet: Any, expected: Collection[str]) -> Table:
    def typed(cell: object) -> str:
        # A workbook stores 7 as 7.0.
        return cell_text(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) or ""

    rows = ([typed(cell) for cell in row] for row in sheet.iter_rows())
    head = list(islice(rows, HEADER_SEARCH_ROWS))
    position, _ = find_header(head, expected)
    columns = [cell.strip() for cell in head[position]]
    body = enumerate(chain(head[position + 1 :], rows), position + 2)
    records = (Record(n, dict(zip(columns, row, strict=False))) for n, row in body if filled(row))
    return Table(name, columns, records)
