"""Read users' lexicons and corrections. A bad file is refused with the line and the cause."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ray_absa.errors import InputError
from ray_absa.lexicon.corrections import Corrections, Phrase, phrase_of
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.readers.delimited import read_delimited
from ray_absa.readers.lines import as_text, bounded_lines
from ray_absa.readers.table import Table
from ray_absa.records import POLARITIES
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown
from ray_absa.text.tokens import normal_form


class Upload(NamedTuple):
    """A file's content, where there is no file."""

    name: str
    content: bytes


def read_lexicon(path: str | Path | Upload, categories: Collection[str] | None = None) -> Lexicon:
    """CSV with `word`, optionally `aspect` (one of `categories`), and value columns."""
    with open_table(path, ["word"]) as table:
        word_column, aspect_column = table.required("word"), table.optional("aspect")
        columns = tuple(c for c in table.columns if c and c not in (word_column, aspect_column))
        if not columns:
            raise InputError(f"{table.name} has no column of values. {table.listing()}")
        entries: dict[tuple[str, str], tuple[float, ...]] = {}
        spellings: dict[tuple[str, str], tuple[float, ...]] = {}
        for where, fields in table.checked_records():
            word = fields[word_column].strip()
            aspect = fields[aspect_column].strip().lower() if aspect_column else GENERIC
            if not word:
                raise InputError(f"{where}: the word is empty.")
            if aspect and categories is not None and aspect not in categories:
                raise InputError(
                    f"{where}: the aspect {aspect!r} is not one of the model's categories "
                    f"({', '.join(categories)})."
                )
            values = _values([fields[column] for column in columns], where)
            if spellings.setdefault((word, aspect), values) != values:
                raise InputError(f"{where}: {word!r} is listed again, with other values.")
            # Case is ignored, and of ":D" and ":d" the lower-case entry counts.
            if (form := normal_form(word)) == word or (form, aspect) not in entries:
                entries[form, aspect] = values
    return Lexicon(columns, entries)


def read_corrections(path: str | Path | Upload) -> Corrections:
    """CSV with `word` (or a phrase), `polarity`, and optionally `aspect`."""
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
                    f"{where}: the polarity is {polarity!r}. Use {', '.join(POLARITIES)}."
                )
            if polarities.setdefault((phrase, aspect), polarity) != polarity:
                raise InputError(f"{where}: {' '.join(phrase)!r} already has another polarity.")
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


def _values(cells: list[str], where: str) -> tuple[float, ...]:
    """An empty cell takes the mean of the others."""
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
