"""The columns of a scored dump, its Parquet files, and the migration of format 1."""

from collections.abc import Sequence

import pyarrow as pa
from pyarrow import parquet

from ray_absa.errors import InputError
from ray_absa.frames import OPINION_COLUMNS, RESULT_TYPES
from ray_absa.records import Outcome, opinion_type

FORMAT_VERSION = 2

PLACE_TYPES = {"source": pa.string(), "row": pa.int64(), "id": pa.string()}
FIXED_TYPES = PLACE_TYPES | {"text": pa.string()} | RESULT_TYPES  # the kept columns follow

_VERSION_KEY = b"ray_absa_format"
_TAKEN = frozenset((*FIXED_TYPES, *OPINION_COLUMNS, *opinion_type().names))
_FORMAT_1_COLUMNS = ("source", "row", "id", "text", "opinions", "error")


def output_name(column: str) -> str:
    """Return a kept column's name in the output, clear of the columns that are always there."""
    return f"input_{column}" if column.lower() in _TAKEN else column


def input_name(column: str) -> str:
    """Return the name that a kept column had in the input."""
    original = column.removeprefix("input_")
    return original if original.lower() in _TAKEN else column


def to_parquet(table: pa.Table) -> bytes:
    """Return `table` as the content of a part's file."""
    sink = pa.BufferOutputStream()
    marked = table.replace_schema_metadata({_VERSION_KEY: str(FORMAT_VERSION)})
    parquet.write_table(marked, sink, compression="zstd")
    return bytes(sink.getvalue())


def from_parquet(name: str, content: bytes, columns: Sequence[str] | None = None) -> pa.Table:
    """Return the rows of the part's file `name`, in today's format: all columns, or `columns`."""
    try:
        file = parquet.ParquetFile(pa.BufferReader(content))
        if is_format_1(content):
            table = _from_format_1(file.read(use_threads=False))
        else:
            table = file.read(columns, use_threads=False).replace_schema_metadata()
    except (pa.ArrowException, OSError, KeyError) as error:
        raise InputError(f"{name} is damaged: {error}") from error
    return table if columns is None else table.select(columns)


def is_format_1(content: bytes) -> bool:
    """Return whether a part's file is of format 1, which had no mark."""
    return _VERSION_KEY not in (parquet.read_metadata(pa.BufferReader(content)).metadata or {})


def _from_format_1(table: pa.Table) -> pa.Table:
    """Format 1 had no phrases, category, mentioned, language or outcome, and only text to keep."""

    def outcome(text: str | None, error: str | None) -> str:
        if error:
            return Outcome(error.partition(":")[0].lower().replace(" ", "_")).value
        return (Outcome.SCORED if text and text.strip() else Outcome.EMPTY).value

    outcomes = list(map(outcome, table["text"].to_pylist(), table["error"].to_pylist()))
    languages = ["en" if each == Outcome.SCORED else None for each in outcomes]
    added = {
        "opinions": _with_todays_fields(table["opinions"].combine_chunks()),
        "language": pa.array(languages, pa.string()),
        "outcome": pa.array(outcomes, pa.string()),
    }
    columns = {name: added[name] if name in added else table[name] for name in FIXED_TYPES}
    kept = (name for name in table.column_names if name not in _FORMAT_1_COLUMNS)
    return pa.table(columns | {output_name(name): table[name] for name in kept})


def _with_todays_fields(opinions: pa.ListArray) -> pa.ListArray:
    """A field that an opinion lacks is null, or an empty list."""
    old, fields = opinions.values, list(opinion_type())

    def column(field: pa.Field) -> pa.Array:
        if field.name in old.type.names:
            return old.field(field.name)
        missing = pa.scalar([] if pa.types.is_list(field.type) else None, field.type)
        return pa.repeat(missing, len(old))

    values = pa.StructArray.from_arrays(list(map(column, fields)), fields=fields)
    return pa.ListArray.from_arrays(opinions.offsets, values)
