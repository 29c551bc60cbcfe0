"""Readers for the public sets that label opinion tuples: triplets and quads.

Each takes a file and the name of its category scheme, and returns the file as it was read.
"""

import ast
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from ray_absa.datasets.categories import category_name
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.tokenised import joined_example, spaced
from ray_absa.datasets.tuples import OpinionTuple, distance, with_categories_checked
from ray_absa.labels import Example, Span
from ray_absa.readers.lines import numbered_lines
from ray_absa.records import POLARITIES

# A term's tokens and a phrase's, each from the first to past the last; a polarity; a category.
TokenTuple = tuple[Sequence[int], Sequence[int], str, str | None]

_SHORT_POLARITIES = {"POS": "positive", "NEU": "neutral", "NEG": "negative"}
_TRIPLET = re.compile(r"\(\[([-\d, ]+)\], \[([-\d, ]+)\], '(\w+)'\)")
# M-ABSA's lists look like Python's, but an apostrophe inside a term is not escaped.
_QUOTED_TRIPLET = re.compile(r"""\[['"]([^\[]*?)['"], '([^']+)', '(\w+)'\]""")
_ARTICLE = re.compile(r"(?:the|an?|this|that|these|those|our|my|its|their) (?=\S)", re.IGNORECASE)
_PRONOUNS = {"it", "they", "them", "he", "she", "we", "i", "you", "this", "that", "which"}


def read_triplets(path: Path, scheme: str | None) -> LabelledFile:
    """Read ASTE's and DMASTE's lines: `tokens####[([1, 2], [4], 'NEG')]`."""
    file = LabelledFile()
    for number, line in numbered_lines(path):
        text, labels, *_ = line.split("####")
        tokens = text.split()
        shift = 1 if tokens[0] == "[ia]" else 0  # a first token that stands for "no term"

        def bounds(listed: str, shift: int = shift) -> tuple[int, int]:
            indices = [int(index) - shift for index in listed.split(",")]
            return indices[0], indices[-1] + 1

        triplets = [
            (bounds(term), bounds(phrase), _SHORT_POLARITIES[polarity], None)
            for term, phrase, polarity in _TRIPLET.findall(labels)
        ]
        _add_tokens(file, tokens[shift:], triplets, scheme, f"{path}, line {number}")
    return file


def read_acos(path: Path, scheme: str | None) -> LabelledFile:
    """Read ACOS's lines: `tokens<TAB>1,2 FANS#GENERAL 0 3,4`."""
    file = LabelledFile()
    for number, line in numbered_lines(path):
        text, *labels = line.split("\t")
        quads = [
            (_integers(term), _integers(phrase), POLARITIES[int(polarity)], category)
            for term, category, polarity, phrase in map(str.split, labels)
        ]
        _add_tokens(file, text.split(), quads, scheme, f"{path}, line {number}")
    file.examples = with_categories_checked(file.examples, scheme)
    return file


def read_memd(path: Path, scheme: str | None) -> LabelledFile:
    """Read MEMD's JSON, whose offsets count tokens."""
    file = LabelledFile()
    for number, record in enumerate(json.loads(path.read_bytes()), 1):
        quads = [
            (
                (quad["aspect"]["from"], quad["aspect"]["to"]),
                (quad["opinion"]["from"], quad["opinion"]["to"]),
                _SHORT_POLARITIES[quad["sentiment"]],
                quad["category"],
            )
            for quad in record["quadruples"]
        ]
        _add_tokens(file, record["raw_words"].split(), quads, scheme, f"{path}, text {number}")
    file.examples = with_categories_checked(file.examples, scheme)
    return file


def read_quoted_quads(path: Path, scheme: str | None) -> LabelledFile:
    """Read lines with words in place of offsets: `text####[[term, category, polarity, phrase]]`.

    Of several occurrences, the term and the phrase that are closest to each other are meant.
    """
    file = LabelledFile()
    for number, line in numbered_lines(path):
        where = f"{path}, line {number}"
        text, _, labels = line.rpartition("####")
        lost_before = len(file.misaligned)
        opinions = []
        for term, category, polarity, phrase, *_ in ast.literal_eval(labels):
            choices = product(*(_occurrences(file, text, w, where) for w in (term, phrase)))
            term_span, phrase_span = min(choices, key=lambda pair: distance(*pair))
            verdict = file.polarity(polarity, "opinion", where)
            name = category_name(category, scheme)
            opinions.append(OpinionTuple(term_span, phrase_span, verdict, name))
        file.examples.append(joined_example(text, opinions, len(file.misaligned) == lost_before))
    file.examples = with_categories_checked(file.examples, scheme)
    return file


def read_m_absa(path: Path, scheme: str | None) -> LabelledFile:
    """Read M-ABSA's lines, which mark no phrases: `text####[[term, category, polarity]]`."""
    file, is_labelled = LabelledFile(), []
    for number, line in numbered_lines(path):
        text, _, labels = line.rpartition("####")
        triplets = [
            (term.replace("\\'", "'"), category_name(_with_hash(category), scheme), polarity)
            for term, category, polarity in _QUOTED_TRIPLET.findall(labels)
        ]
        _add_named_terms(file, text, triplets, f"{path}, line {number}")
        is_labelled.append(bool(triplets))
    # A quarter of the training lines were never labelled, though many hold an opinion.
    checked = with_categories_checked(file.examples, scheme)
    file.examples = [
        example if labelled else Example(example.text)
        for example, labelled in zip(checked, is_labelled, strict=True)
    ]
    return file


def read_mobasa(path: Path, scheme: str | None) -> LabelledFile:
    """Read MobASA's JSON lines, whose labels are `[category, polarity, term]`."""
    file = LabelledFile()
    for number, line in numbered_lines(path):
        record = json.loads(line)
        triplets = [(term, None, polarity) for _, polarity, term in record["labels"]]
        _add_named_terms(file, record["text"], triplets, f"{path}, line {number}")
    return file


def read_opener(path: Path, scheme: str | None) -> LabelledFile:
    """Read SemEval-2022's JSON. A span in several pieces is read from its first to its last."""
    file = LabelledFile()
    for number, record in enumerate(json.loads(path.read_bytes()), 1):
        text = record["text"]
        opinions = []
        for opinion in record["opinions"]:
            term, phrase = (_covering(opinion[part][1]) for part in ("Target", "Polar_expression"))
            if term and (article := _ARTICLE.match(text, *term)):
                term = article.end(), term[1]
            if term and text[slice(*term)].lower() in _PRONOUNS:
                term = None
            polarity = file.polarity(opinion["Polarity"], "opinion", f"{path}, text {number}")
            opinions.append(OpinionTuple(term, phrase, polarity))
        file.examples.append(joined_example(text, opinions))
    return file


def _add_tokens(
    file: LabelledFile,
    tokens: Sequence[str],
    labels: Iterable[TokenTuple],
    scheme: str | None,
    where: str,
) -> None:
    text, spans = spaced(tokens)
    lost_before = len(file.misaligned)

    def span(first: int, past: int) -> Span | None:
        if first < 0:
            return None
        if first < past <= len(spans):
            return spans[first][0], spans[past - 1][1]
        file.misaligned.append(f"{where}: there are no tokens {first}:{past}; left out")
        return None

    opinions = [
        OpinionTuple(
            span(*term),
            span(*phrase),
            file.polarity(polarity, "opinion", where),
            category_name(category, scheme) if category else None,
        )
        for term, phrase, polarity, category in labels
    ]
    file.examples.append(joined_example(text, opinions, len(file.misaligned) == lost_before))


def _add_named_terms(
    file: LabelledFile, text: str, triplets: Iterable[tuple[str, str | None, str]], where: str
) -> None:
    """Add a text with its (term, category, polarity) labels. A term means its first occurrence."""
    lost_before = len(file.misaligned)
    opinions = [
        OpinionTuple(
            _occurrences(file, text, term, where)[0],
            None,
            file.polarity(polarity, "opinion", where),
            category,
        )
        for term, category, polarity in triplets
    ]
    example = joined_example(text, opinions, len(file.misaligned) == lost_before)
    file.examples.append(replace(example, all_phrases_marked=False, implicit_opinions=0))


def _integers(listed: str) -> list[int]:
    return [int(number) for number in listed.split(",")]


def _occurrences(file: LabelledFile, text: str, words: str, where: str) -> Sequence[Span | None]:
    """Return where the words stand, as whole words if they do so anywhere; or [None]."""
    words = words.strip()
    if words in ("NULL", ""):
        return [None]
    spans, start = [], text.find(words)
    while start >= 0:
        spans.append((start, start + len(words)))
        start = text.find(words, start + 1)
    if not spans:
        file.misaligned.append(f"{where}: {words!r} is not in the text; left out")
        return [None]
    padded = f" {text} "
    return [
        (s, e) for s, e in spans if not (padded[s].isalnum() or padded[e + 1].isalnum())
    ] or spans


def _with_hash(category: str) -> str:
    """Return "rooms comfort" as SemEval writes it: "rooms#comfort"."""
    return category if "#" in category else category.replace(" ", "#", 1)


def _covering(pieces: Sequence[str]) -> Span | None:
    offsets = [int(offset) for piece in pieces for offset in piece.split(":")]
    return (min(offsets), max(offsets)) if offsets else None
