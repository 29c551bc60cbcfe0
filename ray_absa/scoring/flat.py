"""The scores as a flat table with one opinion a row: for pandas, spreadsheets and scripts."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

import pyarrow as pa
from pyarrow import compute as pc
from pyarrow import csv

from ray_absa.frames import opinion_table, to_frame
from ray_absa.scoring.cells import as_text
from ray_absa.scoring.output import OutputFolder
from ray_absa.scoring.schema import FIXED_TYPES, PLACE_TYPES

if TYPE_CHECKING:
    import pandas as pd

FLAT_FILES = {"csv": "opinions.csv", "jsonl": "opinions.jsonl"}

_FORMULA_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
_PLAIN_NUMBER = r"^-\d+(\.\d+)?$"


def read_scores(output: str | Path) -> "pd.DataFrame":
    """Return a pandas table with a row for each opinion in the scored dump at `output`.

    Its columns are `source`, `row` and `id`, those of `Analyzer.analyze_frame`, and the kept ones.
    """
    folder = OutputFolder(output)
    folder.summary()
    return to_frame(pa.concat_tables(_flat_tables(folder)))


def export(output: str | Path, format: str) -> str:
    """Write the flat table of the scored dump at `output` as csv or jsonl, and return its path."""
    folder = OutputFolder(output)
    folder.summary()
    with folder.locked():
        write_flat(folder, format)
    return str(folder.path / FLAT_FILES[format])


def write_flat(folder: OutputFolder, format: str) -> None:
    """Write the folder's flat table as csv or jsonl. The caller holds the folder's lock."""
    with folder.files.replacing(FLAT_FILES[format]) as file:
        for number, table in enumerate(_flat_tables(folder)):
            if format == "jsonl":
                _write_json_lines(table, file)
            else:
                _write_csv(table, file, is_first=number == 0)


def _flat_tables(folder: OutputFolder) -> Iterator[pa.Table]:
    for scores in folder.batches():
        opinions, parents = opinion_table(scores["text"].to_pylist(), scores["opinions"])
        columns = {name: scores[name].take(parents) for name in PLACE_TYPES}
        columns |= dict(zip(opinions.column_names, opinions.columns, strict=True))
        kept = (name for name in scores.column_names if name not in FIXED_TYPES)
        yield pa.table(columns | {name: scores[name].take(parents) for name in kept})


def _write_json_lines(table: pa.Table, file: IO[bytes]) -> None:
    def for_json(column: pa.ChunkedArray) -> pa.ChunkedArray:
        if pa.types.is_float64(column.type) or pa.types.is_float32(column.type):
            return pc.if_else(pc.is_finite(column), column, None)  # JSON has no NaN
        return as_text(column) if pa.types.is_temporal(column.type) else column

    table = pa.table(list(map(for_json, table.columns)), table.column_names)
    rows = (row for batch in table.to_batches(4096) for row in batch.to_pylist())
    file.writelines(json.dumps(row, default=str).encode() + b"\n" for row in rows)


def _write_csv(table: pa.Table, file: IO[bytes], *, is_first: bool) -> None:
    if is_first:
        file.write("\ufeff".encode())  # without the mark, Excel does not read UTF-8
    phrases = ["; ".join(phrase["text"] for phrase in row) for row in table["phrases"].to_pylist()]
    columns = dict(zip(table.column_names, table.columns, strict=True))
    columns["phrases"] = pa.array(phrases, pa.string())
    names = _for_spreadsheets(pa.array(list(columns))).to_pylist()
    safe = pa.table(list(map(_for_spreadsheets, columns.values())), names)
    csv.write_csv(safe, file, csv.WriteOptions(include_header=is_first))


def _for_spreadsheets(column: pa.Array) -> pa.Array:
    """An apostrophe tells a spreadsheet that what follows is not a formula."""
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    column = as_text(column)
    marked = pc.replace_substring_regex(column, _FORMULA_START, r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(column, _PLAIN_NUMBER), column, marked)
