"""Scoring as one step of a user's own Ray Data pipeline."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from ray_absa.frames import RESULT_TYPES, result_columns, texts_in
from ray_absa.inference.categories import Categories
from ray_absa.inference.loading import Setup
from ray_absa.scoring.schema import output_name


class Scorer:
    """A class for `Dataset.map_batches`, which adds the results to each row.

    The new columns are `opinions`, `language`, `error` and `outcome`, as in a scored dump. A
    column that has one of those names already becomes `input_NAME`.

    Args:
        text_column: the column of reviews, or a list of columns to join.
        aspects_column: a column with a list of aspects to judge, in place of finding them.
        threads: the cores that each worker uses; Ray gives it one unless told otherwise.

    The other arguments are those of `ray_absa.load`.
    """

    def __init__(
        self,
        text_column: str | list[str] = "text",
        *,
        aspects_column: str | None = None,
        model: str | Path | None = None,
        lexicon: str | Path | None = None,
        overrides: str | Path | None = None,
        categories: Categories | None = None,
        threads: int = 1,
        device: str = "auto",
    ) -> None:
        self._text_column, self._aspects_column = text_column, aspects_column
        self._analyzer = Setup.of(model, lexicon, overrides, categories).load(threads, device)

    def __call__(self, batch: Any) -> pa.Table:
        """Return a batch of NumPy arrays, pandas or Arrow as an Arrow table with its results."""
        table = _as_table(batch)

        def cells_of(name: str) -> list[Any]:
            return list(table[name].to_pylist())

        texts = texts_in(table.column_names, cells_of, self._text_column)
        aspects = cells_of(self._aspects_column) if self._aspects_column else None
        names = [output_name(name) if name in RESULT_TYPES else name for name in table.column_names]
        columns = dict(zip(names, table.columns, strict=True))
        return pa.table(columns | result_columns(self._analyzer.analyze(texts, aspects)))


def _as_table(batch: Any) -> pa.Table:
    def column(values: Any) -> pa.Array:
        is_tensor = getattr(values, "ndim", 1) > 1
        return pa.array(values.tolist() if is_tensor else values, from_pandas=True)

    if isinstance(batch, pa.Table):
        return batch
    if isinstance(batch, Mapping):
        return pa.table({name: column(values) for name, values in batch.items()})
    return pa.Table.from_pandas(batch, preserve_index=False)
