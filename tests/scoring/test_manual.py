"""The examples of docs/reading-scores.md, run in order as a reader would."""

import re
import subprocess
import sys
import textwrap

import pytest
from pyarrow import parquet

import ray_absa
from helpers import ROOT, scored_rows

PAGE = (ROOT / "docs/reading-scores.md").read_text()
*BLOCKS, PIPELINE = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


def test_pandas_and_sql_agree(capsys):
    summary = ray_absa.score("examples/reviews.csv", "dining", keep="restaurant")
    opinions, names = ray_absa.read_scores("dining"), {}
    for block in BLOCKS:
        exec(block, names)
    assert len(opinions) == summary["opinions"] and len(names["reviews"]) == summary["rows"]
    complaints = opinions.query("kind == 'category' and polarity == 'negative'")
    counts = complaints.groupby("aspect")["row"].nunique().to_dict()
    leading = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:3]
    assert f"{leading}\n" in capsys.readouterr().out
    assert set(names["opinions"].index) <= set(names["frame"].index)


def test_a_ray_data_pipeline_gives_the_results_of_score():
    private_ray = (
        "from ray_absa.distributed.runtime import ray_runtime\nwith ray_runtime(None, 2):\n"
    )
    code = "import ray_absa\n" + private_ray + textwrap.indent(PIPELINE, "    ")
    subprocess.run([sys.executable, "-c", code], check=True, timeout=400)
    ray_absa.score("examples/reviews.csv", "dining", categories="restaurant", workers=1)
    piped = parquet.read_table("scored").to_pylist()
    assert len(piped) == len(scored_rows("dining"))
    assert {row["review"]: row["opinions"] for row in piped} == {
        row["text"]: row["opinions"] for row in scored_rows("dining")
    }
