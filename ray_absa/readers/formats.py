"""Open a file of any supported format as tables."""

import io
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import IO, Any, TextIO

import pyarrow as pa

from ray_absa.errors import InputError
from ray_absa.readers.delimited import DELIMITERS, read_delimited
from ray_absa.readers.files import DELIMITED, JSON, PARQUET, WORKBOOKS
from ray_absa.readers.headers import HEADER_SEARCH_ROWS, is_lone_name
from ray_absa.readers.input_file import READ_ERRORS, InputFile
from ray_absa.readers.json_records import parse_line, read_json
from ray_absa.readers.lines import as_text, bounded_lines
from ray_absa.readers.table import Record, Table, filled
from ray_absa.readers.workbooks import read_workbook

_SNIFFED_CHARACTERS = 1 << 20
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MOST_CONTROL_CHARACTERS = 0.03  # of a text; compressed bytes have 0.1


@contextmanager
def open_tables(
    file: InputFile, expected: Collection[str], needed: Collection[str] | None = None
) -> Iterator[list[Table]]:
    """Yield the file's table, or one for each sheet.

    `expected` holds column names, any of which marks a header. If `needed` is given, the records
    may lack the other columns.
    """
    try:
        if file.suffix in WORKBOOKS:
            yield read_workbook(file, expected)
        elif file.suffix in PARQUET:
            with file.open_seekable() as stream:
                yield [_parquet(file.name, stream, needed)]
        else:
            with file.open() as content:
                head = as_text(content).read(_SNIFFED_CHARACTERS)
            with file.open() as content:
                yield [_text_table(file, head, as_text(content), expected)]
    except (*READ_ERRORS, UnicodeError) as error:
        raise InputError(f"{file.name} is damaged, cut short or unreadable: {error}") from error


def _text_table(file: InputFile, head: str, text: TextIO, expected: Collection[str]) -> Table:
    if _is_binary(head):
        raise InputError(
            f"{file.name} is not text. Unpack it if it is an archive, or give it its ending, "
            "such as .zip, .xlsx or .parquet."
        )
    if file.suffix in JSON or (file.suffix not in DELIMITED and _looks_like_json(head)):
        return read_json(file.name, head, text, expected)
    lines = bounded_lines(text)
    if file.suffix in DELIMITED:
        delimiters = DELIMITERS if file.suffix == ".csv" else "\t" + DELIMITERS
        return read_delimited(file.name, lines, expected, delimiters)
    # Spreadsheets and research data sets save tables as .txt too.
    start = list(islice(io.StringIO(head, newline=""), HEADER_SEARCH_ROWS))
    if _is_named_table(start, expected):
        return read_delimited(file.name, lines, expected)
    if _is_split_by_tabs(start):
        return read_delimited(file.name, lines, expected, "\t", assume_header=False)
    if is_lone_name(next(filter(str.strip, start), ""), expected):
        return read_delimited(file.name, lines, expected)
    numbered = ((n, line.rstrip("\r\n")) for n, line in enumerate(lines, 1) if line.strip())
    return Table(file.name, ["text"], (Record(n, {"text": line}) for n, line in numbered))


def _is_binary(head: str) -> bool:
    start = head[:1024]
    controls = len(_CONTROL_CHARACTER.findall(start))
    is_known = start.startswith(("PK\x03\x04", "PAR1\x15", "%PDF-"))
    return is_known or controls > max(3, _MOST_CONTROL_CHARACTERS * len(start))


def _looks_like_json(head: str) -> bool:
    with suppress(ValueError):
        return isinstance(parse_line(head.lstrip().partition("\n")[0]), dict | list)
    return "".join(head[:200].split()).startswith(('[{"', '{"'))


def _is_named_table(lines: list[str], expected: Collection[str]) -> bool:
    """Whether `lines` have a header with an expected name, and mostly rows that fit it."""
    table = read_delimited("", iter(lines), expected)
    if len(table.columns) < 2 or not table.matching(expected):
        return False
    records: list[Record] = []
    with suppress(InputError):  # the lines may end in the middle of a row
        records.extend(table.records)
    fitting = sum(not record.error for record in records)
    if any("\t" in line for line in lines):
        return 2 * fitting > len(records) or not records
    # A review can have a name between its commas, so a header below other lines needs more proof.
    first = read_delimited("", islice(filter(str.strip, lines), 1), expected)
    if first.columns == table.columns:
        return 2 * fitting > len(records)
    return fitting >= max(3, 0.9 * len(records))


def _is_split_by_tabs(lines: list[str]) -> bool:
    widths = [filled(line.split("\t")) for line in lines if line.strip()]
    return sum(width > 1 for width in widths) > 0.8 * len(widths)


def _parquet(name: str, stream: IO[bytes], needed: Collection[str] | None) -> Table:
    from pyarrow import parquet

    file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    schema = file.schema_arrow
    columns = None if needed is None else [name for name in schema.names if name in needed]

    def rows() -> Iterator[dict[str, Any]]:
        for batch in file.iter_batches(batch_size=1024, columns=columns, use_threads=False):
            for values in zip(*map(_values, batch.columns), strict=True):
                yield dict(zip(batch.schema.names, values, strict=True))

    records = (Record(number, row) for number, row in enumerate(rows(), 1))
    return Table(name, schema.names, records, dict(zip(schema.names, schema.types, strict=True)))


def _values(column: pa.Array) -> list[Any]:
    """Python's values, or Arrow's for those that Python cannot hold, such as the year 30000."""

    def value(scalar: pa.Scalar) -> Any:
        try:
            return scalar.as_py()
        except (OverflowError, ValueError):
            return scalar

    try:
        return list(column.to_pylist())
    except (OverflowError, ValueError):
        return list(map(value, column))
