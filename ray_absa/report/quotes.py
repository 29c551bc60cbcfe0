"""The quotes that a page holds: all of them if they fit, or else a fair sample.

Each subject and verdict keeps the reviews with the lowest hashes. So a small subject keeps all
its quotes, and a large one keeps a uniform sample of its reviews.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute as pc

from ray_absa.report.counts import VERDICTS
from ray_absa.report.layout import OPINIONS, Layout
from ray_absa.report.opinions import ABSENT, NEGATIVE, POSITIVE, anchor
from ray_absa.text.markup import may_have_markup, strip_markup

QUOTE_BYTES = 13_000_000
MARKS = ["term_start", "term_end", "phrase_start", "phrase_end"]

# How many reviews a subject of each kind keeps for each one that a term keeps.
_WEIGHTS = {"opinions": 30, "theme": 6, "category": 2, "rest": 2}
# What the page spends on each, beside its text.
_MENTION_BYTES, _PASSAGE_BYTES, _REVIEW_BYTES = 27, 9, 26
_CONTEXT = 250  # characters on each side of an opinion
_LONGEST_LABEL = 200  # characters of an id or a group
_READABLE = (25, 140)  # characters in a passage that makes a good example
_SENTENCE_END = re.compile(r"[.!?\n]+")


@dataclass(frozen=True)
class Quote:
    """A passage of a review, with the spans of its term and its phrase."""

    text: str
    term: tuple[int, int]
    phrase: tuple[int, int]

    def pieces(self) -> list[tuple[str, bool, bool]]:
        """Return the text in order, as pieces with whether each is in the term and the phrase."""
        cuts = sorted({0, len(self.text), *self.term, *self.phrase} - {ABSENT})
        return [
            (self.text[a:b], self.term[0] <= a < self.term[1], self.phrase[0] <= a < self.phrase[1])
            for a, b in pairwise(cuts)
        ]


class QuoteSample:
    """Takes in every mention of a dump, and keeps as many as fit into QUOTE_BYTES."""

    def __init__(self, layout: Layout) -> None:
        weights = [_WEIGHTS.get(subject.kind, 1) for subject in layout.subjects]
        # A stratum is a subject with a verdict.
        self._weights = np.repeat(weights, VERDICTS)
        self._highest_hash = np.full(len(self._weights), np.iinfo(np.uint64).max)
        self._tables: list[pd.DataFrame] = []
        self._strata: dict[int, pd.DataFrame] = {}  # the mentions of those that were asked for
        self._reviews_seen = 0
        self._unsettled = 0
        self.budget = QUOTE_BYTES
        self.is_complete = True

    def add(self, mentions: pd.DataFrame, reviews: pd.DataFrame) -> None:
        """Take in the mentions of further reviews."""
        positions = mentions["review"].to_numpy()
        mentions = mentions.assign(
            stratum=mentions["subject"] * VERDICTS + mentions["verdict"],
            hash=reviews["hash"].to_numpy()[positions],
        )
        mentions = mentions[mentions["hash"].to_numpy() <= self._highest_hash[mentions["stratum"]]]
        table = _with_passages(mentions, reviews)
        table["review"] = table["review"].astype(np.int64) + self._reviews_seen
        self._tables.append(table)
        self._reviews_seen += len(reviews)
        self._unsettled += len(table)
        if self._unsettled * _MENTION_BYTES > self.budget / 4:
            self._settle()

    def shrink(self, factor: float) -> None:
        """Keep `factor` times as many bytes of quotes."""
        self.budget = int(self.budget * factor)
        self.__dict__.pop("mentions", None)
        self._strata.clear()

    @cached_property
    def mentions(self) -> pd.DataFrame:
        """The kept mentions in input order, once all are added. MARKS are offsets in `text`."""
        if not self._tables:
            return pd.DataFrame()
        self._settle()
        return self._tables[0].sort_values(["review", "passage"], kind="stable")

    def example(self, subject: int, verdict: int, avoid: str = "") -> Quote | None:
        """Return the clearest quote of a readable length, which is not just the words `avoid`."""
        rows = self._of(subject, verdict)
        if rows.empty:
            return None
        lengths = np.fromiter(map(len, rows["text"].tolist()), np.int64)
        opposite = self._of(OPINIONS, POSITIVE if verdict == NEGATIVE else NEGATIVE)
        flaws = (  # the worst last
            -rows["strength"].to_numpy(),
            np.isin(rows["review"], opposite["review"]),
            anchor(rows) == ABSENT,
            (lengths < max(_READABLE[0], len(avoid) + 10)) | (lengths > _READABLE[1]),
            rows["polarity"].to_numpy() != verdict,
        )
        text, *marks = rows.iloc[np.lexsort(flaws)[0]][["text", *MARKS]].tolist()
        return Quote(text, (int(marks[0]), int(marks[1])), (int(marks[2]), int(marks[3])))

    def phrases(self, subject: int, verdict: int, most: int) -> list[str]:
        """Return the phrases that are commonest among a subject's quotes."""
        rows = self._of(subject, verdict)
        if rows.empty:
            return []
        rows = rows.sort_values("strength", ascending=False, kind="stable")
        spans = zip(rows["text"], rows["phrase_start"], rows["phrase_end"], strict=True)
        counts = Counter(" ".join(text[a:b].lower().split()) for text, a, b in spans if a != ABSENT)
        short = [phrase for phrase, _ in counts.most_common() if 0 < len(phrase) <= 40]
        return short[:most]

    def _of(self, subject: int, verdict: int) -> pd.DataFrame:
        stratum = subject * VERDICTS + verdict
        if stratum not in self._strata:
            table = self.mentions
            if not table.empty:
                columns = ["review", "polarity", "strength", "text", *MARKS]
                table = table.loc[table["stratum"].to_numpy() == stratum, columns]
            self._strata[stratum] = table
        return self._strata[stratum]

    def _settle(self) -> None:
        """Drop the mentions that are over the budget, and refuse later ones with higher hashes."""
        table = pd.concat(self._tables, ignore_index=True)
        strata = table["stratum"].to_numpy()
        ranks = table.groupby("stratum")["hash"].rank(method="dense").to_numpy(np.int64)
        turns = (ranks - 1) // self._weights[strata]  # in each turn, every stratum takes its share
        affordable = np.searchsorted(np.cumsum(_bytes_by_turn(table, turns)), self.budget, "right")
        is_kept = turns < max(affordable, 1)
        if not is_kept.all():
            self.is_complete = False
            first_dropped = table[~is_kept].groupby("stratum")["hash"].min()
            self._highest_hash[first_dropped.index] = first_dropped.to_numpy() - np.uint64(1)
        self._tables, self._unsettled = [table[is_kept]], 0


def _bytes_by_turn(table: pd.DataFrame, turns: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return what each turn adds to the page. A passage or a review is paid for once."""
    order = np.argsort(turns, kind="stable")
    in_turn = table[["review", "passage", "passage_bytes", "review_bytes"]].take(order)
    costs = (
        _MENTION_BYTES
        + in_turn["passage_bytes"].mask(in_turn.duplicated(["review", "passage"]), 0)
        + in_turn["review_bytes"].mask(in_turn.duplicated("review"), 0)
    )
    return np.asarray(np.bincount(turns[order], costs.to_numpy(float)), float)


def _with_passages(mentions: pd.DataFrame, reviews: pd.DataFrame) -> pd.DataFrame:
    """Return the mentions with their reviews' labels, and with their passages as plain text."""
    marks = mentions[MARKS].to_numpy(np.int64)
    spans = pd.DataFrame({"review": mentions["review"].to_numpy(), **_passage_spans(mentions)})
    passage = spans.groupby(list(spans)).ngroup().to_numpy()
    distinct = spans.take(np.unique(passage, return_index=True)[1])
    wanted, owners = np.unique(distinct["review"], return_inverse=True)
    passages, origins = _cut_out(reviews["text"].take(wanted).to_numpy(object)[owners], distinct)

    with_markup = {}
    for number in np.flatnonzero(list(map(may_have_markup, passages))).tolist():
        plain = with_markup[number] = strip_markup(passages[number])
        passages[number] = plain.text

    lengths = np.fromiter(map(len, passages), np.int64)[passage, None]
    shifted = (marks - origins[passage, None]).clip(0)
    for row in np.flatnonzero(np.isin(passage, list(with_markup))):
        plain = with_markup[passage[row]]
        shifted[row, :2] = plain.from_original(*shifted[row, :2])
        shifted[row, 2:] = plain.from_original(*shifted[row, 2:])

    labels = _labels(reviews.take(wanted)).take(np.searchsorted(wanted, mentions["review"]))
    sizes = np.fromiter(map(len, map(str.encode, passages)), np.int32) + _PASSAGE_BYTES
    kept = mentions[["review", "subject", "verdict", "polarity", "strength", "stratum", "hash"]]
    table = pd.concat([kept.reset_index(drop=True), labels.reset_index(drop=True)], axis=1)
    table[MARKS] = np.where(marks == ABSENT, ABSENT, np.minimum(shifted, lengths)).astype(np.int16)
    return table.assign(
        passage=passage.astype(np.int32),
        text=pd.Series(passages[passage], dtype=object),
        passage_bytes=sizes[passage],
    )


def _passage_spans(mentions: pd.DataFrame) -> dict[str, NDArray[np.int64]]:
    """Return where each passage starts and ends, and whether its sentence does so there too."""
    start, end = (mentions[name].to_numpy(np.int64) for name in ("sentence_start", "sentence_end"))
    has_phrase = mentions["phrase_start"].to_numpy() != ABSENT
    # A phrase may lie in a neighbouring sentence.
    left = np.where(has_phrase, np.minimum(start, mentions["phrase_start"]), start)
    right = np.maximum(end, mentions["phrase_end"].to_numpy())
    middle = np.where(anchor(mentions) == ABSENT, start + _CONTEXT, anchor(mentions))
    is_long = right - left > 2 * _CONTEXT
    left = np.where(is_long, np.maximum(left, middle - _CONTEXT), left)
    right = np.where(is_long, np.minimum(right, middle + _CONTEXT), right)
    return {"left": left, "right": right, "starts": left == start, "ends": right == end}


def _cut_out(
    texts: NDArray[np.object_], spans: pd.DataFrame
) -> tuple[NDArray[np.object_], NDArray[np.int64]]:
    """Return what `_passage` does for each text. Most are whole sentences, and need no ellipsis."""
    lefts, rights, starts, ends = (spans[n].tolist() for n in ("left", "right", "starts", "ends"))
    places = zip(texts.tolist(), lefts, rights, strict=True)
    passages = np.array([text[left:right] for text, left, right in places], object)
    origins = np.array(lefts, np.int64)
    for n in np.flatnonzero(~(spans["starts"] & spans["ends"])).tolist():
        passages[n], origins[n] = _passage(texts[n], lefts[n], rights[n], starts[n], ends[n])
    return passages, origins


def _passage(
    text: str, left: int, right: int, starts_sentence: bool, ends_sentence: bool
) -> tuple[str, int]:
    """Return a passage with an ellipsis at each cut end, and the offset at which it stands."""
    before = after = ""
    if not starts_sentence and left > 0:
        before = "…"
    if not ends_sentence and right < len(text):
        if ending := _SENTENCE_END.search(text, right, right + _CONTEXT // 2):
            right = ending.end()
        else:
            after = "…"
    return before + text[left:right] + after, left - len(before)


def _labels(reviews: pd.DataFrame) -> pd.DataFrame:
    """Return what the page shows of each review, and filters it by."""
    # The manual numbers rows from 0, as the column `row` does.
    named = reviews["id"].astype("str").fillna("row " + reviews["row"].astype("str"))
    named, groups = (
        each.str.slice(0, _LONGEST_LABEL) for each in (named, reviews["group_name"].astype("str"))
    )
    sizes = pc.binary_length(pa.array(named + groups, pa.large_string()))
    axes = reviews[["group", "period", "level", "language"]].astype(np.int16)
    return axes.assign(
        day=reviews["day"].astype(np.int32),
        rating=reviews["rating"],
        id=named,
        group_name=groups,
        review_bytes=np.array(sizes, np.int32) + _REVIEW_BYTES,
    )
