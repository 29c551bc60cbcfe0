"""A DataFrame as the input of `score`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from ray_absa.errors import InputError
from ray_absa.readers.files import local_file
from ray_absa.readers.input_file import InputFile
from ray_absa.readers.table import storable
from ray_absa.storage.scratch import scratch_folder

NAME = "DataFrame"  # its `source` in the output


def is_frame(inputs: object) -> bool:
    """Return whether `inputs` is a table of pandas, Polars or Arrow."""
    return hasattr(inputs, "__arrow_c_stream__")


@contextmanager
def frame_as_file(frame: Any) -> Iterator[InputFile]:
    """Yield a temporary Parquet file of `frame`, which can be read again and fingerprinted."""
    try:
        table = _from_pandas(frame) if isinstance(frame, pd.DataFrame) else pa.table(frame)
    except (pa.ArrowException, TypeError) as error:
        raise InputError(f"score takes a whole table, or paths of files: {error}") from error
    with scratch_folder() as folder:
        parquet.write_table(table, folder / "frame.parquet")
        yield local_file(folder / "frame.parquet", NAME)


def _from_pandas(frame: pd.DataFrame) -> pa.Table:
    """A named index becomes columns, since it often holds the ids."""

    def column(values: pd.Series) -> pa.Array:
        try:
            array = pa.array(values, from_pandas=True)
            parquet.write_table(pa.table([array[:1]], ["first"]), pa.BufferOutputStream())
        except (pa.ArrowException, OverflowError, UnicodeError):  # mixed types, or Python objects
            cells = values.astype(object).where(values.notna(), None)
            return pa.array(map(storable, cells), pa.string())
        return array

    if levels := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(levels)
    return pa.table([column(values) for _, values in frame.items()], list(map(str, frame.columns)))
