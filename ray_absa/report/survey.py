"""The first pass over a dump: what its terms, groups, dates and ratings are, in bounded memory."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import pandas as pd

from ray_absa.report.bundles import Apply, Bundle, Reviews, count_cells
from ray_absa.report.dates import DateSurvey
from ray_absa.report.opinions import opinion_table
from ray_absa.report.options import Question, ReportOptions
from ray_absa.report.ratings import read_rating
from ray_absa.report.themes.sample import ClauseSample

_CANDIDATES = 50_000  # distinct values of one kind that are remembered

Term = tuple[str, str]  # its language, and its spelling or its key
_Value = TypeVar("_Value", str, Term, tuple[Term, str])


@dataclass
class Survey:
    """What a report must know before it can count."""

    dates: DateSurvey
    reviews: int = 0
    languages: Counter[str] = field(default_factory=Counter)
    terms: Counter[Term] = field(default_factory=Counter)  # by spelling
    categories: Counter[str] = field(default_factory=Counter)
    cells: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    whole_ratings: set[int] = field(default_factory=set)
    new_clauses: ClauseSample = field(default_factory=ClauseSample)
    old_clauses: ClauseSample = field(default_factory=ClauseSample)

    def add(self, other: "Survey") -> None:
        """Take in the survey of further reviews."""
        self.reviews += other.reviews
        self.languages.update(other.languages)
        self.dates.add(other.dates)
        self.whole_ratings |= other.whole_ratings
        _count_commonest(self.terms, other.terms)
        _count_commonest(self.categories, other.categories)
        for column, counts in other.cells.items():
            _count_commonest(self.cells[column], counts)
        self.new_clauses += other.new_clauses
        self.old_clauses += other.old_clauses


def survey(
    bundles: Iterable[Bundle],
    options: ReportOptions,
    question: Question,
    old_parts: Collection[tuple[str, str]],
    apply: Apply,
) -> Survey:
    """Survey `bundles`. The clauses of `old_parts` are sampled apart from the others."""
    total = Survey(DateSurvey(options.date_format))
    for found in apply(partial(_survey_bundle, options, question, old_parts), bundles):
        total.add(found)
    return total


def commonest(counts: Counter[_Value], most: int) -> list[_Value]:
    """Return at most `most` values, the commonest first and ties in alphabetical order."""
    return sorted(counts, key=lambda value: (-counts[value], value))[:most]


def _survey_bundle(
    options: ReportOptions,
    question: Question,
    old_parts: Collection[tuple[str, str]],
    bundle: Bundle,
) -> Survey:
    reviews = Reviews(bundle, question.where)
    found = Survey(DateSurvey(options.date_format), len(reviews))
    if not len(reviews):
        return found
    opinions = opinion_table(reviews.column("opinions"))
    aspects, is_term = opinions["aspect"], opinions["is_term"]
    languages = reviews.languages()
    found.languages.update(languages.tolist())
    for language in found.languages:
        own = aspects[is_term & (languages == language)[opinions["review"]]]
        found.terms.update({(language, t): n for t, n in count_cells(pd.Categorical(own)).items()})
    found.categories.update(count_cells(pd.Categorical(aspects[~is_term])))
    for column in {options.group_by, question.compare and question.compare.column}:
        if column:
            found.cells[column].update(count_cells(reviews.cells(column)))
    if options.date_column:
        found.dates.observe(count_cells(reviews.cells(options.date_column)))
    if options.rating_column:
        ratings = map(read_rating, count_cells(reviews.cells(options.rating_column)))
        found.whole_ratings = {math.floor(rating) for rating in ratings if not math.isnan(rating)}

    clauses, vectors = reviews.clauses()
    old_names = [part.name for part in bundle.parts if (bundle.output, part.name) in old_parts]
    is_old = clauses["part"].isin(old_names)
    found.new_clauses = ClauseSample.of(reviews, opinions, clauses[~is_old], vectors)
    found.old_clauses = ClauseSample.of(reviews, opinions, clauses[is_old], vectors)
    return found


def _count_commonest(counts: Counter[_Value], more: Counter[_Value]) -> None:
    """Add `more` to `counts`, and forget the rarest values when there are too many to keep."""
    counts.update(more)
    if len(counts) > 2 * _CANDIDATES:
        for value, _ in counts.most_common()[_CANDIDATES:]:
            del counts[value]
