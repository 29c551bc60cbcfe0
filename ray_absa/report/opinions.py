"""A bundle's opinions and clauses as flat tables, with the spans that a quote marks."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute as pc

from ray_absa.records import POLARITIES

NEGATIVE, NEUTRAL, POSITIVE = range(3)  # positions in POLARITIES
ABSENT = -1  # the offset of a term or a phrase that is not there
SPANS = ["sentence_start", "sentence_end", "term_start", "term_end", "phrase_start", "phrase_end"]

_OFFSET_LIMIT = 1 << 31


def polarity_codes(names: pa.Array | pa.ChunkedArray) -> NDArray[np.int8]:
    """Return the position in POLARITIES of each name."""
    return np.asarray(pc.index_in(names, pa.array(POLARITIES)), np.int8)


def opinion_table(opinions: pa.ChunkedArray) -> pd.DataFrame:
    """Return a row for each phrase of each opinion, and for each opinion that has no phrase.

    The columns are `review` (a position in `opinions`), `opinion`, `is_term`, `aspect`,
    `polarity`, `phrase_polarity`, `confidence`, and SPANS.
    """
    lists = opinions.combine_chunks()
    flat = pc.list_flatten(lists)
    probabilities = flat.field("probabilities")
    table = pd.DataFrame(
        {
            "review": np.asarray(pc.list_parent_indices(lists)),
            "opinion": np.arange(len(flat)),
            "is_term": np.asarray(pc.equal(flat.field("kind"), "term")),
            "aspect": flat.field("aspect").dictionary_encode().to_pandas(),
            "polarity": polarity_codes(flat.field("polarity")),
            "confidence": np.max([probabilities.field(name) for name in POLARITIES], axis=0),
            "sentence_start": _offsets(flat, "sentence_start"),
            "sentence_end": _offsets(flat, "sentence_end"),
            "term_start": _offsets(flat, "start"),
            "term_end": _offsets(flat, "end"),
        }
    )
    phrases = pc.list_flatten(flat.field("phrases"))
    counts = np.asarray(pc.list_value_length(flat.field("phrases")).fill_null(0))
    table = table.take(np.repeat(table.index, np.maximum(counts, 1))).reset_index(drop=True)
    has_phrase = counts[table["opinion"]] > 0

    def by_row(values: NDArray[Any], otherwise: Any) -> NDArray[Any]:
        column = np.full(len(table), otherwise, values.dtype)
        column[has_phrase] = values
        return column

    return table.assign(
        phrase_start=by_row(_offsets(phrases, "start"), ABSENT),
        phrase_end=by_row(_offsets(phrases, "end"), ABSENT),
        phrase_polarity=by_row(polarity_codes(phrases.field("polarity")), table["polarity"]),
    )


def with_spans(clauses: pd.DataFrame, opinions: pd.DataFrame) -> pd.DataFrame:
    """Return `clauses` with SPANS, from the first opinion in each that has its polarity.

    `clauses` has the columns `review`, `start`, `end` and `polarity`.
    """
    spans = np.full((len(clauses), len(SPANS)), ABSENT, np.int32)
    spans[:, :2] = clauses[["start", "end"]]
    if len(opinions):
        anchors = _place(opinions, "phrase_polarity", anchor(opinions))
        order = np.lexsort((~opinions["is_term"].to_numpy(), anchors))  # a term before its category
        anchors = anchors[order]
        first = np.searchsorted(anchors, _place(clauses, "polarity", clauses["start"]))
        after = np.searchsorted(anchors, _place(clauses, "polarity", clauses["end"]))
        found = first < after
        spans[found] = opinions[SPANS].to_numpy()[order[first[found]]]
    return clauses.assign(**dict(zip(SPANS, spans.T, strict=True)))


def anchor(table: pd.DataFrame) -> NDArray[np.int64]:
    """Return the offset of each row's phrase or, if it has none, of its term."""
    phrase = table["phrase_start"].to_numpy(np.int64)
    return np.asarray(np.where(phrase == ABSENT, table["term_start"], phrase))


def _place(table: pd.DataFrame, polarity: str, offsets: Any) -> NDArray[np.int64]:
    """Return numbers that sort by review, then by polarity, then by offset."""
    block = table["review"].to_numpy(np.int64) * len(POLARITIES) + table[polarity].to_numpy()
    return np.asarray(block * _OFFSET_LIMIT + np.asarray(offsets), np.int64)


def _offsets(records: pa.StructArray, name: str) -> NDArray[np.int32]:
    return np.asarray(records.field(name).fill_null(ABSENT), np.int32)
