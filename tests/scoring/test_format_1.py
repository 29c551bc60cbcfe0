"""`format_1/scored` was written by the first release, from the two files beside it, with

ray-absa score reviews.csv more.jsonl -o scored --keep shop --group-by category \\
    --date-column date --format csv
"""

import csv
import json
import shutil
from pathlib import Path

import pytest
from pyarrow import parquet

import ray_absa
from helpers import run, scored_rows
from ray_absa import InputError
from ray_absa.inference.loading import Setup
from ray_absa.scoring.flat import export, read_scores
from ray_absa.scoring.output import OutputFolder


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "old") / "scored"


def flat_rows(folder):
    with (folder / "opinions.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_row_and_field_is_read(old):
    rows = [row for table in OutputFolder(old).batches() for row in table.to_pylist()]
    outcomes = ["scored", "scored", "empty", "not_english", "malformed", "scored", "scored"]
    assert [row.pop("outcome") for row in rows] == outcomes
    assert [row.pop("language") for row in rows] == ["en", "en", None, None, None, "en", "en"]
    for row in rows:
        row["category"] = row.pop("input_category")
        for opinion in row["opinions"]:
            assert [opinion.pop(key) for key in ("category", "mentioned", "phrases")] == [
                None,
                None,
                [],
            ]
    assert rows == scored_rows(old)


def test_the_flat_table_has_what_it_had(old):
    before = flat_rows(old)
    assert run("export", old).stdout.strip() == str(old / "opinions.csv")
    after = [row | {"category": row["input_category"]} for row in flat_rows(old)]
    assert [{key: row[key] for key in before[0]} for row in after] == before
    assert read_scores(old)["aspect"].tolist() == [row["aspect"] for row in before]


def test_the_report_is_drawn_again_with_its_options(old):
    assert run("report", old).returncode == 0
    assert "breakfast" in (old / "report.html").read_text()
    assert len(read_scores(old)) == 10


def test_a_missing_part_is_noticed(old):
    (old / "scores/part-00001-0000000000.parquet").unlink()
    with pytest.raises(InputError, match="1 rows are missing"):
        export(old, "jsonl")


def test_overwrite_knows_its_files_from_the_users(old, analysed):
    (old / "opinions.jsonl").write_text("mine")
    ray_absa.score(old.parent / "more.jsonl", old, overwrite=True)
    assert len(scored_rows(old)) == 1 and not (old / "opinions.csv").exists()
    assert (old / "opinions.jsonl").read_text() == "mine"


def test_it_can_be_appended_to_with_the_same_model(old, write, analysed, monkeypatch):
    summary = json.loads((old / "summary.json").read_text())
    used = {key: summary[key] for key in ("model", "lexicon", "overrides", "domain", "categories")}
    monkeypatch.setattr(Setup, "describe", lambda _: used)
    week = write("week.csv", "id,text,category\na2,Awful coffee.,lunch\nc1,Good tea.,lunch\n")
    assert ray_absa.score(week, old, append=True)["rows"] == 8
    assert len({parquet.read_schema(path).to_string() for path in old.glob("scores/*")}) == 1
    assert [row["id"] for row in scored_rows(old)][-3:] == ["b1", "a2", "c1"]


def test_a_newer_format_is_refused(old):
    (old / ".ray-absa-run.json").write_text('{"format_version": 99}')
    with pytest.raises(InputError, match="newer ray-absa"):
        read_scores(old)
