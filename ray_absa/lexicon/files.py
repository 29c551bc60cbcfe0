"""Read users' lexicons and corrections. A bad file is refused with the line and the cause."""

import io
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ray_absa.errors import InputError
from ray_absa.lexicon.corrections import Corrections, Phrase, phrase_of
from ray_absa.lexicon.table import ENFORCE, GENERIC, Key, Lexicon
from ray_absa.readers.delimited import read_delimited
from ray_absa.readers.lines import as_text, bounded_lines
from ray_absa.readers.table import Table
from ray_absa.records import POLARITIES
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown
from ray_absa.text.tokens import normal_form

log = logging.getLogger(__name__)

_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False, "": False}


class Upload(NamedTuple):
    """A file's content, where there is no file."""

    name: str
    content: bytes


def read_lexicon(path: str | Path | Upload, categories: Collection[str] | None = None) -> Lexicon:
    """Return the lexicon in a CSV file with `word`, values, and maybe `aspect` and `enforce`.

    An aspect must be one of `categories`, if they are given. A file with no rows is the empty
    lexicon: a model trained without a lexicon stores one.
    """
    with open_table(path, ["word"]) as table:
        word_column, aspect_column = table.required("word"), table.optional("aspect")
        enforce_column = table.optional(ENFORCE)
        named = (word_column, aspect_column, enforce_column)
        columns = tuple(column for column in table.columns if column and column not in named)
        if not columns:
            raise InputError(f"{table.name} has no column of values. {table.listing()}")
        rows: dict[Key, tuple[tuple[float, ...], bool]] = {}
        spellings: dict[Key, tuple[tuple[float, ...], bool]] = {}
        for where, fields in table.checked_records():
            word = fields[word_column].strip()
            aspect = fields[aspect_column].strip().lower() if aspect_column else GENERIC
            if not word:
                raise InputError(f"{where}: the word is empty.")
            if aspect and categories is not None and aspect not in map(str.lower, categories):
                raise InputError(
                    f"{where}: the aspect {aspect!r} is not one of the model's categories "
                    f"({', '.join(categories)}). Give the categories that the lexicon was made for."
                )
            is_enforced = _is_yes(fields[enforce_column], where) if enforce_column else False
            row = _values([fields[column] for column in columns], where), is_enforced
            if spellings.setdefault((word, aspect), row) != row:
                raise InputError(f"{where}: {word!r} is listed again, with other values.")
            # Case is ignored, and of ":D" and ":d" the lower-case entry counts.
            if (form := normal_form(word)) == word or (form, aspect) not in rows:
                rows[form, aspect] = row
    if not rows and categories is not None:  # only a user's file is checked against categories
        log.warning("%s has a header and no rows, so no word has a value.", table.name)
    entries = {key: values for key, (values, _) in rows.items()}
    return Lexicon(columns, entries, frozenset(key for key, (_, flag) in rows.items() if flag))


def read_corrections(path: str | Path | Upload) -> Corrections:
    """Return the corrections in a CSV file with `word`, `polarity`, and maybe `aspect`."""
    polarities: dict[tuple[Phrase, str], str] = {}
    with open_table(path, ["word"]) as table:
        word_column, polarity_column = table.required("word"), table.required("polarity")
        aspect_column = table.optional("aspect")
        for where, fields in table.checked_records():
            phrase, polarity = (
                phrase_of(fields[word_column]),
                fields[polarity_column].strip().lower(),
            )
            aspect = fields[aspect_column].strip().lower() if aspect_column else GENERIC
            if not phrase:
                raise InputError(f"{where}: the word is empty.")
            if polarity not in POLARITIES:
                raise InputError(
                    f"{where}: the polarity is {polarity!r}. Use negative, neutral or positive."
                )
            if polarities.setdefault((phrase, aspect), polarity) != polarity:
                raise InputError(f"{where}: {' '.join(phrase)!r} already has another polarity.")
    if not polarities:
        log.warning("%s has a header and no rows, so nothing is corrected.", table.name)
    return Corrections(polarities)


@contextmanager
def open_table(path: str | Path | Upload, names: list[str]) -> Iterator[Table]:
    """Open a small delimited file whose header has one of these names."""
    if isinstance(path, Upload):
        text = as_text(io.BufferedReader(io.BytesIO(path.content)))
        yield read_delimited(path.name, bounded_lines(text), names)
        return
    try:
        with as_text(Path(fetched(path)).open("rb")) as file:
            yield read_delimited(shown(path), bounded_lines(file), names)
    except OSError as error:
        raise InputError(f"Cannot read {shown(path)}: {error.strerror or error}.") from error


def _is_yes(cell: str, where: str) -> bool:
    if (answer := _YES_OR_NO.get(cell.strip().lower())) is None:
        raise InputError(f"{where}: {ENFORCE} is {cell!r}. Write yes, or leave it empty.")
    return answer


def _values(cells: list[str], where: str) -> tuple[float, ...]:
    """Return a row's values. An empty cell takes the mean of the others."""
    values = [_value(cell, where) if cell.strip() else None for cell in cells]
    if not (given := [value for value in values if value is not None]):
        raise InputError(f"{where}: the word has no value.")
    return tuple(fmean(given) if value is None else value for value in values)


def _value(cell: str, where: str) -> float:
    try:
        # In this range a comma can only be a decimal mark.
        if -1 <= (value := float(cell.replace(",", ".").replace("\u2212", "-"))) <= 1:
            return value
    except ValueError:
        pass
    raise InputError(f"{where}: {cell!r} is not a number from -1 to 1.")
