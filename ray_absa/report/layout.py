"""What a report counts, and along which axes. The survey of a dump decides both."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from ray_absa.errors import InputError
from ray_absa.report.options import Comparison, Question, ReportOptions
from ray_absa.report.ratings import RatingScale
from ray_absa.report.survey import Survey, Term, commonest
from ray_absa.report.themes.theme_set import ThemeSet
from ray_absa.report.timeline import Timeline
from ray_absa.text.markup import without_markup
from ray_absa.text.rules import lower
from ray_absa.text.terms import term_key

NO_GROUP = "(none)"

_MOST_TERMS = 300
_MOST_CATEGORIES = 500
_MOST_GROUPS = 40
_VALUES_LISTED = 15

Kind = Literal["total", "opinions", "theme", "rest", "category", "term"]


@dataclass(frozen=True)
class Subject:
    """Something whose reviews are counted."""

    kind: Kind
    name: str


# The subjects that every report has, and their numbers.
READ, OVERALL, OPINIONS, GENERAL, UNTHEMED = range(5)
_FIXED_SUBJECTS = (
    Subject("total", "Reviews"),
    Subject("total", "All aspects"),
    Subject("opinions", "All complaints and praise"),
    Subject("rest", "No reason given"),
    Subject("rest", "In no theme"),
)


@dataclass
class Layout:
    """Subjects, groups, periods and rating levels are known by their positions here."""

    options: ReportOptions
    question: Question
    themes: ThemeSet | None
    terms: dict[Term, str]  # the usual spelling of each, by its key
    categories: list[str]
    groups: list[str]
    languages: list[str]
    timeline: Timeline | None = None
    day_first: bool = False
    ratings: RatingScale | None = None
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, survey: Survey, options: ReportOptions, question: Question, themes: ThemeSet | None
    ) -> "Layout":
        """Choose the commonest terms and groups, the periods and the rating levels."""
        if question.compare:
            _check_comparison(question.compare, survey.cells[question.compare.column])
        groups = survey.cells[options.group_by] if options.group_by else Counter()
        layout = cls(
            options,
            question,
            themes,
            _usual_spellings(survey.terms),
            commonest(survey.categories, _MOST_CATEGORIES),
            commonest(groups, _MOST_GROUPS),
            commonest(survey.languages, len(survey.languages)),
            day_first=survey.dates.day_first,
        )
        if len(groups) > _MOST_GROUPS:
            layout.notes.append(f"Only the {_MOST_GROUPS} groups with most reviews are compared.")
        if ambiguity := survey.dates.ambiguity():
            layout.notes.append(f"There is no trend. {ambiguity}")
        elif days := survey.dates.days():
            layout.timeline = Timeline.of(days)
            layout.notes += _date_notes(survey, layout.timeline)
        elif options.date_column and survey.reviews:
            layout.notes.append(
                f"There is no trend, because no date in the column {options.date_column!r} can be "
                "read. Give their form with --date-format, for example %d/%m/%Y."
            )
        if survey.whole_ratings:
            layout.ratings = RatingScale.of(survey.whole_ratings)
        return layout

    @cached_property
    def subjects(self) -> list[Subject]:
        """All the subjects. Within a kind, the most discussed come first."""
        return [
            *_FIXED_SUBJECTS,
            *(Subject("theme", name) for name in (self.themes.names if self.themes else ())),
            *(Subject("category", name) for name in self.categories),
            *(Subject("term", name) for name in dict.fromkeys(self.terms.values())),
        ]

    @property
    def vague_themes(self) -> set[str]:
        """The names of the themes that are set apart, since they have no clear subject."""
        return self.themes.vague_names if self.themes else set()

    @property
    def group_names(self) -> list[str]:
        """The groups as they are shown."""
        return [group or NO_GROUP for group in self.groups]

    def numbers(self, kind: Kind) -> list[int]:
        """Return the numbers of the subjects of one kind."""
        return [number for number, subject in enumerate(self.subjects) if subject.kind == kind]


@lru_cache(maxsize=1 << 16)
def key_of(term: Term) -> Term:
    """Return what a term has in common with its other cases and numbers."""
    language, spelling = term
    return language, term_key(without_markup(spelling), language)


def list_values(counts: Counter[str]) -> str:
    """Return a sentence that names a column's commonest values."""
    listed = ", ".join(f"{value!r:.60}" for value in commonest(counts, _VALUES_LISTED))
    return f"Its commonest values are: {listed}."


def _usual_spellings(terms: Counter[Term]) -> dict[Term, str]:
    """Return the commonest terms. Those that several languages spell alike become one subject."""
    totals: Counter[Term] = Counter()
    lowered: Counter[tuple[Term, str]] = Counter()
    for term, count in terms.items():
        totals[key_of(term)] += count
        lowered[key_of(term), " ".join(lower(without_markup(term[1])).split())] += count
    usual: dict[Term, str] = {}
    for key, spelling in commonest(lowered, len(lowered)):
        usual.setdefault(key, spelling)
    return {key: usual[key] for key in commonest(totals, _MOST_TERMS)}


def _check_comparison(comparison: Comparison, cells: Counter[str]) -> None:
    present = {cell.lower() for cell in cells}
    for value in comparison.values:
        if value.lower() not in present:
            raise InputError(
                f"No review has {value!r} in the column {comparison.column!r}. {list_values(cells)}"
            )


def _date_notes(survey: Survey, timeline: Timeline) -> list[str]:
    days = survey.dates.days()
    strays = sum(count for day, count in days.items() if timeline.period(day) == len(timeline))
    causes = {
        "with no readable date": survey.reviews - days.total(),
        "dated far from all the rest": strays,
    }
    return [
        f"The trend leaves out {count:,} review{'s' if count > 1 else ''} {cause}."
        for cause, count in causes.items()
        if count
    ]
