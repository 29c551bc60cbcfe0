"""The records inside a JSON object, as pandas, APIs and some scrapers write it."""

from collections.abc import Collection, Iterator
from typing import Any

from ray_absa.readers.cells import is_code
from ray_absa.readers.table import column_key

_LIST_NAMES = ("reviews", "comments", "texts", "feedback", "data", "items", "results")
# Where JSON:API, GraphQL, Elasticsearch and Airtable put a record's own fields.
_WRAPPERS = ("attributes", "node", "_source", "fields")
_DEEPEST_LIST = 5  # objects around the records


def records_in(document: dict[Any, Any], expected: Collection[str]) -> list[Any]:
    """Return the records that `document` holds, or itself if it is one.

    `expected` holds names of text columns, which tell a record from a collection of them.
    """
    names = set(map(column_key, expected))
    values = list(document.values())

    def is_named(keys: Collection[Any]) -> bool:
        return any(column_key(str(key)) in names for key in keys)

    def has_text(value: Any) -> bool:
        return isinstance(value, dict) and is_named([k for k in value if isinstance(value[k], str)])

    if not values or has_text(document):
        return [document]
    match document:
        case {"columns": list(columns), "data": list(rows)}:  # pandas' "split"
            return [
                dict(zip(map(str, columns), row, strict=True))
                if isinstance(row, list) and len(row) == len(columns)
                else row
                for row in rows
            ]
        case {"index": list(), "data": list(texts)}:  # the same for a Series
            return texts
    if all(map(is_code, document)) and all(isinstance(value, str | None) for value in values):
        return values  # a Series, by its index

    def lists_of_records(inner: dict[Any, Any], depth: int) -> Iterator[tuple[int, list[Any]]]:
        for key, value in inner.items():
            if isinstance(value, dict) and depth < _DEEPEST_LIST:
                yield from lists_of_records(value, depth + 1)
            elif isinstance(value, list) and (
                column_key(str(key)) in _LIST_NAMES
                or (value and isinstance(value[0], dict) and is_named(unwrapped(value[0], names)))
            ):
                yield depth, value

    match list(lists_of_records(document, 0)):
        case [(depth, records)] if depth and not any(map(has_text, values)):
            return records  # as in {"status": "ok", "data": {"reviews": [...]}}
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


def unwrapped(record: dict[Any, Any], names: Collection[str]) -> dict[Any, Any]:
    """Return `record` with its text at the top, if that lies in an object within it.

    `names` holds the `column_key` of each name for text. An object under any other name is left
    alone, since its text may be the owner's reply.
    """
    if dict not in map(type, record.values()):
        return record

    def named(fields: dict[Any, Any]) -> list[Any]:
        return [key for key in fields if column_key(str(key)) in names]

    own = named(record)
    if not all(isinstance(record[key], dict) for key in own):
        return record
    for key in own or _WRAPPERS:
        if isinstance(inner := record.get(key), dict) and named(inner):
            return {name: value for name, value in record.items() if name != key} | inner
    if any("label" in record[key] for key in own):  # the App Store's feed wraps every value
        return {k: v.get("label", v) if isinstance(v, dict) else v for k, v in record.items()}
    return record


def reviews_in(record: dict[Any, Any]) -> list[Any] | None:
    """Return a record for each review in a product's or a page's list of `reviews`, if it has one.

    Its other fields become `parent_NAME`, so that its id or title is not taken for a review's.
    """
    key = "reviews" if "reviews" in record else "Reviews"
    if not isinstance(reviews := record.get(key), list):
        return None
    shared = {f"parent_{name}": value for name, value in record.items() if name != key}
    return [shared | (review if isinstance(review, dict) else {key: review}) for review in reviews]
