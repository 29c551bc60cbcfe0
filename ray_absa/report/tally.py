"""Total a scored dump in bounded memory.

The first pass finds the commonest terms and groups. The second counts those exactly.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute as pc

from ray_absa.report.dates import DateReader
from ray_absa.report.findings import OVERALL, QUOTES, Breakdown, Findings, Quote, Verdicts
from ray_absa.report.terms import term_key
from ray_absa.scoring.cells import as_text
from ray_absa.scoring.output import Bundle, OutputFolder, rows_in
from ray_absa.text.markup import strip_markup

log = logging.getLogger(__name__)

OUTCOMES = ("scored", "empty", "not_english", "malformed", "too_long", "not_text", "bad_aspect")

_TERMS = 300
_GROUPS = 40
_CANDIDATES = 50_000
_QUOTE_CONTEXT = 150  # characters on each side of a term
_READABLE = (25, 160)  # characters in a sentence that makes a good quote
_NO_GROUP = "(none)"

# Like `map`, and in order, but perhaps on other machines.
Apply = Callable[[Callable[[Bundle], Any], Iterable[Bundle]], Iterable[Any]]


@dataclass(frozen=True)
class ReportOptions:
    """Columns are named as in the scored output."""

    group_by: str | None = None
    date_column: str | None = None
    date_format: str | None = None
    rating_column: str | None = None


def tally(folder: OutputFolder, options: ReportOptions, apply: Apply = map) -> Findings:
    findings = Findings(dict.fromkeys(OUTCOMES, 0), group_by=options.group_by)
    terms: Counter[str] = Counter()
    groups: Counter[str] = Counter()
    dates = DateReader(options.date_format)
    for more_terms, more_groups, seen in apply(partial(_survey, options), folder.bundles()):
        _count_commonest(terms, more_terms)
        _count_commonest(groups, more_groups)
        dates.add(seen)
    if ambiguity := dates.ambiguity():
        findings.notes.append(f"There is no trend. {ambiguity}")
        options = replace(options, date_column=None)
    if len(groups) > _GROUPS:
        findings.notes.append(f"Only the {_GROUPS} groups with the most reviews are compared.")

    findings.group_sizes = dict.fromkeys(_commonest(groups, _GROUPS), 0)
    count = partial(_count, options, _commonest(terms, _TERMS), list(findings.group_sizes), dates)
    for counted in apply(count, folder.bundles()):
        findings.add(counted)
    if undated := findings.undated:
        findings.notes.append(f"{undated:,} rows have no readable date, and are not in the trend.")
    for note in findings.notes:
        log.warning("%s", note)
    return findings


def _survey(
    options: ReportOptions, bundle: Bundle
) -> tuple[Counter[str], Counter[str], DateReader]:
    """How often each term and group occurs, and what the dates show of their order."""
    scores, dates = rows_in(bundle), DateReader(options.date_format)
    opinions = pc.list_flatten(scores["opinions"]).combine_chunks()
    spelt = opinions.field("aspect").filter(pc.equal(opinions.field("kind"), "term"))
    terms: Counter[str] = Counter()
    for spelling, count in Counter(spelt.to_pylist()).items():
        terms[_key(spelling)] += count
    groups = _group_names(scores, options.group_by).tolist() if options.group_by else []
    if options.date_column:
        dates.observe(pc.unique(as_text(scores[options.date_column])).drop_null().to_pylist())
    return terms, Counter(groups), dates


def _count(
    options: ReportOptions, terms: list[str], groups: list[str], dates: DateReader, bundle: Bundle
) -> Findings:
    scores, findings = rows_in(bundle), Findings(dict.fromkeys(OUTCOMES, 0))
    _count_outcomes(scores, findings)
    opinions = _opinions(scores)
    findings.opinions = len(opinions)
    shown = opinions[(opinions["kind"] == "category") | opinions["key"].isin(terms)]
    verdicts = _verdicts(shown, opinions.assign(kind=OVERALL[0], key=OVERALL[1]))
    for key, counts in _counted(verdicts, []):
        findings.aspects[key].verdicts = counts
    _collect_wording(shown, scores, findings)
    if options.group_by:
        names = _group_names(scores, options.group_by)
        names = names.where(names.isin(groups))
        findings.group_sizes = names.value_counts().to_dict()
        findings.groups = _broken_down(verdicts, names)
    if options.date_column:
        cells = as_text(scores[options.date_column]).to_pandas()
        days = cells.map({cell: dates.day(cell) for cell in cells.dropna().unique()})
        findings.undated = int(days.isna().sum())
        findings.days = _broken_down(verdicts[verdicts["kind"] != "term"], days)
    return findings


def _key(term: str) -> str:
    return term_key(strip_markup(term).text)


def _count_outcomes(scores: pa.Table, findings: Findings) -> None:
    errors = scores["error"].drop_null().to_pylist()
    findings.first_error = findings.first_error or next(iter(errors), None)
    for error in errors:
        findings.outcomes[error.partition(":")[0].lower().replace(" ", "_")] += 1
    texts = scores["text"].filter(scores["error"].is_null()).fill_null("")
    empty = pc.sum(pc.equal(pc.utf8_trim_whitespace(texts), "")).as_py() or 0
    findings.outcomes["empty"] += empty
    findings.outcomes["scored"] += len(texts) - empty


def _opinions(scores: pa.Table) -> pd.DataFrame:
    opinions = pc.list_flatten(scores["opinions"]).combine_chunks()
    frame: pd.DataFrame = pa.Table.from_struct_array(opinions).flatten().to_pandas()
    frame["review"] = pc.list_parent_indices(scores["opinions"]).to_numpy()
    frame["sign"] = (frame["polarity"] == "positive").astype(int) - (
        frame["polarity"] == "negative"
    )
    keys = {aspect: _key(aspect) for aspect in frame["aspect"].unique()}
    frame["key"] = (
        frame["aspect"].map(keys).astype(str).where(frame["kind"] == "term", frame["aspect"])
    )
    return frame


def _group_names(scores: pa.Table, column: str) -> pd.Series:
    names: pd.Series = as_text(scores[column]).fill_null("").to_pandas()
    return names.str.strip().replace("", _NO_GROUP)


def _count_commonest(counter: Counter[str], more: Counter[str]) -> None:
    """Forgets the rarest when there are too many to keep."""
    counter.update(more)
    if len(counter) > 2 * _CANDIDATES:
        for value, _ in counter.most_common()[_CANDIDATES:]:
            del counter[value]


def _commonest(counter: Counter[str], count: int) -> list[str]:
    return sorted(counter, key=lambda value: (-counter[value], value))[:count]


def _verdicts(*opinions: pd.DataFrame) -> pd.DataFrame:
    """One row for each review and aspect, with the sign of the review's net verdict."""
    signs = pd.concat([frame[["review", "kind", "key", "sign"]] for frame in opinions])
    net = signs.groupby(["review", "kind", "key"], sort=False).sum().reset_index()
    return net.assign(sign=np.sign(net["sign"]))


def _counted(verdicts: pd.DataFrame, by: list[str]) -> Iterator[tuple[Any, Verdicts]]:
    counts = verdicts.groupby([*by, "kind", "key", "sign"], sort=False).size().unstack(fill_value=0)
    counts = counts.reindex(columns=[1, 0, -1], fill_value=0)
    return zip(counts.index, (Verdicts(*row) for row in counts.to_numpy().tolist()), strict=True)


def _broken_down(verdicts: pd.DataFrame, labels: pd.Series) -> dict[Any, Breakdown]:
    """`labels` is by review. Reviews whose label is null are left out."""
    labelled = verdicts.assign(label=labels.to_numpy()[verdicts["review"].to_numpy()])
    breakdowns: dict[Any, Breakdown] = {}
    for (label, kind, key), counts in _counted(labelled, ["label"]):
        breakdowns.setdefault(label, {})[kind, key] = counts
    return breakdowns


def _collect_wording(opinions: pd.DataFrame, scores: pa.Table, findings: Findings) -> None:
    """How each aspect is usually spelt, and the sentences that show it best."""
    spellings: Any = opinions.groupby(["kind", "key", "aspect"], sort=False).size()
    for (kind, key, spelling), count in spellings.items():
        findings.aspects[kind, key].spellings[strip_markup(spelling).text.lower()] += count

    polar = opinions[opinions["sign"] != 0]
    ranked = polar.assign(
        readable=(polar["sentence_end"] - polar["sentence_start"]).between(*_READABLE),
        confidence=polar[["probabilities.positive", "probabilities.negative"]].max(axis=1),
    ).sort_values(["readable", "confidence"], ascending=False, kind="stable")
    best: Any = ranked.groupby(["kind", "key", "sign"], sort=False).head(QUOTES)
    texts = scores["text"].to_pylist()
    for opinion in best.itertuples():
        quote = _quote((opinion.readable, opinion.confidence), texts[opinion.review], opinion)
        findings.aspects[opinion.kind, opinion.key].add_quote(opinion.polarity, quote)


def _quote(rank: tuple[float, ...], text: str, opinion: Any) -> Quote:
    first, last = opinion.sentence_start, opinion.sentence_end
    start, end = (
        (int(opinion.start), int(opinion.end)) if opinion.kind == "term" else (first, first)
    )
    left, right = max(first, start - _QUOTE_CONTEXT), min(last, end + _QUOTE_CONTEXT)
    before, term, after = (
        strip_markup(text[a:b]).text for a, b in ((left, start), (start, end), (end, right))
    )
    return Quote(rank, "…" * (left > first) + before, term, after + "…" * (right < last))
