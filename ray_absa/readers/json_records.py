"""JSON Lines, lines of Python literals and JSON arrays, which are streamed, and single objects."""

import ast
import io
import json
import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TextIO

from ray_absa.errors import InputError
from ray_absa.readers.json_shapes import records_in, reviews_in, unwrapped
from ray_absa.readers.lines import MAX_LINE_CHARACTERS, bounded_lines, is_ended
from ray_absa.readers.table import Record, Table, TypedNumber, column_key, cut_short

_COLUMN_SEARCH_RECORDS = 2000
_LONGEST_LITERAL = 2_000_000  # Python's parser needs a hundred times as much memory
_READ_CHARACTERS = 1 << 20
_LARGEST_OBJECT = 500_000_000  # characters in a file that is one object, which is held in memory
_DECODER = json.JSONDecoder(parse_float=TypedNumber, parse_constant=lambda _: None, strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_KEY = re.compile(r'\s*[{,]\s*"((?:[^"\\]|\\.)*)"\s*:\s*')
_LIST_OF_OBJECTS = re.compile(r"\[\s*(?=\{)")
_START_OF_A_RECORD = re.compile(r"""\s*\{\s*(["']|$)""")


def parse_line(line: str) -> Any:
    """Return the value of JSON or, as in Amazon's 2014 files, a Python literal.

    Nothing is run as code. Raises ValueError if `line` is neither.
    """
    try:
        return _DECODER.decode(line)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        if len(line) > _LONGEST_LITERAL or "'" not in line:
            raise
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(line.strip())
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            raise error from None


def read_json(name: str, head: str, file: TextIO, expected: Collection[str]) -> Table:
    """Return the records of a JSON file of any shape, which starts with the text `head`.

    `expected` holds names of text columns, which tell a record from a collection of them.
    """
    first, second, *_ = (*(line.strip() for line in head.split("\n", 50) if line.strip()), "", "")
    is_line_of_many = bool(first.endswith("}") and second)
    is_wrapped = not is_line_of_many and _wrapped_array(head, expected)
    if first.startswith("[") or is_wrapped or (first == "{" and _has_several_values(head)):
        records = _streamed_values(name, file, expected)
    elif first == "{" or (first.startswith("{") and not second):
        records = _whole_object(name, file, expected, is_indented=first == "{")
    else:
        records = _lines(name, bounded_lines(file))
    return _table(name, _with_nested_reviews(records, expected))


def _with_nested_reviews(records: Iterator[Record], expected: Collection[str]) -> Iterator[Record]:
    names = set(map(column_key, expected))
    for record in records:
        if (reviews := reviews_in(record.fields)) is None:
            record.fields = unwrapped(record.fields, names)
            yield record
        else:
            yield from (Record(record.line, unwrapped(review, names)) for review in reviews)


def _has_several_values(head: str) -> bool:
    with suppress(ValueError, RecursionError):
        _, end = _DECODER.raw_decode(head.lstrip())
        return bool(head.lstrip()[end:].strip())
    return False


def _wrapped_array(head: str, expected: Collection[str]) -> int | None:
    """Where the records start in a reply like {"count": 3, "reviews": [{...}, ...]}."""
    names = set(map(column_key, expected))
    position = 0
    with suppress(ValueError, RecursionError):
        while key := _KEY.match(head, position):
            if array := _LIST_OF_OBJECTS.match(head, key.end()):
                first, _ = _DECODER.raw_decode(head, array.end())
                if names.intersection(map(column_key, [key[1], *first])):
                    return array.end()
            value, position = _DECODER.raw_decode(head, key.end())
            if isinstance(value, str) and column_key(key[1]) in names:
                break  # the object is a record itself
    return None


def _check_wrapper_ends(rest: str, expected: Collection[str], where: str) -> None:
    """What follows the array must close its object, and hold no further records."""
    rest = '{"": 0' + rest
    try:
        _DECODER.decode(rest)
    except (ValueError, RecursionError):
        raise InputError(f"{where}: the JSON is cut short, or goes on past its end.") from None
    if _wrapped_array(rest, expected) is not None:
        raise InputError(f"{where}: a second list of reviews follows. Save each as its own file.")


def _lines(name: str, lines: Iterator[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            # Files joined end to end keep their byte-order marks.
            yield _record(number, parse_line(line.lstrip("\ufeff")))
        except ValueError as error:
            cause = f"not JSON ({getattr(error, 'msg', error)})"
            if not is_ended(line) and _START_OF_A_RECORD.match(line):
                raise cut_short(name, number, cause) from None
            yield Record.failed(number, cause, line)


def _whole_object(
    name: str, file: TextIO, expected: Collection[str], *, is_indented: bool
) -> Iterator[Record]:
    """The records of a file that seems to be one object."""
    pieces, size = [], 0
    while size <= _LARGEST_OBJECT and (piece := file.read(_READ_CHARACTERS)):
        pieces.append(piece)
        size += len(piece)
    if size > _LARGEST_OBJECT:
        raise InputError(
            f"{name} starts as one JSON object, and has over {_LARGEST_OBJECT:,} characters. "
            "Save it with one record a line."
        )
    content = "".join(pieces)
    try:
        document = _DECODER.decode(content)
    except (ValueError, RecursionError):
        # Its first record was long or broken. The other readers say where any fault is.
        text = io.StringIO(content, newline="")
        return _streamed_values(name, text, expected) if is_indented else _lines(name, text)
    return (_record(n, value) for n, value in enumerate(records_in(document, expected), 1))


def _streamed_values(name: str, file: TextIO, expected: Collection[str]) -> Iterator[Record]:
    """The records of an array, of an array inside an object, or of indented objects in a row."""
    buffer = file.read(_READ_CHARACTERS)
    wrapped = _wrapped_array(buffer, expected)
    position, counted, line = wrapped or 0, 0, 1
    is_open = wrapped is not None
    while True:
        position = _BETWEEN_VALUES.match(buffer, position).end()  # type: ignore[union-attr]
        line += buffer.count("\n", counted, position)
        counted = position
        if wrapped and buffer.startswith("]", position):
            rest = buffer[position + 1 :] + file.read(MAX_LINE_CHARACTERS)
            _check_wrapper_ends(rest, expected, f"{name}, line {line}")
            return
        if buffer.startswith("]" if is_open else "[", position):
            # Arrays may follow one another, as when pages of results were appended.
            is_open = not is_open
            position += 1
            continue
        try:
            value, end = _DECODER.raw_decode(buffer, position)
        except (ValueError, RecursionError) as error:
            rest = buffer[position:]
            more = file.read(max(_READ_CHARACTERS, len(rest)))
            if not (more or rest or is_open):
                return
            if not more or len(rest) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{name}, line {line}: the JSON is damaged or cut short "
                    f"({getattr(error, 'msg', error)})."
                ) from None
            buffer, position, counted = rest + more, 0, 0
            continue
        position = end
        is_page = isinstance(value, list) and all(isinstance(item, dict) for item in value)
        yield from (_record(line, item) for item in (value if is_page else [value]))


def _record(line: int, value: Any) -> Record:
    if isinstance(value, dict):
        return Record(line, value)
    if value is None or isinstance(value, str):
        return Record(line, {"text": value} if value else {})
    return Record.failed(line, "not a JSON object", repr(value))


def _table(name: str, records: Iterator[Record]) -> Table:
    """Records need not have the same keys, so the columns are those of the first few."""
    head: list[Record] = []
    size = 0
    for record in islice(records, _COLUMN_SEARCH_RECORDS):
        head.append(record)
        size += sum(len(value) for value in record.fields.values() if isinstance(value, str))
        if size > MAX_LINE_CHARACTERS:
            break
    if head and all(record.error for record in head):
        raise InputError(f"{name}, line {head[0].line}: {head[0].error}, like every line after it.")
    # Spellings of a key are one column, unless a record has both.
    columns: dict[str, list[str]] = {}
    for keys in dict.fromkeys(tuple(record.fields) for record in head):
        spellings = defaultdict(list)
        for key in map(str, keys):
            spellings[column_key(key)].append(key)
        columns |= {
            k: found for k, found in spellings.items() if len(found) > len(columns.get(k, ()))
        }
    return Table(name, list(chain.from_iterable(columns.values())), chain(head, records))
