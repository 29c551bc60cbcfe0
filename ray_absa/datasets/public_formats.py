"""Readers for the formats of the public sets: XML, `$T$` lines and Hu and Liu's."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from ray_absa.datasets.categories import category_name, descriptions, domain_of
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.tokenised import joined_example
from ray_absa.datasets.tuples import OpinionTuple, with_categories_checked
from ray_absa.errors import InputError
from ray_absa.labels import CategoryLabel, Example, Span, TermLabel
from ray_absa.readers.lines import numbered_lines
from ray_absa.text.terms import find_term

_HU_LIU_LABEL = re.compile(r"([^,\[\]]+)\[([+-])\d?\]")
_OATS_DRIFT = 3  # characters
_LABEL_KINDS = {"aspectTerm": "term", "aspectCategory": "category", "Opinion": "opinion"}


def read_xml(path: Path) -> LabelledFile:
    """Read the XML of SemEval 2014 to 2016, MAMS or OATS."""
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error

    labels = [node for node in root.iter() if node.tag in _LABEL_KINDS]
    raw_categories = {raw for node in labels if (raw := node.get("category"))}
    domain = domain_of(raw_categories)
    if any("target_from" in node.attrib for node in labels):
        return _read_oats(root, path, domain)
    names = {raw: category_name(raw, domain) or raw.lower() for raw in raw_categories}
    checked = frozenset(names.values())
    described = descriptions(checked, domain)
    marks_terms = any(_term_of(node) for node in labels)
    marks_mentions = not any(node.get("target") for node in labels)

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
            found = []
            if term := _term_of(node):
                start, end = (_offset(node, side, where) for side in ("from", "to"))
                found = file.term(text, term, start, end, polarity, where)
                terms += found
            if raw := node.get("category"):
                spans = tuple(label.target for label in found)
                categories.append(CategoryLabel(names[raw], polarity, spans=spans))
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
                # SemEval 2015 and 2016 mark a term only as the target of an opinion.
                mentions_marked=marks_mentions,
                descriptions=described,
            )
        )
    return file


def _read_oats(root: ElementTree.Element, path: Path, domain: str | None) -> LabelledFile:
    """OATS is tokenised, has opinion phrases, and its end offsets are inclusive."""
    file = LabelledFile()
    for number, sentence in enumerate(root.iter("sentence"), 1):
        where = f"{path}, sentence {number}"
        text = sentence.findtext("text") or ""
        misaligned_before = len(file.misaligned)
        opinions = [
            OpinionTuple(
                _oats_span(node, "target", text, file, where),
                _oats_span(node, "opinion_phrase", text, file, where),
                file.polarity(node.get("polarity"), "opinion", where),
                category_name(node.get("category", ""), domain),
            )
            for node in sentence.iter("Opinion")
        ]
        example = joined_example(text, opinions, len(file.misaligned) == misaligned_before)
        file.examples.append(replace(example, domain=domain))
    file.examples = with_categories_checked(file.examples, domain)
    return file


def _oats_span(
    node: ElementTree.Element, part: str, text: str, file: LabelledFile, where: str
) -> Span | None:
    words = node.get(part, "NULL")
    if words in ("", "NULL", "T_NULL", "T_NUL", "O_NULL"):
        return None
    start, last = (_offset(node, f"{part}_{side}", where) for side in ("from", "to"))
    if text[start : last + 1] == words:
        return start, last + 1
    # The hotel file quotes words as they were before tokenising, with offsets a little off.
    spaced = r"\s*".join(map(re.escape, words.replace(" ", "")))
    pattern = re.compile(spaced, re.IGNORECASE)
    if match := pattern.search(text, max(start - _OATS_DRIFT, 0), last + 1 + _OATS_DRIFT):
        return match.span()
    return file.span(text, words, start, last + 1, where)


def _term_of(node: ElementTree.Element) -> str | None:
    term = node.get("term") or node.get("target")
    return None if term == "NULL" else term


def _offset(node: ElementTree.Element, side: str, where: str) -> int:
    value = node.get(side) or ""
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{where}: the offset '{side}' is {value!r}, not a number.") from None


def read_three_lines(path: Path) -> LabelledFile:
    """Read a sentence with `$T$` in place of the term, then the term, then -1, 0 or 1."""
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
    """Read lines of `feature[+2], other[-1]##sentence`, leaving out implied features."""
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
