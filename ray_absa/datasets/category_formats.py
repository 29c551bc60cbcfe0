"""Readers for the public sets that label categories alone.

Each takes a file and the name of its category scheme, and returns the file as it was read.
"""

import ast
import csv
import json
import re
from collections.abc import Iterable
from pathlib import Path

from ray_absa.datasets.categories import category_name
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.tuples import with_categories_checked
from ray_absa.labels import CategoryLabel, Example
from ray_absa.readers.lines import numbered_lines

_FABSA_LABEL = re.compile(r"'([^']+)\.(-?[01])'")
_MASKED_PLACE = re.compile(r"LOCATION[12]")


def read_clauses(path: Path, scheme: str | None) -> LabelledFile:
    """Read HOSSemEval's lines: `id,text####[[clause, category, polarity]]`."""
    file = LabelledFile()
    for number, line in numbered_lines(path):
        where = f"{path}, line {number}"
        text, _, listed = line.partition(",")[2].rpartition("####")
        text = text.strip()
        lower = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
        labels = []
        for clause, category, polarity in ast.literal_eval(listed):
            clause = clause.strip().lower()
            start = lower.find(clause) if clause else -1
            if start < 0:
                file.misaligned.append(f"{where}: {clause!r} is not in the text; kept with no span")
            spans = ((start, start + len(clause)),) if start >= 0 else ()
            if name := category_name(category, scheme):
                verdict = file.polarity(polarity, "category", where)
                labels.append(CategoryLabel(name, verdict, spans=spans))
        file.examples.append(Example(text, categories=tuple(dict.fromkeys(labels))))
    file.examples = with_categories_checked(file.examples, scheme)
    return file


def read_fabsa(path: Path, scheme: str | None) -> LabelledFile:
    """Read FABSA's CSV, whose labels end in their polarity: `value.discounts-promotions.-1`."""
    with path.open(encoding="utf-8", newline="") as stream:
        rows = [
            (row["text"], _FABSA_LABEL.findall(row["labels"])) for row in csv.DictReader(stream)
        ]
    return _file_of(rows, path, scheme)


def read_sentihood(path: Path, scheme: str | None) -> LabelledFile:
    """Read SentiHood's JSON. Its masked place names become "the area"."""
    rows = (
        (
            _MASKED_PLACE.sub("the area", record["text"]).strip(),
            [(opinion["aspect"], opinion["sentiment"]) for opinion in record["opinions"]],
        )
        for record in json.loads(path.read_bytes())
    )
    return _file_of(rows, path, scheme)


def read_steam(path: Path, scheme: str | None) -> LabelledFile:
    """Read the Steam set's JSON, which says whether a category is spoken of, with no polarity."""
    file = LabelledFile()
    for record in json.loads(path.read_bytes()):
        present = (key for key, value in record.items() if key.startswith("label_") and value)
        names = (category_name(key.removeprefix("label_"), scheme) for key in present)
        labels = tuple(CategoryLabel(name, None) for name in names if name)
        file.counts["category", "none"] += len(labels)
        file.examples.append(Example(record["cleaned_review"], categories=labels))
    file.examples = with_categories_checked(file.examples, scheme)
    return file


def _file_of(
    rows: Iterable[tuple[str, list[tuple[str, str]]]], path: Path, scheme: str | None
) -> LabelledFile:
    """Make a file from texts and their (category, polarity) pairs."""
    file = LabelledFile()
    for number, (text, pairs) in enumerate(rows, 1):
        labels = [
            CategoryLabel(name, file.polarity(polarity, "category", f"{path}, text {number}"))
            for category, polarity in pairs
            if (name := category_name(category, scheme))
        ]
        file.examples.append(Example(text, categories=tuple(dict.fromkeys(labels))))
    file.examples = with_categories_checked(file.examples, scheme)
    return file
