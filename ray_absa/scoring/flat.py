"""The scores as a flat table, one opinion a row, for spreadsheets and scripts."""

import json
from collections.abc import Iterable

import pyarrow as pa
from pyarrow import compute as pc
from pyarrow import csv

from ray_absa.records import POLARITIES
from ray_absa.storage.storage_path import StoragePath

_FORMULA_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
_PLAIN_NUMBER = r"^-\d+(\.\d+)?$"
_LONGEST_SENTENCE = 2000  # characters; a run-on review would be repeated for each of its terms


def write_flat(batches: Iterable[pa.Table], path: StoragePath) -> None:
    with path.replacing() as file:
        for number, table in enumerate(map(_flatten, batches)):
            if path.name.endswith(".jsonl"):
                rows = (row for batch in table.to_batches(4096) for row in batch.to_pylist())
                file.writelines(json.dumps(row).encode() + b"\n" for row in rows)
                continue
            if number == 0:
                file.write("\ufeff".encode())  # without the mark, Excel does not read UTF-8
            names = _as_text(pa.array(table.column_names)).to_pylist()
            safe = pa.table([_as_text(column) for column in table.columns], names)
            csv.write_csv(safe, file, csv.WriteOptions(include_header=number == 0))


def _flatten(scores: pa.Table) -> pa.Table:
    opinions = pc.list_flatten(scores["opinions"]).combine_chunks()
    parents = pc.list_parent_indices(scores["opinions"])
    reviews = scores.drop_columns(["text", "opinions", "error"]).take(parents)
    columns = {name: reviews[name] for name in reviews.column_names[:3]}
    columns |= {name: opinions.field(name) for name in ("aspect", "kind", "polarity")}
    columns |= {f"p_{name}": opinions.field("probabilities").field(name) for name in POLARITIES}
    offsets = ("start", "end", "sentence_start", "sentence_end")
    columns |= {name: opinions.field(name) for name in offsets}

    texts = scores["text"].to_pylist()
    places = (columns[name].to_pylist() for name in ("start", "sentence_start", "sentence_end"))
    sentences = []
    for parent, term_start, start, end in zip(parents.to_pylist(), *places, strict=True):
        start = max(start, min(end - _LONGEST_SENTENCE, (term_start or 0) - _LONGEST_SENTENCE // 2))
        sentences.append(texts[parent][start : min(end, start + _LONGEST_SENTENCE)])
    columns["sentence"] = pa.array(sentences, pa.large_string())
    return pa.table(columns | {name: reviews[name] for name in reviews.column_names[3:]})


def _as_text(column: pa.Array) -> pa.Array:
    """An apostrophe tells a spreadsheet that what follows is not a formula."""
    if column.type not in (pa.string(), pa.large_string()):
        return column
    marked = pc.replace_substring_regex(column, _FORMULA_START, r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(column, _PLAIN_NUMBER), column, marked)
