"""JSON Lines, lines of Python literals, and JSON arrays, all streamed."""

import ast
import json
import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TextIO

from ray_absa.errors import InputError
from ray_absa.readers.lines import MAX_LINE_CHARACTERS
from ray_absa.readers.table import Record, Table, TypedNumber, column_key

_COLUMN_SEARCH_RECORDS = 2000
_LONGEST_LITERAL = 2_000_000  # Python's parser needs a hundred times as much memory
_READ_CHARACTERS = 1 << 20
_DECODER = json.JSONDecoder(parse_float=TypedNumber, parse_constant=lambda _: None, strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_KEY = re.compile(r'\s*[{,]\s*"((?:[^"\\]|\\.)*)"\s*:\s*')
_LIST_OF_OBJECTS = re.compile(r"\[\s*(?=\{)")


def parse_line(line: str) -> Any:
    """JSON or, as in Amazon's 2014 files, a Python literal. Nothing is run as code."""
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


def is_one_document(head: str, expected: Collection[str]) -> bool:
    """Whether a file that starts so is an array or indented JSON, and not a record a line."""
    first, second, *_ = (*(line.strip() for line in head.split("\n", 50) if line.strip()), "", "")
    if first.startswith("[") or first == "{":
        return True
    return not (first.endswith("}") and second) and _wrapped_array(head, expected) is not None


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


def read_json_lines(name: str, lines: Iterator[str]) -> Table:
    def records() -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                # Files joined end to end keep their byte-order marks.
                yield _record(number, parse_line(line.lstrip("\ufeff")))
            except ValueError as error:
                cause = getattr(error, "msg", error)
                yield Record(number, {}, f"malformed: not JSON ({cause})", line.rstrip("\r\n"))

    return _table(name, records())


def read_json_document(name: str, file: TextIO, expected: Collection[str]) -> Table:
    def records() -> Iterator[Record]:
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
            if buffer.startswith(("[", "]"), position):
                # Arrays may follow one another, as when pages of results were appended.
                is_open = buffer[position] == "["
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
            yield _record(line, value)

    return _table(name, records())


def _record(line: int, value: Any) -> Record:
    if isinstance(value, dict):
        return Record(line, value)
    if value is None or isinstance(value, str):
        return Record(line, {"text": value} if value else {})
    return Record(line, {}, "malformed: not a JSON object", f"{value!r}")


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
