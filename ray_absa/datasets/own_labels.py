"""Users' own labels: one opinion a row, or a text a row with a list of its opinions."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ray_absa.datasets.labelled import LabelledFile
from ray_absa.errors import InputError
from ray_absa.labels import CategoryLabel, Example, TermLabel
from ray_absa.readers.dumps import TEXT_NAMES, storable
from ray_absa.readers.files import find_files
from ray_absa.readers.formats import open_tables
from ray_absa.readers.json_records import parse_line
from ray_absa.readers.table import Table, cell_text, column_key
from ray_absa.text.terms import find_term

_POLARITY_NAMES = ("polarity", "sentiment", "label")


def read_own_labels(path: Path) -> LabelledFile:
    file = LabelledFile()
    by_text: dict[tuple[str, str | None], Example] = {}
    domains: dict[str, str | None] = {}  # some of a text's rows may leave its domain blank
    with open_tables(find_files([path])[0], TEXT_NAMES) as tables:
        for table in [table for table in tables if table.matching(TEXT_NAMES)] or tables:
            text_column = table.optional(*TEXT_NAMES) or table.required("text")
            _check_has_labels(table)
            for where, fields in table.checked_records():
                text = storable(fields.get(text_column)) or ""
                if not text.strip():
                    raise InputError(f"{where}: the text is empty.")
                row = _cells(fields)
                named = storable(row.get("domain"))
                domain = domains[text] = named.strip().lower() if named else domains.get(text)
                if domain and (text, None) in by_text:
                    by_text[text, domain] = replace(by_text.pop((text, None)), domain=domain)
                example = by_text.get((text, domain)) or Example(text, domain=domain)
                for opinion in _opinions(row, where):
                    example = _with_label(example, opinion, file, where)
                by_text[text, domain] = example

    marks_terms = any(example.terms for example in by_text.values())
    checked: dict[str | None, set[str]] = {}
    for example in by_text.values():
        checked.setdefault(example.domain, set()).update(c.name for c in example.categories)
    file.examples = [
        replace(e, all_terms_marked=marks_terms, categories_checked=frozenset(checked[e.domain]))
        for e in by_text.values()
    ]
    return file


def _check_has_labels(table: Table) -> None:
    if not table.optional("opinions", *_POLARITY_NAMES):
        table.required("polarity")


def _cells(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """The cells that are filled in, under plain names."""
    return {column_key(str(k)): v for k, v in fields.items() if (cell_text(v) or "").strip()}


def _opinions(row: dict[str, Any], where: str) -> list[dict[str, Any]]:
    opinions = row.get("opinions", [row])
    try:
        opinions = parse_line(opinions) if isinstance(opinions, str) else opinions
    except ValueError as error:
        raise InputError(f"{where}: opinions is not JSON ({error}).") from None
    if not isinstance(opinions, list) or not all(isinstance(item, dict) for item in opinions):
        raise InputError(f"{where}: opinions must be a list of objects.")
    return [_cells(opinion) for opinion in opinions]


def _with_label(
    example: Example, opinion: dict[str, Any], file: LabelledFile, where: str
) -> Example:
    term, category, aspect = (storable(opinion.get(k)) for k in ("term", "category", "aspect"))
    has_span = "start" in opinion or "end" in opinion
    if aspect:
        occurs = has_span or find_term(example.text, aspect)
        if opinion.get("kind", "term" if occurs else "category") == "term":
            term = term or aspect
        else:
            category = category or aspect
    raw = next((opinion[name] for name in _POLARITY_NAMES if name in opinion), None)
    if not (term or category or has_span):
        if raw is not None:
            raise InputError(f"{where}: there is a polarity, but no term or category.")
        return example

    if category:
        label = CategoryLabel(category.strip().lower(), file.polarity(raw, "category", where))
        example = replace(example, categories=(*example.categories, label))
    if term or has_span:
        polarity = file.polarity(raw, "term", where)
        if has_span:
            start, end = (_offset(opinion, name, where) for name in ("start", "end"))
            labels = file.term(
                example.text, term or example.text[start:end], start, end, polarity, where
            )
        else:
            labels = [TermLabel(*_next_occurrence(example, str(term), where), polarity)]
        example = replace(example, terms=(*example.terms, *labels))
    return example


def _offset(opinion: dict[str, Any], name: str, where: str) -> int:
    try:
        return int(float(opinion[name]))
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError(f"{where}: {name} is {opinion.get(name)!r}, not an offset.") from None


def _next_occurrence(example: Example, term: str, where: str) -> tuple[int, int]:
    """Rows that name one term again and again take its occurrences in turn."""
    spans = find_term(example.text, term)
    if not spans:
        raise InputError(f"{where}: the term {term!r} is not in the text. Is it a category?")
    taken = {(label.start, label.end) for label in example.terms}
    return next((span for span in spans if span not in taken), spans[-1])
