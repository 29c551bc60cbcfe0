import csv
import gzip
import inspect
import json
import shutil

import pyarrow as pa
import pytest
from pyarrow import parquet

import ray_absa
from helpers import ROOT, run, scored_rows
from ray_absa import InputError
from ray_absa.cli import score as cli
from ray_absa.scoring.output import OutputFolder
from ray_absa.scoring.spec import ScoreSpec

EXAMPLE = ROOT / "examples/reviews.csv"


def test_the_command_agrees_with_python(analyzer, out):
    result = run("score", EXAMPLE, "-o", out, "--keep", "restaurant,DATE", "--workers", 1)
    assert result.returncode == 0 and "'review'" in result.stderr and "Problems" in result.stdout
    with EXAMPLE.open(newline="", encoding="utf-8") as file:
        reviews = list(csv.DictReader(file))
    analyses = analyzer.with_categories("restaurant").analyze(
        [review["review"] for review in reviews]
    )
    assert scored_rows(out) == [
        {"source": str(EXAMPLE), "row": n, "id": r["id"], "text": r["review"]}
        | analysis.to_dict()
        | {"outcome": analysis.outcome, "restaurant": r["restaurant"], "DATE": r["date"]}
        for n, (r, analysis) in enumerate(zip(reviews, analyses, strict=True))
    ]
    summary = json.loads((out / "summary.json").read_text())
    assert (summary["engine"], summary["status"], summary["model"]["name"]) == (
        "local",
        "complete",
        "bundled",
    )


def test_every_row_is_accounted_for(write, out):
    texts = [
        "good tea",
        " ",
        None,
        "x" * 1_000_001,
        "Il cibo era molto buono ma il servizio era lento.",
    ]
    lines = [*(json.dumps({"text": text}) for text in texts), "{broken"]
    summary = ray_absa.score(write("a.jsonl", "\n".join(lines)), out)
    counted = {name: count for name, count in summary["outcomes"].items() if count}
    assert counted == {"scored": 1, "empty": 2, "too_long": 1, "not_english": 1, "malformed": 1}
    rows = scored_rows(out)
    assert [row["text"] for row in rows] == [*texts, "{broken"]
    assert [bool(row["opinions"]) for row in rows] == [True] + [False] * 5


def test_given_aspects(write, out):
    cells = ["cake; price", '[{"start": 5, "end": 8}]', "", "[]", '[{"term": "soup"}]', "[oops"]
    lines = [json.dumps({"text": "good tea, bad cake", "ask": cell}) for cell in cells]
    ray_absa.score(write("a.jsonl", "\n".join(lines)), out, aspects_column="ask")
    rows = scored_rows(out)
    found = [[o["aspect"] for o in row["opinions"]] for row in rows]
    assert (found[0], found[1], found[2][:2], found[3]) == (
        ["cake", "price"],
        ["tea"],
        ["tea", "cake"],
        [],
    )
    assert [(row["error"] or "")[:10] for row in rows] == [""] * 4 + ["bad aspect"] * 2


def test_aspects_and_numbers_from_parquet(tmp_path, out):
    rows = [{"id": 2**62 + 1, "text": "good tea", "ask": [{"term": "tea"}, {"category": "food"}]}]
    parquet.write_table(pa.Table.from_pylist(rows), tmp_path / "a.parquet")
    ray_absa.score(tmp_path / "a.parquet", out, aspects_column="ask")
    (row,) = scored_rows(out)
    assert (row["id"], [o["kind"] for o in row["opinions"]]) == (
        str(2**62 + 1),
        ["term", "category"],
    )


def test_flat_tables_keep_formulas_as_text(write, out):
    path = write("a.csv", "id,text,source,n\n@7,=1+1 great pizza,+web,-5\n")
    summary = ray_absa.score(path, out, keep=["source", "n"], format="csv")
    with (out / "opinions.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == summary["opinions"]
    cells = [rows[0][name] for name in ("id", "sentence", "input_source", "n", "aspect")]
    assert cells == ["'@7", "'=1+1 great pizza", "'+web", "-5", "pizza"]
    ray_absa.score(path, out, keep=["source", "n"], format="jsonl")
    lines = [json.loads(line) for line in (out / "opinions.jsonl").read_text().splitlines()]
    assert (len(lines), lines[0]["id"]) == (len(rows), "@7")


def test_another_run_into_the_same_folder_is_refused(write, out):
    path = write("a.csv", "text\ngood tea\n")
    first = ray_absa.score(path, out)
    assert ray_absa.score(path, out) == first
    with pytest.raises(InputError, match="other lexicon"):
        ray_absa.score(path, out, lexicon=write("l.csv", "word,value\ngood,1\n"))
    with pytest.raises(InputError, match="other overrides"):
        ray_absa.score(path, out, overrides=ROOT / "examples/overrides.csv")
    model = shutil.copytree(ROOT / "ray_absa/bundled", out.parent / "model")
    config = json.loads((model / "config.json").read_text()) | {"term_threshold": 0.9}
    (model / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="other model"):
        ray_absa.score(path, out, model=model)
    path.write_text("text\npoor tea\n")
    with pytest.raises(InputError, match="other input"):
        ray_absa.score(path, out)
    assert scored_rows(out)[0]["text"] == "good tea"
    (out / "notes.txt").write_text("mine")
    ray_absa.score(path, out, overwrite=True)
    assert [row["text"] for row in scored_rows(out)] == ["poor tea"]
    assert (out / "notes.txt").read_text() == "mine"


def test_a_second_run_at_once_is_refused(out):
    with OutputFolder(out).locked():
        result = run("score", EXAMPLE, "-o", out)
    assert result.returncode == 1 and "Another run" in result.stderr


@pytest.mark.parametrize(
    "name", ["report.html", "summary.json", "scores/mine.parquet", "opinions.csv"]
)
def test_the_users_files_are_never_replaced(write, out, name):
    mine = write(f"out/{name}", "mine")
    with pytest.raises(InputError, match="not written by ray-absa"):
        ray_absa.score(EXAMPLE, out, overwrite=True)
    assert mine.read_text() == "mine"


def test_output_inside_the_input_folder_is_not_read(write, tmp_path):
    write("a.csv", "text\ngood tea\n")
    for overwrite in (False, False, True):
        assert ray_absa.score(tmp_path, tmp_path / "out", overwrite=overwrite)["rows"] == 1


def test_a_truncated_archive_fails_and_is_not_mistaken_for_finished(write, out):
    lines = "".join(
        json.dumps({"id": n, "text": "", "pad": f"{n**9:x}" * 9}) + "\n" for n in range(30_000)
    )
    archive = gzip.compress(lines.encode())
    result = run("score", write("a.jsonl.gz", archive[: len(archive) * 3 // 4]), "-o", out)
    assert result.returncode == 1 and "cut short" in result.stderr
    assert not (out / "scores").exists() and not (out / "summary.json").exists()
    assert parquet.read_table(out / "_unfinished/scores").num_rows > 15_000
    assert "unfinished" in run("report", out).stderr


@pytest.mark.parametrize("content", ["id,text\n1,good tea\n" + "1,2,3\n" * 40, "id,text\n1,\n2,\n"])
def test_input_in_which_nearly_every_row_fails(write, out, content):
    for _ in range(2):
        with pytest.raises(InputError, match="Nearly every row failed"):
            ray_absa.score(write("a.csv", content), out)
    assert json.loads((out / "summary.json").read_text())["status"] == "failed"


def test_a_break_while_results_are_moved_is_mended(out):
    ray_absa.score(EXAMPLE, out)
    rows = scored_rows(out)
    (out / "summary.json").unlink()
    assert ray_absa.score(EXAMPLE, out)["rows"] == len(rows)
    assert scored_rows(out) == rows


def test_an_aspect_that_asks_for_too_many_opinions_costs_only_its_row(write, out):
    rows = [{"text": "good tea", "ask": "tea"}, {"text": "a " * 5000, "ask": "a;" * 5000}]
    ray_absa.score(write("a.jsonl", "\n".join(map(json.dumps, rows))), out, aspects_column="ask")
    assert [row["outcome"] for row in scored_rows(out)] == ["scored", "bad_aspect"]


def test_the_command_has_every_option_of_the_spec_with_its_default():
    arguments = inspect.signature(cli.score).parameters
    beside_the_spec = {"context", "output", "overwrite", "address", "workers", "gpus_per_worker"}
    assert arguments.keys() - beside_the_spec == ScoreSpec.model_fields.keys()
    defaults = {name: arguments[name].default for name in ScoreSpec.model_fields}
    assert ScoreSpec.of(defaults | {"inputs": "a.csv"}) == ScoreSpec(inputs=["a.csv"])


def test_a_misspelt_keyword_is_refused(out):
    with pytest.raises(InputError, match="text_colum"):
        ray_absa.score(EXAMPLE, out, text_colum="review")
