"""Score words against described categories. NumPy and torch run this same code.

A category has a vector for its whole description, and one for each part of it. A word's score is
the mean of two cosines: with the whole, and with the closest part.
Shapes: W words, C categories, P parts, T the width of a topic vector.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, Generic, TypeVar

import numpy as np

from ray_absa.inference.categories import Category
from ray_absa.text.segments import has_content

Array = TypeVar("Array", bound=Any)

SHARPNESS = 20.0  # turns a score's distance from the threshold into a logit

_PART_BOUNDARY = re.compile(r"[,;/&]|\s(?:and|or)\s")
_MOST_PARTS = 8
# What the categories of one list share, such as their domain, says nothing about any of them.
_CENTRING = 0.9
_PRIOR_CATEGORIES = 0.5  # the mean of one or two is mostly their own meaning, so it counts less


def unit(vectors: Array) -> Array:
    """Return the rows scaled to length 1."""
    lengths = ((vectors * vectors).sum(-1)[..., None] + 1e-12) ** 0.5
    scaled: Array = vectors / lengths
    return scaled


def wordings(category: Category) -> list[str]:
    """Return the texts to embed for a category: the whole, then its name and each part."""
    name = category.name.replace("_", " ").replace("#", " ")
    parts = (part.strip() for part in (name, *_PART_BOUNDARY.split(category.description)))
    distinct = dict.fromkeys(part for part in parts if has_content(part, 0, len(part)))
    whole = f"{name}: {category.description}" if category.description else name
    return [whole, *list(distinct)[:_MOST_PARTS]]


@dataclass(frozen=True)
class CategoryVectors(Generic[Array]):
    """The vectors of one list of categories."""

    whole: Array  # C, T
    parts: Array  # P, T: those of each category stand together
    first_parts: list[int]  # by category, with a closing entry
    centre: Array  # T: what was taken from each vector

    @classmethod
    def of(
        cls, embedded: Array, counts: Sequence[int], centre: Array | None = None
    ) -> "CategoryVectors[Array]":
        """`embedded` has a row for each of the `wordings`, and `counts` their number by category.

        A category that is asked about outside a list takes that list's `centre`.
        """
        firsts = [0, *accumulate(counts)]
        parts = [row for first, stop in pairwise(firsts) for row in range(first + 1, stop)]
        if centre is None:
            centre = _CENTRING * embedded[firsts[:-1]].sum(0) / (len(counts) + _PRIOR_CATEGORIES)
        centred = unit(embedded - centre)
        first_parts = [first - number for number, first in enumerate(firsts)]
        return cls(centred[firsts[:-1]], centred[parts], first_parts, centre)

    def scores(self, topics: Array, library: Any = np) -> Array:
        """Return W, C for the words' unit topic vectors. `library` is numpy or torch."""
        by_part = self.parts @ topics.T
        closest = [library.amax(by_part[a:b], 0) for a, b in pairwise(self.first_parts)]
        scores: Array = (self.whole @ topics.T + library.stack(closest)).T / 2
        return scores
