"""What a training step should say about categories, for each list of them that it holds.

A label says that some word of a text, or of the spans that it marks, speaks of a category. Such a
set of words is a bag, as in multiple-instance learning.
Shapes: N bags, W words of the step, C categories of one list.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from ray_absa.inference.categories import Category, builtin_domains
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Floats, Ints
from ray_absa.labels import CategoryLabel, Example, Span
from ray_absa.records import OTHER, POLARITIES
from ray_absa.text.document import Document

ListKey = tuple[frozenset[str], tuple[tuple[str, str], ...]]

# Users word their categories in many ways, so a step may use the bare names or the built-in words.
_BARE_SHARE = 0.15
_BUILTIN_SHARE = 0.35


@dataclass(frozen=True)
class CategoryTargets:
    """The bags of the examples that share one list of categories."""

    categories: list[Category]
    bags: np.ndarray  # N, W: whether the word is in the bag
    presence: Floats  # N, C
    checked: Floats  # N, C: 1 where `presence` is known
    polarity: Floats  # N, C, 3: the sum of the labels' distributions


def distribution(polarity: str | None, given: Sequence[float] | None = None) -> Sequence[float]:
    """Return a teacher's probabilities, or those that a polarity stands for. None has zeros."""
    return given or [float(name == polarity) for name in POLARITIES]


def list_key(example: Example) -> ListKey | None:
    """Return what the examples of one list of categories share, or None if it has no list."""
    if not (example.categories or example.categories_checked):
        return None
    return example.categories_checked, example.descriptions


def category_targets(
    config: OnePassConfig,
    examples: Sequence[Example],
    documents: Sequence[Document],
    first_words: Ints,
) -> list[CategoryTargets]:
    """Return the targets of each list among the examples."""
    groups = defaultdict(list)
    for number, example in enumerate(examples):
        if key := list_key(example):
            groups[key].append(number)

    targets = []
    for numbers in groups.values():
        categories = _worded(config, [examples[number] for number in numbers])
        if not categories:
            continue
        names = [category.name for category in categories]
        bags = [
            bag
            for n in numbers
            for bag in _bags(examples[n], documents[n], int(first_words[n]), names)
        ]
        members = np.zeros((len(bags), first_words[-1]), bool)
        for row, (spans, *_) in zip(members, bags, strict=True):
            for first, stop in spans:
                row[first:stop] = True
        presence, checked, polarity = (np.stack([bag[n] for bag in bags]) for n in (1, 2, 3))
        targets.append(CategoryTargets(categories, members, presence, checked, polarity))
    return targets


def _worded(config: OnePassConfig, examples: Sequence[Example]) -> list[Category]:
    first = examples[0]
    described = dict(first.descriptions)
    labelled = (label.name for example in examples for label in example.categories)
    names = sorted({*(first.categories_checked or described), *labelled} - {OTHER})
    draw, domain = float(torch.rand(())), str(first.domain)
    if config.own_categories:
        described = {c.name: c.description for c in config.own_categories.get(domain, ())}
    elif draw < _BARE_SHARE:
        described = {}
    elif draw < _BARE_SHARE + _BUILTIN_SHARE and domain in builtin_domains():
        described |= {c.name: c.description for c in config.categories_of(domain)}
    return [Category(name, described.get(name, "")) for name in names]


def _bags(
    example: Example, document: Document, base: int, names: list[str]
) -> list[tuple[list[Span], Floats, Floats, Floats]]:
    """Return the words, presence, checked categories and polarities of each bag of an example."""
    labels = [label for label in example.categories if label.name in names]
    checked = np.array([name in example.categories_checked for name in names], np.float32)

    def bag(
        spans: Sequence[Span], present: list[CategoryLabel], judged: list[CategoryLabel]
    ) -> tuple[list[Span], Floats, Floats, Floats]:
        presence, polarity = np.zeros(len(names), np.float32), np.zeros((len(names), 3), np.float32)
        for label in present:
            presence[names.index(label.name)] = label.presence
        for label in judged:
            weighted = np.multiply(
                distribution(label.polarity, label.probabilities), label.presence
            )
            polarity[names.index(label.name)] += weighted
        words = [(base + first, base + stop) for first, stop in spans]
        return words, presence, checked, polarity

    # The whole text has every verdict, as a category that is asked about is judged from all of it.
    bags = [bag([(0, len(document.words))], labels, labels)]
    for spans in dict.fromkeys(label.spans for label in labels if label.spans):
        # A label with no spans could lie in any of these words.
        near = [label for label in labels if not label.spans or _overlap(label.spans, spans)]
        own = [label for label in near if label.spans == spans]
        words, presence, known, polarity = bag([document.words_in(*s) for s in spans], own, [])
        for label in near:
            if label.name not in {each.name for each in own}:
                known = np.where(np.array(names) == label.name, np.float32(0), known)
        bags.append((words, presence, known, polarity))
    return bags


def _overlap(left: Sequence[Span], right: Sequence[Span]) -> bool:
    return any(a[0] < b[1] and b[0] < a[1] for a in left for b in right)
