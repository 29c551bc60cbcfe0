"""Readers for the formats of the public sets: XML, `$T$` lines and Hu and Liu's."""

import re
from pathlib import Path
from xml.etree import ElementTree

from ray_absa.datasets.categories import category_name, domain_of
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.errors import InputError
from ray_absa.labels import CategoryLabel, Example, TermLabel
from ray_absa.readers.lines import numbered_lines
from ray_absa.text.terms import find_term

_HU_LIU_LABEL = re.compile(r"([^,\[\]]+)\[([+-])\d?\]")
_LABEL_KINDS = {"aspectTerm": "term", "aspectCategory": "category", "Opinion": "opinion"}


def read_xml(path: Path) -> LabelledFile:
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error

    labels = [node for node in root.iter() if node.tag in _LABEL_KINDS]
    raw_categories = {raw for node in labels if (raw := node.get("category"))}
    domain = domain_of(raw_categories)
    names = {raw: category_name(raw, domain) for raw in raw_categories}
    checked = frozenset(names.values())
    marks_terms = any(_term_of(node) for node in labels)

    file = LabelledFile()
    for number, sentence in enumerate(root.iter("sentence"), 1):
        where = f"{path}, sentence {number}"
        text = sentence.findtext("text") or ""
        terms: list[TermLabel] = []
        categories = []
        misaligned_before = len(file.misaligned)
        for node in sentence.iter():
            if node.tag not in _LABEL_KINDS:
                continue
            polarity = file.polarity(node.get("polarity"), _LABEL_KINDS[node.tag], where)
            if term := _term_of(node):
                start, end = (_offset(node, side, where) for side in ("from", "to"))
                terms += file.term(text, term, start, end, polarity, where)
            if raw := node.get("category"):
                categories.append(CategoryLabel(names[raw], polarity))
        # The annotators skipped these sentences, so a missing label says nothing.
        in_scope = sentence.get("OutOfScope", "").upper() != "TRUE"
        all_aligned = len(file.misaligned) == misaligned_before
        file.examples.append(
            Example(
                text,
                tuple(terms),
                tuple(categories),
                domain,
                all_terms_marked=marks_terms and in_scope and all_aligned,
                categories_checked=checked if in_scope else frozenset(),
            )
        )
    return file


def _term_of(node: ElementTree.Element) -> str | None:
    term = node.get("term") or node.get("target")
    return None if term == "NULL" else term


def _offset(node: ElementTree.Element, side: str, where: str) -> int:
    value = node.get(side) or node.get(f"target_{side}") or ""
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{where}: the offset '{side}' is {value!r}, not a number.") from None


def read_three_lines(path: Path) -> LabelledFile:
    """A sentence with `$T$` in place of the term, then the term, then -1, 0 or 1."""
    lines = numbered_lines(path)
    file = LabelledFile()
    for index in range(0, len(lines), 3):
        number, template = lines[index]
        if "$T$" not in template or index + 3 > len(lines):
            raise InputError(
                f"{path}, line {number}: expected a sentence with $T$, its term and its polarity."
            )
        (_, term), (label_line, label) = lines[index + 1 : index + 3]
        polarity = file.polarity(label, "term", f"{path}, line {label_line}")
        start = template.index("$T$")
        span = TermLabel(start, start + len(term), polarity)
        file.examples.append(Example(template.replace("$T$", term), (span,)))
    return file


def read_hu_liu(path: Path) -> LabelledFile:
    """Lines of `feature[+2], other[-1]##sentence`. Features that are only implied are left out."""
    file = LabelledFile()
    for number, line in numbered_lines(path):
        labels, separator, text = line.partition("##")
        terms = [
            TermLabel(*span, file.polarity(f"{sign}1", "term", f"{path}, line {number}"))
            for feature, sign in _HU_LIU_LABEL.findall(labels)
            for span in find_term(text, feature)[:1]
        ]
        if separator:
            file.examples.append(Example(text, tuple(terms)))
    return file
