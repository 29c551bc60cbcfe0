"""Users' own labels: one opinion a row, or a text a row with a list of its opinions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.tuples import OpinionTuple, distance, example_of
from ray_absa.errors import InputError
from ray_absa.labels import Example, Span
from ray_absa.readers.dumps import TEXT_NAMES, storable
from ray_absa.readers.files import find_files
from ray_absa.readers.formats import open_tables
from ray_absa.readers.json_records import parse_line
from ray_absa.readers.table import cell_text, column_key
from ray_absa.text.terms import find_term

Cells = dict[str, Any]

_POLARITY_NAMES = ("polarity", "sentiment", "label")


class _LabelledText:
    """The opinions that the rows so far have given to one text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.opinions: list[OpinionTuple] = []
        self.descriptions: list[tuple[str, str, str]] = []  # a category, its words, and where
        self.complete = True  # false once a label has been left out


def read_own_labels(path: Path) -> LabelledFile:
    """Read a table of labels. Raises InputError with the line of the first bad row."""
    file = LabelledFile()
    by_text: dict[tuple[str, str | None], _LabelledText] = {}
    domains: dict[str, str | None] = {}  # some of a text's rows may leave its domain blank
    for where, text, row in _rows(path):
        named = storable(row.get("domain"))
        domain = domains[text] = named.strip().lower() if named else domains.get(text)
        if domain and (text, None) in by_text:
            by_text[text, domain] = by_text.pop((text, None))
        labelled = by_text.setdefault((text, domain), _LabelledText(text))
        for opinion in _opinions(row, where):
            _add_opinion(labelled, opinion, file, where)
    if "0" in file.codes and not any(polarity == "negative" for _, polarity in file.counts):
        raise InputError(
            f"{path}: some polarities are 0 and none is -1, so 0 may mean negative or neutral. "
            "Write negative, neutral and positive in place of the numbers."
        )
    file.examples = _examples(by_text)
    return file


def _rows(path: Path) -> Iterator[tuple[str, str, Cells]]:
    """Yield each row's place, its text and its cells."""
    with open_tables(find_files([path])[0], TEXT_NAMES) as tables:
        for table in [table for table in tables if table.matching(TEXT_NAMES)] or tables:
            text_column = table.optional(*TEXT_NAMES) or table.required("text")
            if not table.optional("opinions", *_POLARITY_NAMES):
                table.required("polarity")
            for where, fields in table.checked_records():
                text = storable(fields.get(text_column)) or ""
                if not text.strip():
                    raise InputError(f"{where}: the text is empty.")
                yield where, text, _cells({k: v for k, v in fields.items() if k != text_column})


def _examples(by_text: Mapping[tuple[str, str | None], _LabelledText]) -> list[Example]:
    """Return the examples. What the file marks anywhere, it is taken to mark everywhere."""
    opinions = [opinion for labelled in by_text.values() for opinion in labelled.opinions]
    marks_terms, marks_phrases = any(o.term for o in opinions), any(o.phrase for o in opinions)
    checked: dict[str | None, set[str]] = {}
    described: dict[str | None, dict[str, str]] = {}
    for (_, domain), labelled in by_text.items():
        checked.setdefault(domain, set()).update(
            o.category for o in labelled.opinions if o.category
        )
        known = described.setdefault(domain, {})
        for name, words, where in labelled.descriptions:
            if known.setdefault(name, words) != words:
                raise InputError(
                    f"{where}: the category {name!r} already has another description. "
                    "If that column does not describe categories, rename it."
                )
    examples = []
    for (text, domain), labelled in by_text.items():
        example = example_of(text, labelled.opinions, labelled.complete)
        examples.append(
            replace(
                example,
                domain=domain,
                all_terms_marked=marks_terms and example.all_terms_marked,
                all_phrases_marked=marks_phrases and example.all_phrases_marked,
                mentions_marked=True,
                categories_checked=frozenset(checked[domain]),
                descriptions=tuple(sorted(described[domain].items())),
            )
        )
    return examples


def _cells(fields: Mapping[Any, Any]) -> Cells:
    """Return the cells that are filled in, under plain names."""
    return {column_key(str(k)): v for k, v in fields.items() if (cell_text(v) or "").strip()}


def _opinions(row: Cells, where: str) -> list[Cells]:
    opinions = row.get("opinions", [row])
    try:
        opinions = parse_line(opinions) if isinstance(opinions, str) else opinions
    except ValueError as error:
        raise InputError(f"{where}: opinions is not JSON ({error}).") from None
    if not isinstance(opinions, list) or not all(isinstance(item, dict) for item in opinions):
        raise InputError(f"{where}: opinions must be a list of objects.")
    return [_cells(opinion) for opinion in opinions]


def _add_opinion(labelled: _LabelledText, cells: Cells, file: LabelledFile, where: str) -> None:
    term, category, aspect, phrase, description = (
        " ".join((storable(cells.get(name)) or "").split())
        for name in ("term", "category", "aspect", "phrase", "description")
    )
    has_span = "start" in cells or "end" in cells
    if aspect:
        occurs = has_span or find_term(labelled.text, aspect)
        if cells.get("kind", "term" if occurs else "category") == "term":
            term = term or aspect
        else:
            category = category or aspect
    raw = next((cells[name] for name in _POLARITY_NAMES if name in cells), None)
    given = {"category": category, "term": term or has_span, "phrase": phrase}
    polarities = [file.polarity(raw, kind, where) for kind, value in given.items() if value]
    if not polarities:
        if raw is not None:
            raise InputError(f"{where}: there is a polarity, but no term, phrase or category.")
        return

    if has_span:
        terms = [_span_at_offsets(labelled.text, term, cells, file, where)]
        labelled.complete &= terms != [None]
    else:
        terms = _occurrences(labelled.text, term, f"{where}: the term", " Is it a category?")
    phrases = _occurrences(labelled.text, phrase, f"{where}: the phrase")
    name = category.lower() or None
    # A row that repeats a phrase under another category means the same occurrence.
    earlier = [opinion for opinion in labelled.opinions if not phrase or opinion.category == name]
    labelled.opinions.append(OpinionTuple(*_meant(terms, phrases, earlier), polarities[0], name))
    if category and description:
        labelled.descriptions.append((category.lower(), description, where))


def _occurrences(text: str, words: str, what: str, hint: str = "") -> list[Span | None]:
    if not words:
        return [None]
    if not (spans := find_term(text, words)):
        raise InputError(f"{what} {words!r} is not in the text.{hint}")
    return list(spans)


def _meant(
    terms: list[Span | None], phrases: list[Span | None], earlier: list[OpinionTuple]
) -> tuple[Span | None, Span | None]:
    """Return the closest pair of occurrences that no earlier row took."""
    pairs = sorted(product(terms, phrases), key=lambda pair: distance(*pair))
    taken = {(opinion.term, opinion.phrase) for opinion in earlier}
    return next((pair for pair in pairs if pair not in taken), pairs[-1])


def _span_at_offsets(
    text: str, term: str, cells: Cells, file: LabelledFile, where: str
) -> Span | None:
    start, end = (_offset(cells, name, where) for name in ("start", "end"))
    # With no term to compare, a cut word is the only sign of offsets that count another way.
    if not term and (_cuts_a_word(text, start) or _cuts_a_word(text, end)):
        file.misaligned.append(f"{where}: {start}:{end} cuts a word; left out")
        return None
    return file.span(text, term or text[start:end], start, end, where)


def _cuts_a_word(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalpha()


def _offset(cells: Cells, name: str, where: str) -> int:
    if name not in cells:
        raise InputError(f"{where}: {name} is missing. Give both start and end, or neither.")
    try:
        return int(float(cells[name]))
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{where}: {name} is {cells[name]!r}, not an offset.") from None
