"""Results as tables: Arrow columns with a row for each review, and a row for each opinion."""

import logging
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyarrow import compute as pc

from ray_absa.errors import InputError
from ray_absa.readers.review_text import heading, joined_text
from ray_absa.readers.table import storable
from ray_absa.records import POLARITIES, Analysis, opinion_type

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

RESULT_TYPES = {
    "opinions": pa.list_(opinion_type()),
    "language": pa.string(),
    "error": pa.string(),
    "outcome": pa.string(),
}

_PROBABILITIES = {f"p_{name}": name for name in POLARITIES}
# These come first, in this order. Any other field of an Opinion follows them.
_LEADING = (
    *("aspect", "kind", "polarity", *_PROBABILITIES),
    *("start", "end", "sentence_start", "sentence_end", "sentence"),
)
OPINION_COLUMNS = (
    *_LEADING,
    *(field.name for field in opinion_type() if field.name not in (*_LEADING, "probabilities")),
)
_LONGEST_SENTENCE = 2000  # characters; a run-on review would be repeated for each of its terms


def result_columns(analyses: Sequence[Analysis]) -> dict[str, pa.Array]:
    """Return the columns of `RESULT_TYPES`, with a row for each analysis."""
    return {name: _column(analyses, name, kind) for name, kind in RESULT_TYPES.items()}


def _column(records: Sequence[Any], name: str, kind: pa.DataType) -> pa.Array:
    """Return one field of some records. This is three times as fast as a dict for each."""
    values = list(map(attrgetter(name), records))
    if not pa.types.is_list(kind):
        return pa.array(values, kind)
    members, fields = list(chain.from_iterable(values)), list(kind.value_type)
    columns = [_column(members, field.name, field.type) for field in fields]
    offsets = pa.array(accumulate(map(len, values), initial=0), pa.int32())
    return pa.ListArray.from_arrays(
        offsets, pa.StructArray.from_arrays(columns, fields=fields), kind
    )


def opinion_table(texts: Sequence[Any], opinions: pa.Array) -> tuple[pa.Table, pa.Array]:
    """Return a row for each opinion, and for each the position of its text.

    `opinions` has a list for each of `texts`. The table has the `OPINION_COLUMNS`.
    """
    parents, flat = pc.list_parent_indices(opinions), pc.list_flatten(opinions)
    columns = {field.name: pc.struct_field(flat, field.name) for field in flat.type}
    for column, polarity in _PROBABILITIES.items():
        columns[column] = pc.struct_field(columns["probabilities"], polarity)
    places = (columns[name].to_pylist() for name in ("start", "sentence_start", "sentence_end"))
    sentences = []
    for parent, term_start, start, end in zip(parents.to_pylist(), *places, strict=True):
        start = max(start, min(end - _LONGEST_SENTENCE, (term_start or 0) - _LONGEST_SENTENCE // 2))
        sentences.append(storable(texts[parent][start : min(end, start + _LONGEST_SENTENCE)]))
    columns["sentence"] = pa.array(sentences, pa.large_string())
    return pa.table({name: columns[name] for name in OPINION_COLUMNS}), parents


def to_frame(opinions: pa.Table) -> "pd.DataFrame":
    """Return a table of opinions for pandas. Whole numbers stay whole, and phrases are lists."""
    import pandas as pd

    whole = {pa.int32(): pd.Int32Dtype(), pa.int64(): pd.Int64Dtype()}
    frame: pd.DataFrame = opinions.drop_columns("phrases").to_pandas(types_mapper=whole.get)
    phrases = pd.Series(opinions["phrases"].to_pylist(), dtype=object)
    frame.insert(opinions.column_names.index("phrases"), "phrases", phrases)
    return frame


def texts_in(
    names: Sequence[Any], cells_of: Callable[[Any], list[Any]], text_column: Any
) -> list[Any]:
    """Return the text of each row of a table that has the columns `names`.

    `cells_of` gives a column's values. `text_column` is a name or a list of names, whose cells
    are joined as `score` joins them.
    """
    wanted = list(text_column) if isinstance(text_column, list) else [text_column]
    for name in wanted or [None]:
        if list(names).count(name) != 1:
            raise InputError(
                f"There must be one column {name!r}. The columns are: {', '.join(map(str, names))}."
            )
    headings = list(map(str, wanted))
    if len(wanted) == 1 and not heading(headings[0]):
        return cells_of(wanted[0])
    rows = zip(*map(cells_of, wanted), strict=True)
    return [joined_text(headings, map(storable, row)) for row in rows]


def analyze_frame(
    analyze: Callable[[list[Any], Any], list[Analysis]],
    frame: "pd.DataFrame",
    text_column: Any,
    aspects_column: Any = None,
) -> "pd.DataFrame":
    """Return a row for each opinion in a pandas table, on the index of the row that gave it.

    `analyze` is an Analyzer's method. A row with no opinion, or with an error, gives no row.
    """
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"analyze_frame takes a pandas DataFrame, not a {type(frame).__name__}.")

    def cells_of(name: Any) -> list[Any]:
        return list(frame[name].astype(object).where(frame[name].notna(), None))

    texts = texts_in(frame.columns.tolist(), cells_of, text_column)
    if aspects_column is not None and aspects_column not in frame.columns:
        raise InputError(f"There is no column {aspects_column!r} of aspects.")
    analyses = analyze(texts, None if aspects_column is None else cells_of(aspects_column))
    if failed := [position for position, analysis in enumerate(analyses) if analysis.error]:
        log.warning(
            "%s of %s rows were not analysed. The first is %s: %s.",
            *(f"{len(failed):,}", f"{len(texts):,}"),
            *(frame.index[failed[0]], analyses[failed[0]].error),
        )
    table, parents = opinion_table(texts, result_columns(analyses)["opinions"])
    return to_frame(table).set_axis(frame.index.take(parents.to_numpy()))
