"""Decide which tables and columns a run reads."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice

from ray_absa.errors import InputError
from ray_absa.readers.columns import is_usual_for_text
from ray_absa.readers.dumps import Columns, Source, plan_sources
from ray_absa.readers.input_file import InputFile
from ray_absa.readers.table import column_key, pasteable
from ray_absa.scoring.run import Input, Kept
from ray_absa.scoring.schema import output_name
from ray_absa.scoring.spec import ScoreSpec

log = logging.getLogger(__name__)

_SAMPLED_SOURCES = 40
_SAMPLED_ROWS = 50_000
_SAMPLED_CHARACTERS = 500


def find_sources(
    spec: ScoreSpec, files: Sequence[InputFile], *, may_be_empty: bool
) -> list[Source]:
    """Return the tables of reviews in `files`, each with its columns."""
    wanted = Columns(
        text=tuple(spec.text_column),
        id=spec.id_column,
        aspects=spec.aspects_column,
        keep=tuple(filter(None, (*spec.keep, spec.group_by))),
        date=spec.date_column,
        rating=spec.rating_column,
    )
    return plan_sources(files, wanted, may_be_empty=may_be_empty)


def read_like(source: Source, earlier: Sequence[Input]) -> Source:
    """Return `source`, set to read the columns of the last `earlier` input, if it has them.

    Columns that the user has named for `source` stay as they are. A column of text that the
    earlier inputs lacked is read too.
    """
    wanted, columns, last = source.wanted, source.columns, earlier[-1]
    if not wanted.id and last.id_column:
        columns = replace(columns, id=source.column(last.id_column) or columns.id)
    if not wanted.aspects and last.aspects_column:
        columns = replace(columns, aspects=source.column(last.aspects_column))
    text = [column for name in last.text_columns if (column := source.column(name))]
    if wanted.text or len(text) < len(last.text_columns):
        return replace(source, columns=columns)
    if added := _added_text_columns(source, text, earlier):
        read_before = {column_key(name) for each in earlier for name in each.text_columns}
        before = text
        text = list(dict.fromkeys([*(c for c in columns.text if c in (*text, *added)), *text]))
        if not columns.id and not read_before.issuperset(map(column_key, added)):
            raise InputError(
                f"{source.name} has a new column of text, {added[0]!r}, and no ids, so a review "
                "that is stored already would not be recognised. If all its reviews are new, pass "
                f"{_as_options(text)}. To do without that column, pass {_as_options(before)}."
            )
    prose = list(dict.fromkeys([*source.prose, *columns.text]))  # so that the log names them
    return replace(source, columns=replace(columns, text=tuple(text)), prose=prose)


def _added_text_columns(source: Source, text: Sequence[str], earlier: Sequence[Input]) -> list[str]:
    """The columns of text that were found in `source`, and that no earlier input passed over."""
    if earlier[-1].unread_columns is None:
        return []
    unread = {column_key(name) for each in earlier for name in each.unread_columns or ()}
    found = filter(is_usual_for_text, source.columns.text)
    return [column for column in found if column not in text and column_key(column) not in unread]


def _as_options(columns: Sequence[str]) -> str:
    return " ".join(f"--text-column {pasteable(column)}" for column in columns)


def log_columns(sources: Sequence[Source]) -> None:
    """Say which columns are read as the reviews, and which others hold sentences too."""

    def named(columns: Sequence[str]) -> str:
        return f"{'columns' if len(columns) > 1 else 'column'} {', '.join(map(repr, columns))}"

    for source in {source.columns.text: source for source in sources}.values():
        log.info("Reading the reviews from the %s.", named(source.columns.text))
        unread = [column for column in source.prose if column not in source.columns.text]
        if unread and not source.wanted.text:
            log.info("Not reading the %s. Choose with --text-column.", named(unread))


def sample_texts(sources: Sequence[Source]) -> list[str]:
    """Return the starts of reviews from the first rows of sources all through the dump."""
    chosen = sources[:: math.ceil(len(sources) / _SAMPLED_SOURCES)]
    texts: list[str] = []
    for source in chosen:
        with suppress(InputError):  # scoring reports the fault
            reviews = islice(source.reviews(), _SAMPLED_ROWS // len(chosen))
            texts.extend(r.text[:_SAMPLED_CHARACTERS] for r in reviews if r.text and not r.error)
    return texts


def kept_columns(spec: ScoreSpec, sources: Sequence[Source], earlier: Kept) -> Kept:
    """Return the columns to copy: the `earlier` ones, those named, and any dates and ratings."""
    names = list(earlier.names)

    def keep(name: str | None) -> str | None:
        """Its name among those kept, where it may stand in another spelling."""
        if not name or name in names:
            return name
        for other in names:
            if column_key(other) == column_key(name) and all(
                source.column(other) == source.column(name) for source in sources
            ):
                return other
        names.append(name)
        return name

    for name in (*spec.keep, spec.group_by):
        keep(name)
    dates = (source.columns.date for source in sources)
    ratings = (source.columns.rating for source in sources)
    date = keep(spec.date_column or earlier.date or next(filter(None, dates), None))
    rating = keep(spec.rating_column or earlier.rating or next(filter(None, ratings), None))
    if len(set(map(output_name, names))) < len(names):
        raise InputError(f"Two of the kept columns would have one name: {', '.join(names)}.")
    return Kept(names, date, rating)


def keeping(source: Source, kept: Kept) -> Source:
    """Return `source`, set to read its cells for the `kept` columns, where it has them."""
    roles = {kept.date: source.columns.date, kept.rating: source.columns.rating}
    keep = tuple(source.column(name) or roles.get(name) for name in kept.names)
    return replace(source, columns=replace(source.columns, keep=keep))


def stored_name(name: str | None, kept: Kept) -> str | None:
    """Return the output's name for the kept column that the user calls `name`."""
    if not name:
        return None
    same = (other for other in kept.names if column_key(other) == column_key(name))
    return output_name(name if name in kept.names else next(same))


def described(sources: Sequence[Source]) -> list[Input]:
    """Return the record of each source. Local files are read whole, for their fingerprints."""
    fingerprints: dict[str, str] = {}
    inputs = []
    for source in sources:
        if source.file.name not in fingerprints:
            fingerprints[source.file.name] = source.file.fingerprint()
        columns = source.columns
        fingerprint = fingerprints[source.file.name]
        text = list(columns.text)
        unread = [
            name for name in filter(is_usual_for_text, source.all_columns) if name not in text
        ]
        inputs.append(Input(source.name, fingerprint, text, columns.id, columns.aspects, unread))
    return inputs


def was_read(source: Source, record: Input, earlier: Sequence[Input]) -> bool:
    """Return whether the file of `source`, which has this `record`, is among the `earlier` ones."""
    same = [each.source for each in earlier if each.fingerprint == record.fingerprint]
    if source.file.is_local:
        return bool(same)
    # A remote file's fingerprint is only its size and time, which another file may share.
    return any(name == record.source or name.startswith(f"{record.source} (") for name in same)


def unused_names(inputs: Sequence[Input], earlier: Sequence[Input]) -> Iterator[Input]:
    """Yield `inputs`, with a number after each name that is taken, as in "new.csv (2)"."""
    taken = {each.source for each in earlier}
    for each in inputs:
        numbered = (f"{each.source} ({number})" for number in count(2))
        name = each.source
        while name in taken:
            name = next(numbered)
        taken.add(name)
        yield replace(each, source=name)
