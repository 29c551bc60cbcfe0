"""Read `.standoff` files: labels for reviews that stand in other files, which cannot be shared.

docs/datasets.md has the format.
"""

import hashlib
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.tuples import OpinionTuple, example_of
from ray_absa.errors import InputError
from ray_absa.labels import Example, Span
from ray_absa.readers.dumps import review_texts
from ray_absa.readers.lines import numbered_lines


class _Dump(BaseModel):
    """A line that names the reviews of the lines after it."""

    model_config = ConfigDict(extra="forbid")

    reviews: str
    text_column: str | None = None
    domain: str | None = None
    categories: dict[str, str] = {}


# A review's digest, a passage of it, and opinions: a term, a phrase, a polarity and a category.
_Passage = tuple[str, Span, list[tuple[Span | None, Span | None, str, str | None]]]
_LINES: TypeAdapter[_Dump | _Passage] = TypeAdapter(_Dump | _Passage)


def review_digest(text: str) -> str:
    """Return the name by which a stand-off file refers to a review."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_standoff(path: Path) -> LabelledFile:
    """Return the file's examples, with their text from the dumps that it names."""
    file = LabelledFile()
    dump, texts = None, {}
    for number, line in numbered_lines(path):
        where = f"{path}, line {number}"
        try:
            entry = _LINES.validate_json(line)
        except ValidationError:
            raise InputError(f"{where}: expected a dump, or a passage with its labels.") from None
        if isinstance(entry, _Dump):
            source = entry.reviews, entry.text_column
            if not dump or source != (dump.reviews, dump.text_column):
                texts = {review_digest(t): t for t in review_texts([source[0]], source[1])}
            dump = entry
        elif dump is None or entry[0] not in texts:
            raise InputError(f"{where}: the dump that is named above has no such review.")
        else:
            file.examples.append(_example(texts[entry[0]], entry, dump, file, where))
    return file


def _example(review: str, entry: _Passage, dump: _Dump, file: LabelledFile, where: str) -> Example:
    _, passage, labels = entry
    text = review[slice(*passage)]
    opinions = []
    for term, phrase, polarity, category in labels:
        if not all(0 <= start < end <= len(text) for start, end in filter(None, (term, phrase))):
            raise InputError(f"{where}: a span is outside the passage.")
        if category and category not in dump.categories:
            raise InputError(f"{where}: the dump has no category {category!r}.")
        verdict = file.polarity(polarity, "opinion", where)
        opinions.append(OpinionTuple(term, phrase, verdict, category))
    return replace(
        example_of(text, opinions),
        domain=dump.domain,
        categories_checked=frozenset(dump.categories),
        descriptions=tuple(sorted(dump.categories.items())),
    )
