"""Read `.absa` files, whose labels are written in the text. docs/datasets.md has the format."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.tuples import OpinionTuple, example_of
from ray_absa.errors import InputError
from ray_absa.labels import Example, Span
from ray_absa.readers.lines import numbered_lines

_SIGNS = {"+": "positive", "-": "negative", "0": "neutral"}
_MARK = re.compile(r"(\[[^\[\]{}]*\]|\{[^\[\]{}]*\})")
_RESERVED = re.compile(r"[\[\]{}|]")
_COMMENT = re.compile(r"#+(?:\s|$)")  # "#1 in my book" is a review
_MERE_MENTION = "0"


def read_inline(path: Path) -> LabelledFile:
    """Return the file's examples. Raises InputError with the number of the first bad line."""
    file = LabelledFile()
    domain: str | None = None
    described: dict[str, str] = {}
    has_reviews = False
    for number, line in numbered_lines(path):
        where = f"{path}, line {number}"
        if _COMMENT.match(line):
            continue
        if line.startswith("@ "):
            domain, described, has_reviews = line[2:].strip().lower(), {}, False
        elif line.startswith("= "):
            name, _, description = (part.strip() for part in line[2:].partition(":"))
            if has_reviews:
                raise InputError(
                    f"{where}: start a new block with '@ DOMAIN' before its categories."
                )
            if not (name and description) or name.lower() in described:
                raise InputError(f"{where}: expected '= name: description', with a new name.")
            described[name.lower()] = description
        elif line.startswith("< ") and has_reviews:
            file.examples[-1] = replace(file.examples[-1], original=line[2:].replace("\\n", "\n"))
        else:
            has_reviews = True
            example = _review(line.replace("\\n", "\n"), file, where)
            if unknown := {label.name for label in example.categories} - described.keys():
                raise InputError(f"{where}: this block has no category {min(unknown)!r}.")
            file.examples.append(
                replace(
                    example,
                    domain=domain,
                    categories_checked=frozenset(described),
                    descriptions=tuple(sorted(described.items())),
                )
            )
    return file


def _review(line: str, file: LabelledFile, where: str) -> Example:
    text = ""
    terms: dict[str, list[Span]] = {}
    phrases: list[tuple[Span, str, str, str]] = []
    opinions: list[OpinionTuple] = []

    def add(term: Span | None, phrase: Span | None, sign: str, categories: str) -> None:
        polarity = file.polarity(_SIGNS[sign], "opinion", where)
        for name in categories.lower().split(","):
            opinions.append(OpinionTuple(term, phrase, polarity, name.strip() or None))

    for position, piece in enumerate(_MARK.split(line)):
        if position % 2 == 0:
            if stray := _RESERVED.search(piece):
                raise InputError(f"{where}: {stray[0]!r} is not part of a whole mark.")
            text += piece
            continue
        words, *fields = piece[1:-1].split("|")
        span = len(text) + len(words) - len(words.lstrip()), len(text) + len(words.rstrip())
        text += words
        match [piece[0], *map(str.strip, fields)] if words.strip() else []:
            case ["[", term_number] if term_number.isdecimal():
                terms.setdefault(term_number, []).append(span)
            case ["[", sign, categories] if sign in _SIGNS:
                add(span, None, sign, categories)
            case ["{", sign, term_number, categories] if sign in _SIGNS:
                phrases.append((span, sign, term_number, categories))
            case _:
                raise InputError(
                    f"{where}: {piece} is none of [term|N], [term|POLARITY|CATEGORY] and "
                    "{phrase|POLARITY|N|CATEGORY}, with +, - or 0 for the polarity."
                )

    mentions = terms.pop(_MERE_MENTION, [])
    for span, sign, term_number, categories in phrases:
        if term_number and term_number not in terms:
            raise InputError(f"{where}: a phrase judges term {term_number}, which is not marked.")
        judged: Sequence[Span | None] = terms[term_number] if term_number else (None,)
        for term in judged:
            add(term, span, sign, categories)
    if unjudged := terms.keys() - {term_number for _, _, term_number, _ in phrases}:
        raise InputError(
            f"{where}: no phrase judges term {min(unjudged)}. A mere mention takes the number 0."
        )
    implicit = len({opinion.term for opinion in opinions if opinion.phrase is None})
    for span in mentions:
        add(span, None, "0", "")
    return replace(example_of(text, opinions), implicit_opinions=implicit)
