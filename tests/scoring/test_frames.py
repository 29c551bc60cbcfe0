"""Types of kept columns, and DataFrames in and out."""

import io
import json
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pyarrow import parquet

import ray_absa
from helpers import scored_rows
from ray_absa import InputError, Scorer, read_scores
from ray_absa.frames import OPINION_COLUMNS
from ray_absa.records import opinion_type
from ray_absa.scoring import parts
from ray_absa.scoring.flat import export

pytestmark = pytest.mark.usefixtures("analysed")

TEXTS = ["The pizza was great.", None, "The waiter was rude."]


def test_the_flat_columns_cover_every_field_of_an_opinion():
    assert set(opinion_type().names) - set(OPINION_COLUMNS) == {"probabilities"}


def test_parquet_types_are_kept_and_can_be_exported(tmp_path, out):
    kept = {
        "stars": pa.array([5, None, 1], pa.int8()),
        "weight": pa.array([0.5, 1.0, float("inf")]),
        "price": pa.array([Decimal("1.10")] * 3),
        "date": pa.array([19000, 19001, 2**31 - 1], pa.date32()),
        "seen": pa.array([1, 2, 3], pa.timestamp("ns", "UTC")),
        "tags": pa.array([["=a"], [], None]),
        "user": pa.array([{"age": 30}] * 3),
    }
    parquet.write_table(pa.table({"text": TEXTS} | kept), tmp_path / "a.parquet")
    ray_absa.score(tmp_path / "a.parquet", out, keep=list(kept), format="csv")
    assert parquet.read_table(out / "scores", columns=list(kept)).equals(pa.table(kept))
    export(out, "jsonl")
    first = json.loads((out / "opinions.jsonl").read_text().splitlines()[0])
    assert (first["stars"], first["date"], first["tags"]) == (5, "2022-01-08", ["=a"])
    assert "Infinity" not in (out / "opinions.jsonl").read_text()


def test_json_types_are_kept_and_agree_between_parts(write, out, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 1)
    kept = {
        "whole": ([None, 2**62, ""], [None, 2**62, None]),
        "number": ([1, 2.5, None], [1.0, 2.5, None]),
        "truth": ([True, None, False], [True, None, False]),
        "tags": ([[], ["a"], None], [[], ["a"], None]),
        "mixed": ([5, "n/a", True], ["5", "n/a", "true"]),
        "nested": ([{}, {"a": 1}, None], ["{}", '{"a": 1}', None]),
    }
    rows = ({"text": "good tea"} | {name: kept[name][0][n] for name in kept} for n in range(3))
    ray_absa.score(write("a.jsonl", "\n".join(map(json.dumps, rows))), out, keep=list(kept))
    stored = parquet.read_table(out / "scores", columns=list(kept))
    assert stored.to_pydict() == {name: expected for name, (_, expected) in kept.items()}
    assert stored.schema.types[:3] == [pa.int64(), pa.float64(), pa.bool_()]


def test_a_workbooks_dates_and_ratings_are_found_and_keep_their_types(write, out):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Review", "Review Date", "Stars"])
    book.active.append(["good tea", date(2024, 1, 5), 5])
    book.active.append(["bad tea", datetime(2024, 2, 5, 9, 30), None])
    book.save(buffer)
    options = ray_absa.score(write("a.xlsx", buffer.getvalue()), out)["report"]
    assert (options["date_column"], options["rating_column"]) == ("Review Date", "Stars")
    assert [(row["Review Date"], row["Stars"]) for row in scored_rows(out)] == [
        (datetime(2024, 1, 5), 5),
        (datetime(2024, 2, 5, 9, 30), None),
    ]


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frame_is_scored_and_can_be_repeated(table, out):
    frame = table({"id": [7, 8, 9], "review": TEXTS, "stars": [5, 3, 1]})
    assert ray_absa.score(frame, out) == ray_absa.score(frame, out)
    rows = [(row["source"], row["id"], row["text"], row["stars"]) for row in scored_rows(out)]
    assert rows == list(zip(["DataFrame"] * 3, "789", TEXTS, [5, 3, 1], strict=True))


def test_a_frames_named_index_and_mixed_columns(out):
    index = pd.Index(["a", "b", "c"], name="review_id")
    frame = pd.DataFrame({"text": TEXTS, "size": [1, "XL", np.nan], 0: [{}] * 3}, index)
    ray_absa.score(frame, out, keep="size")
    assert [(r["id"], r["size"]) for r in scored_rows(out)] == [
        ("a", "1"),
        ("b", "XL"),
        ("c", None),
    ]
    with pytest.raises(InputError, match="whole table"):
        ray_absa.score(frame["text"], out)


def test_analyze_frame_agrees_with_analyze_and_read_scores(analyzer, out):
    frame = pd.DataFrame({"body": TEXTS}, index=["x", "y", "x"])
    table = analyzer.analyze_frame(frame, "body")
    analyses = analyzer.analyze(TEXTS)
    opinions = [opinion for analysis in analyses for opinion in analysis.opinions]
    assert table.index.tolist() == ["x"] * len(opinions) != []
    assert table["p_positive"].tolist() == [o.probabilities["positive"] for o in opinions]
    assert table["phrases"].tolist() == [o.to_dict()["phrases"] for o in opinions]
    terms = table[table["kind"] == "term"]
    assert terms[["aspect", "polarity", "start", "sentence"]].to_numpy().tolist() == [
        ["pizza", "positive", 4, TEXTS[0]],
        ["waiter", "negative", 4, TEXTS[2]],
    ]
    ray_absa.score(frame, out)
    scores = read_scores(out)
    assert scores.columns.tolist() == ["source", "row", "id", *table.columns]
    pd.testing.assert_frame_equal(scores[table.columns], table.reset_index(drop=True))


def test_analyze_frame_joins_columns_and_tells_of_failures(analyzer, caplog):
    frame = pd.DataFrame({"pros": ["The pizza was great.", "x" * 10**6], "cons": [None, "y"]})
    table = analyzer.analyze_frame(frame, ["pros", "cons"])
    assert table.loc[[0]].query("kind == 'term'")["start"].tolist() == [len("Pros: The ")]
    assert "1 of 2 rows were not analysed. The first is 1: too long" in caplog.text
    assert analyzer.analyze_frame(frame[:0], "pros").columns.equals(table.columns)
    with pytest.raises(InputError, match="The columns are: pros, cons"):
        analyzer.analyze_frame(frame, "text")


@pytest.mark.parametrize("form", [dict, pd.DataFrame, pa.table])
def test_scorer_takes_each_form_of_batch(analyzer, form):
    batch = {"review": np.array(TEXTS, object), "language": np.array(["a", "b", "c"], object)}
    assert Scorer("review")(form(batch)).to_pylist() == [
        {"review": text, "input_language": language, **result.to_dict(), "outcome": result.outcome}
        for text, language, result in zip(TEXTS, "abc", analyzer.analyze(TEXTS), strict=True)
    ]
