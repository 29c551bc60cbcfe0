"""The clauses that hold a part's complaints and praise, with the topic vector of each.

They are stored beside the part, so that the report finds and counts themes without the model.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute as pc
from pyarrow import parquet

CLAUSES = "clauses"  # a folder beside the scores, with a file of the same name for each part

# A vector is stored in steps of 1/50. That moves a cosine by about 0.01, and compresses well.
_STEPS = 50


def encode_clauses(reviews: pa.Table, analyses: Sequence[Any]) -> bytes:
    """Return a Parquet file of the clauses in `analyses`, which are those of a part's `reviews`."""
    found = {
        (position, clause.start, clause.end, clause.polarity): clause.vector
        for position, analysis in enumerate(analyses)
        for clause in analysis.clauses
        if clause.polarity != "neutral"
    }
    types = {"row": pa.int64(), "start": pa.int32(), "end": pa.int32(), "polarity": pa.string()}
    columns = {
        name: pa.array([key[position] for key in found], type)
        for position, (name, type) in enumerate(types.items())
    }
    if pc.count_distinct(reviews["source"]).as_py() > 1:
        columns["source"] = reviews["source"].take(columns["row"])
    columns["row"] = reviews["row"].take(columns["row"])
    steps = np.rint(np.array(list(found.values()), np.float32) * _STEPS).astype(np.int8)
    columns["vector"] = pa.array([vector.tobytes() for vector in steps], pa.binary())
    sink = pa.BufferOutputStream()
    parquet.write_table(
        pa.table(columns), sink, compression="zstd", use_dictionary=False, write_statistics=False
    )
    return bytes(sink.getvalue())


def positions_in(reviews: pa.Table, rows: pa.Table) -> pa.ChunkedArray:
    """Return the position of each of `rows` among the `reviews` of a part, or null.

    Rows are known by their `row`, and by their `source` if they have that column.
    """
    sources = pc.unique(reviews["source"])

    def keys(table: pa.Table) -> pa.ChunkedArray:
        if "source" not in rows.column_names:
            return table["row"]
        numbers = pc.index_in(table["source"], sources)
        return pc.add(pc.multiply(table["row"], len(sources)), numbers)

    return pc.index_in(keys(rows), keys(reviews).combine_chunks())


def decode_vectors(stored: pa.ChunkedArray) -> NDArray[np.float32]:
    """Return the `vector` column of such a file as a matrix, with a row for each clause."""
    if not len(stored):
        return np.zeros((0, 0), np.float32)
    width = len(stored[0].as_py())
    packed = stored.cast(pa.binary(width)).combine_chunks()
    steps = np.frombuffer(packed.buffers()[1], np.int8, len(packed) * width, packed.offset * width)
    return np.multiply(steps.reshape(-1, width), 1 / _STEPS, dtype=np.float32)
