"""The records in a JSON file that is one object, as pandas and some scrapers write it."""

from collections.abc import Collection
from typing import Any

from ray_absa.readers.table import column_key

_LIST_NAMES = ("reviews", "comments", "texts", "feedback", "data", "items", "results")


def records_in(document: dict[Any, Any], expected: Collection[str]) -> list[Any]:
    """Return the records that `document` holds, or itself if it is one.

    `expected` holds names of text columns, which tell a record from a collection of them.
    """
    names = set(map(column_key, expected))
    values = list(document.values())

    def is_named(keys: Collection[Any]) -> bool:
        return any(column_key(str(key)) in names for key in keys)

    if not values or is_named([key for key, value in document.items() if isinstance(value, str)]):
        return [document]
    match document:
        case {"columns": list(columns), "data": list(rows)}:  # pandas' "split"
            return [
                dict(zip(map(str, columns), row, strict=True))
                if isinstance(row, list) and len(row) == len(columns)
                else row
                for row in rows
            ]
    if all(isinstance(value, dict) for value in values):
        # Either the outer keys or the inner ones are the names of the columns.
        if all(str(key).isdigit() for key in document) or is_named(values[0]):
            return values
        labels = dict.fromkeys(label for column in values for label in column)
        return [{name: cells.get(label) for name, cells in document.items()} for label in labels]
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if len(lists) == len(document) > 1 and len(set(map(len, values))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if len(lists) == 1:
        ((key, items),) = lists.items()
        if len(document) == 1 or column_key(str(key)) in _LIST_NAMES:
            return items
    return [document]
