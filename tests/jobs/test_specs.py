"""Specs, and the kind of job that each is."""

import pytest

from helpers import ROOT, run
from ray_absa import InputError
from ray_absa.jobs.registry import job_of
from ray_absa.specs import read_fields, with_settings


@pytest.mark.parametrize("path", sorted(ROOT.glob("jobs/**/*.yaml")), ids=lambda path: path.stem)
def test_each_job_is_valid_and_is_what_its_comment_runs(path):
    fields = read_fields(path)
    job = job_of(fields if "steps" in fields else fields | {"output": "out"})
    assert any(f"ray-absa {name} jobs/" in path.read_text() for name in (job.kind, "run", "submit"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"data": ["a.csv"], "epoch": 3}, "epoch: Extra inputs"),
        ({"data": ["a.csv"], "architecture": "lcf"}, "no architecture 'lcf'"),
        ({"data": ["a.csv"], "grid": {"epochs": [1, 0]}}, r"(?s)epochs=0.*greater than 0"),
        ({"data": ["a.csv"], "folds": 6, "baseline": "x"}, "not one of the runs"),
        ({"data": ["a.csv"], "search": {"epochs": {"low": 3, "high": 1}}}, "low must be under"),
        ({"inputs": "a.csv", "group-by": "shop"}, "group-by: Extra inputs"),
        ({"inputs": "a.csv", "workers": 0}, "at least 1"),
        ({"inputs": "a.csv", "output": None}, "has no output"),
    ],
)
def test_a_bad_spec_is_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        job_of({"output": "out"} | fields)


def test_settings_reach_nested_keys():
    assert with_settings({"a": [{"b": 1}]}, ["a.0.b=[2]", "c=x=y"]) == {
        "a": [{"b": [2]}],
        "c": "x=y",
    }
    with pytest.raises(InputError, match="KEY=VALUE"):
        with_settings({}, ["epochs"])


def test_run_takes_a_scoring_spec(tmp_path):
    assert "Problems:" in run("run", "jobs/score.yaml", "-o", tmp_path, cwd=ROOT).stdout
    assert "By restaurant" in (tmp_path / "report.html").read_text()
