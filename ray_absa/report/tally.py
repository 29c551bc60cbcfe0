"""The second pass over a dump: assign every clause to its theme, and count every review."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import parquet

from ray_absa.records import POLARITIES
from ray_absa.report.bundles import Apply, Bundle, Reviews, by_cell
from ray_absa.report.counts import ANY, VERDICTS, Counts
from ray_absa.report.dates import read_day
from ray_absa.report.layout import GENERAL, OPINIONS, OVERALL, READ, UNTHEMED, Layout, key_of
from ray_absa.report.opinions import ABSENT, NEUTRAL, SPANS, anchor, opinion_table, with_spans
from ray_absa.report.quotes import QuoteSample
from ray_absa.report.ratings import read_rating
from ray_absa.report.themes.sample import wordings
from ray_absa.report.themes.theme_set import NO_CLUSTER, NO_REASON, ThemeSet
from ray_absa.scoring.clauses import decode_vectors

# A mention is a place where a review speaks of a subject. `polarity` is that of the place, and
# `verdict` is the one under which the review is counted. `strength` ranks the clearest first.
_MENTION = ["review", "subject", "verdict", "polarity", "strength", *SPANS]
_NOT_COUNTED = -1
_CLAUSES_AT_ONCE = 8192


@dataclass
class _Tallied:
    """What a worker returns for one bundle."""

    reviews: pd.DataFrame
    verdicts: pd.DataFrame
    mentions: pd.DataFrame
    theme_rows: bytes | None  # a Parquet file


def tally(
    bundles: Iterable[Bundle],
    layout: Layout,
    store_theme_rows: Callable[[bytes], None] | None,
    apply: Apply,
) -> tuple[Counts, QuoteSample]:
    """Return exact counts and a sample of quotes. Each bundle's themed clauses are stored."""
    counts, quotes = Counts(layout), QuoteSample(layout)
    for tallied in apply(partial(_tally_bundle, layout), bundles):
        if tallied:
            counts.add(tallied.verdicts, tallied.reviews)
            quotes.add(tallied.mentions, tallied.reviews)
            if store_theme_rows and tallied.theme_rows:
                store_theme_rows(tallied.theme_rows)
    return counts, quotes


def _tally_bundle(layout: Layout, bundle: Bundle) -> _Tallied | None:
    reviews = Reviews(bundle, layout.question.where)
    if not len(reviews):
        return None
    opinions = opinion_table(reviews.column("opinions"))
    tables = [_aspect_mentions(opinions, reviews.languages(), layout), _all_opinions(opinions)]
    theme_rows = None
    if layout.themes:
        themed = _theme_mentions(reviews, opinions, layout.themes, layout.numbers("theme"))
        theme_rows = _theme_rows(reviews, themed, layout)
        tables.append(themed)
    mentions = pd.concat([table[_MENTION] for table in tables], ignore_index=True)

    overall = opinions.assign(subject=OVERALL)
    overall["verdict"] = _net_verdicts(overall)
    read = pd.DataFrame({"review": np.arange(len(reviews)), "subject": READ, "verdict": ANY})
    verdicts = _distinct_verdicts([mentions, overall, read], len(layout.subjects))
    return _Tallied(_review_table(reviews, layout), verdicts, mentions.astype(np.int32), theme_rows)


def _review_table(reviews: Reviews, layout: Layout) -> pd.DataFrame:
    """Return each review's text and labels, and its position on each axis of the counts."""
    options, comparison = layout.options, layout.question.compare
    table = pd.DataFrame({name: reviews.column(name).to_pandas() for name in ("text", "id", "row")})
    table = table.assign(hash=reviews.hashes(), group=0, period=0, level=0, side=2)
    table = table.assign(group_name="", day=0, rating=math.nan)
    table["language"] = pd.Index(layout.languages).get_indexer(reviews.languages())
    if options.group_by:
        cells = reviews.cells(options.group_by)
        groups = {name: number for number, name in enumerate(layout.groups)}
        table["group"] = by_cell(cells, lambda cell: groups.get(cell, len(groups)), int)
        table["group_name"] = cells
    if options.date_column and (timeline := layout.timeline):

        def ordinal(cell: str) -> int:
            day = read_day(cell, options.date_format, layout.day_first)
            return day.toordinal() if day else 0

        table["day"] = by_cell(reviews.cells(options.date_column), ordinal, int)
        days, positions = np.unique(table["day"], return_inverse=True)
        periods = [timeline.period(date.fromordinal(day) if day else None) for day in days]
        table["period"] = np.array(periods)[positions]
    if options.rating_column and layout.ratings:
        table["rating"] = by_cell(reviews.cells(options.rating_column), read_rating, float)
        table["level"] = layout.ratings.level(table["rating"].to_numpy())
    if comparison:
        sides = {value.lower(): side for side, value in enumerate(comparison.values)}
        cells = reviews.cells(comparison.column)
        table["side"] = by_cell(cells, lambda cell: sides.get(cell.lower(), len(sides)), int)
    return table


def _aspect_mentions(
    opinions: pd.DataFrame, languages: NDArray[np.object_], layout: Layout
) -> pd.DataFrame:
    """Return the mentions of the categories, and of the terms that the report counts."""
    spelled = {layout.subjects[number].name: number for number in layout.numbers("term")}
    terms = {key: spelled[spelling] for key, spelling in layout.terms.items()}
    categories = dict(zip(layout.categories, layout.numbers("category"), strict=True))
    aspects = pd.Categorical(opinions["aspect"])
    subjects = by_cell(aspects, lambda aspect: categories.get(aspect, _NOT_COUNTED), int)

    def term_subject(language: str, spelling: str) -> int:
        return terms.get(key_of((language, spelling)), _NOT_COUNTED)

    for language in set(languages):
        rows = opinions["is_term"].to_numpy() & (languages == language)[opinions["review"]]
        own = aspects[rows].remove_unused_categories()
        subjects[rows] = by_cell(own, partial(term_subject, language), int)
    mentions = opinions.assign(subject=subjects, strength=100 * opinions["confidence"])
    mentions = mentions[subjects != _NOT_COUNTED]
    return mentions.assign(verdict=_net_verdicts(mentions), polarity=mentions["phrase_polarity"])


def _all_opinions(opinions: pd.DataFrame) -> pd.DataFrame:
    """Return each complaint and piece of praise once, though it may stand under two aspects."""
    polar = opinions.assign(polarity=opinions["phrase_polarity"], anchor=anchor(opinions))
    polar = polar[polar["polarity"] != NEUTRAL].sort_values(
        "is_term", ascending=False, kind="stable"
    )
    polar = polar.drop_duplicates(["review", "polarity", "sentence_start", "anchor"])
    return polar.assign(
        subject=OPINIONS, verdict=polar["polarity"], strength=100 * polar["confidence"]
    )


def _theme_mentions(
    reviews: Reviews, opinions: pd.DataFrame, themes: ThemeSet, numbers: list[int]
) -> pd.DataFrame:
    """Return every clause as a mention: of its theme, or of one of the two leftover subjects."""
    clauses, vectors = reviews.clauses()
    clauses = with_spans(clauses, opinions)
    texts = reviews.column("text").to_pylist()
    languages = reviews.languages()[clauses["review"]]
    has_phrase = clauses["phrase_start"].to_numpy() != ABSENT
    nearest, similarity = np.zeros(len(clauses), int), np.zeros(len(clauses))
    for polarity, positions in clauses.groupby("polarity").indices.items():
        for some in np.array_split(positions, 1 + len(positions) // _CLAUSES_AT_ONCE):
            topics = decode_vectors(vectors.take(some))
            words = wordings(texts, clauses.iloc[some])
            points = themes.space(polarity).points(topics, words, languages[some])
            nearest[some], similarity[some] = themes.assign(points, polarity, has_phrase[some])
    subject_of = dict(zip(themes.names, numbers, strict=True))
    subjects = {NO_CLUSTER: UNTHEMED, NO_REASON: GENERAL}
    for number, cluster in enumerate(themes.clusters):
        subjects[number] = subject_of.get(cluster.theme or "", UNTHEMED)
    return clauses.assign(
        subject=pd.Series(nearest, clauses.index).map(subjects).astype(int),
        verdict=clauses["polarity"],
        strength=100 * similarity,
    )


def _theme_rows(reviews: Reviews, mentions: pd.DataFrame, layout: Layout) -> bytes:
    themed = mentions[mentions["subject"].isin(layout.numbers("theme"))]

    def take(values: pa.Array | pa.ChunkedArray, column: str) -> pa.Array:
        return values.take(pa.array(themed[column], pa.int64()))

    columns = {
        "source": take(reviews.column("source"), "review"),
        "row": take(reviews.column("row"), "review"),
        "theme": take(pa.array([subject.name for subject in layout.subjects]), "subject"),
        "start": pa.array(themed["start"], pa.int32()),
        "end": pa.array(themed["end"], pa.int32()),
        "polarity": take(pa.array(POLARITIES), "polarity"),
    }
    sink = pa.BufferOutputStream()
    parquet.write_table(pa.table(columns), sink, compression="zstd")
    return bytes(sink.getvalue())


def _net_verdicts(mentions: pd.DataFrame) -> pd.Series:
    """Return, for each row, whether its review praises its subject more than it criticises it."""
    # An opinion has a row for each of its phrases, and votes once.
    votes = (mentions["polarity"].astype(int) - NEUTRAL).mask(mentions["opinion"].duplicated(), 0)
    net = votes.groupby([mentions["review"], mentions["subject"]], sort=False).transform("sum")
    return np.sign(net) + NEUTRAL


def _distinct_verdicts(tables: list[pd.DataFrame], subjects: int) -> pd.DataFrame:
    """Return each (review, subject, verdict) of `tables` once, and each with the verdict ANY."""
    keys = []
    for table in tables:
        pair = table["review"].to_numpy(np.int64) * subjects + table["subject"].to_numpy(np.int64)
        keys += [pair * VERDICTS + table["verdict"].to_numpy(np.int64), pair * VERDICTS + ANY]
    pair, verdict = np.divmod(pd.unique(np.concatenate(keys)), VERDICTS)
    review, subject = np.divmod(pair, subjects)
    return pd.DataFrame({"review": review, "subject": subject, "verdict": verdict}, dtype=np.int32)
