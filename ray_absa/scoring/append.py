"""Work out which rows of an appended dump are new, and which stored rows they replace."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute as pc

from ray_absa.errors import InputError
from ray_absa.records import Outcome
from ray_absa.scoring.cells import as_text
from ray_absa.scoring.output import OutputFolder
from ray_absa.scoring.parts import Work
from ray_absa.scoring.schema import from_parquet, output_name

_LONG_TEXT = 80  # characters; two people seldom write the same review of this length
_FEWEST_COPIES = 3
_MOST_COPIES = 0.1  # of the long reviews without an id
_MOST_EDITS = 20  # beyond this, ids that mostly have other texts are taken for row numbers


@dataclass(frozen=True)
class Changes:
    """The effect of an append."""

    new_rows: dict[int, set[int]]  # to score, by the number of their source
    superseded: dict[str, set[int]]  # the positions of the rows to drop, by their part
    unchanged: int  # rows of the input that are stored already


def plan_changes(folder: OutputFolder, work: Work, *, trust_ids: bool) -> Changes:
    """Compare the rows of `work` with those in `folder`.

    A row with a known id replaces the stored one, unless its text and kept cells are the same.
    Rows without ids are all new, unless they include every stored one, as a growing export does.
    Raises InputError where neither rule can be trusted. `trust_ids` says that the user named them.
    """
    stored_columns = folder.columns()
    # A column that only one side has says nothing about a change.
    compared = [
        output_name(name)
        for position, name in enumerate(work.kept)
        if output_name(name) in stored_columns
        and all(source.columns.keep[position] for source in work.sources.values())
    ]
    new = _new_rows(work, compared)
    old = _stored_rows(folder, new, compared)
    name = next(iter(work.sources.values())).name

    with_id = _latest(new[new["id"].notna()], old)
    known = with_id["id"].isin(old["id"])
    is_stored = _pairs(with_id, "content").isin(_pairs(old, "content"))
    # A broken row never takes the place of a review.
    edited = with_id[known & ~is_stored & ~with_id["is_broken"]]
    rewritten = int((~_pairs(edited, "text").isin(_pairs(old, "text"))).sum())
    stored_count = sum(part.rows for part in folder.parts())
    if not trust_ids and rewritten > max(_MOST_EDITS, min(len(with_id), stored_count) / 2):
        raise InputError(
            f"{rewritten:,} ids in {name} are in {folder.path} with other texts, so they may be "
            "row numbers. If they do identify reviews, say so with --id-column. If not, name "
            "another column with it, or rename that one."
        )
    without_id = _unseen(new[new["id"].isna()], old[old["id"].isna()], name)

    added = pd.concat([with_id[~is_stored], without_id])
    new_rows: dict[int, set[int]] = {number: set() for number in work.sources}
    new_rows |= _rows_by_place(added)
    superseded = _rows_by_place(old[old["id"].isin(edited["id"])])
    return Changes(new_rows, superseded, len(new) - len(added))


def _new_rows(work: Work, compared: Sequence[str]) -> pd.DataFrame:
    names = pa.array([source.name for source in work.sources.values()])
    numbers = np.array(list(work.sources))
    found = []
    for part in work.parts():
        if part.fault:
            raise InputError(f"{part.fault} Nothing was appended.")
        table = from_parquet(part.name, part.content)
        places = numbers[pc.index_in(table["source"], names).to_numpy()]
        found.append(_keys(table, compared, places))
    if not found:
        raise InputError("The input holds no reviews.")
    return pd.concat(found, ignore_index=True)


def _stored_rows(folder: OutputFolder, new: pd.DataFrame, compared: Sequence[str]) -> pd.DataFrame:
    """The stored rows that could be among the `new`: by their ids, or for want of any."""
    ids = pa.array(new["id"].dropna().unique(), pa.string())
    any_without_id = bool(new["id"].isna().any())
    found = [new[:0]]
    for bundle in folder.bundles():
        for name, content in bundle.items():
            stored = _ids(from_parquet(name, content, ["id"]))
            wanted = pc.if_else(stored.is_null(), any_without_id, pc.is_in(stored, ids))
            if pc.any(wanted).as_py():
                table = from_parquet(name, content, ["id", "text", "outcome", *compared])
                table = table.append_column("row", pa.array(range(len(table))))
                found.append(_keys(table.filter(wanted), compared, name))
    return pd.concat(found, ignore_index=True)


def _keys(table: pa.Table, compared: Sequence[str], place: np.ndarray | str) -> pd.DataFrame:
    """For each row: where it is, its id, and hashes of its text and of all its content."""

    def hashed(names: list[str]) -> np.ndarray:
        cells = pa.table([as_text(table[name]).fill_null("") for name in names], names)
        return np.asarray(pd.util.hash_pandas_object(cells.to_pandas(), index=False))

    is_long = pc.greater_equal(pc.utf8_length(table["text"].fill_null("")), _LONG_TEXT)
    is_broken = pc.equal(table["outcome"].fill_null(""), Outcome.MALFORMED.value)
    return pd.DataFrame(
        {
            "place": place,
            "row": table["row"].to_numpy(),
            "id": _ids(table).to_pandas().astype("str"),
            "text": hashed(["text"]),
            "content": hashed(["text", *compared]),
            "is_long": is_long.to_numpy(),
            "is_broken": is_broken.to_numpy(),
        }
    )


def _ids(table: pa.Table) -> pa.ChunkedArray:
    """The ids as they are compared. A blank one is none, and pandas may write 7 as 7.0."""
    ids = pc.replace_substring_regex(pc.utf8_trim_whitespace(table["id"]), r"^(\d+)\.0$", r"\1")
    return pc.if_else(pc.equal(ids, ""), None, ids)


def _latest(rows: pd.DataFrame, old: pd.DataFrame) -> pd.DataFrame:
    """Of the rows that share an id with a stored row or with an earlier file, only the last."""
    whole = rows[~rows["is_broken"]]
    is_known = whole["id"].isin(old["id"]) | (whole.groupby("id")["place"].transform("nunique") > 1)
    return rows.drop(whole.index[is_known & whole.duplicated("id", keep="last")])


def _unseen(rows: pd.DataFrame, old: pd.DataFrame, name: str) -> pd.DataFrame:
    """Those of `rows`, which have no ids, that are not stored."""

    def numbered(frame: pd.DataFrame) -> pd.MultiIndex:
        """The same review may have been written twice, and then counts twice."""
        return pd.MultiIndex.from_arrays([frame["content"], frame.groupby("content").cumcount()])

    is_copy = numbered(rows).isin(numbered(old))
    if is_copy.sum() == len(old):
        return rows[~is_copy]
    copies = int(rows["is_long"][is_copy].sum())
    if copies >= max(_FEWEST_COPIES, _MOST_COPIES * rows["is_long"].sum()):
        raise InputError(
            f"{name} repeats {int(is_copy.sum()):,} of the stored reviews, and has no ids to tell "
            "them by. Append a file of only the new reviews, or of all the reviews."
        )
    return rows


def _pairs(rows: pd.DataFrame, column: str) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(rows[["id", column]])


def _rows_by_place(rows: pd.DataFrame) -> dict[Any, set[int]]:
    return {key: set(group["row"].tolist()) for key, group in rows.groupby("place")}
