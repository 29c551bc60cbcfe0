"""Kept columns: give them the type that their format gave, and the same type in every part."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

import pyarrow as pa
from pyarrow import compute as pc

from ray_absa.readers.table import TypedNumber, storable

_CONVERSION_ERRORS = (pa.ArrowException, OverflowError, UnicodeError)


def typed_array(values: Sequence[Any], declared: pa.DataType | None = None) -> pa.Array:
    """Return `values` as a column of the `declared` type, or else of the type that they share.

    Values of mixed types become text, and so do JSON objects.
    """
    if declared is not None:
        with suppress(*_CONVERSION_ERRORS):
            return pa.array(values, _plain_type(declared))
    kinds = {type(value) for value in values if value is not None and not _is_empty_text(value)}
    if kinds and (len(kinds) == 1 or kinds <= {int, float, TypedNumber}) and str not in kinds:
        with suppress(*_CONVERSION_ERRORS):
            array = pa.array([None if _is_empty_text(value) else value for value in values])
            if not _has_objects(array.type):
                return array
    if kinds == {date, datetime}:  # a workbook gives midnight as a date
        return typed_array([datetime.combine(v, time()) if type(v) is date else v for v in values])
    if all(value is None for value in values):
        return pa.nulls(len(values))
    return pa.array(map(storable, values), pa.string())


def as_text(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Return a column of any type as strings. Lists and objects become JSON."""
    with suppress(*_CONVERSION_ERRORS):
        if not pa.types.is_duration(column.type):
            return column.cast(pa.string())
    return pa.array(map(storable, column.to_pylist()), pa.string())


def common_type(types: Iterable[pa.DataType]) -> pa.DataType:
    """Return the type that holds values of all `types`: text, if no other does."""
    schemas = [pa.schema({"value": each}) for each in set(types)]
    try:
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except pa.ArrowException:
        return pa.string()


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Return `table` with the columns and types of `schema`. A column that it lacks is null."""

    def column(name: str, wanted: pa.DataType) -> pa.Array | pa.ChunkedArray:
        if name in table.column_names and wanted == pa.string():
            return as_text(table[name])
        if name not in table.column_names or is_blank(table[name]):
            return pa.nulls(len(table), wanted)
        return table[name].cast(wanted, safe=False)  # a huge whole number among fractions rounds

    return pa.table([column(field.name, field.type) for field in schema], schema=schema)


def is_blank(column: pa.Array | pa.ChunkedArray) -> bool:
    """Return whether a column holds only nulls and empty strings, and so has no type to keep."""
    if column.type == pa.string():
        return not pc.any(pc.not_equal(column, "")).as_py()
    return bool(column.type == pa.null())


def _is_empty_text(value: object) -> bool:
    return isinstance(value, str) and not value


def _plain_type(declared: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(declared):
        declared = declared.value_type
    return pa.string() if declared in (pa.large_string(), pa.string_view()) else declared


def _has_objects(found: pa.DataType) -> bool:
    return _has_objects(found.value_type) if pa.types.is_list(found) else pa.types.is_struct(found)
