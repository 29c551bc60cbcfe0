"""Specs, and the manifests in cluster/."""

import gzip
import json
from importlib.resources import files

import jsonschema
import pytest
import yaml

from helpers import ROOT, run
from ray_absa import InputError
from ray_absa.endpoint.settings import ServeSettings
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
    assert "Most praised" in run("run", "jobs/score.yaml", "-o", tmp_path, cwd=ROOT).stdout
    assert "By restaurant" in (tmp_path / "report.html").read_text()


def closed(schema):
    """The published schemas let a misspelt key pass."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        if schema.get("type") == "object" and "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return schema


@pytest.mark.parametrize("kind", ["raycluster", "rayjob", "rayservice"])
def test_the_kuberay_manifests(real_data, kind):
    with gzip.open(real_data / f"kuberay/ray.io_{kind}s.yaml.gz") as file:
        versions = yaml.load(file, yaml.CSafeLoader)["spec"]["versions"]
    (schema,) = (closed(v["schema"]["openAPIV3Schema"]) for v in versions if v["name"] == "v1")
    manifest = yaml.safe_load((ROOT / f"cluster/{kind}.yaml").read_text())
    validator = jsonschema.Draft4Validator(schema)
    validator.validate(manifest)
    manifest["spec"]["misspelt"] = 1
    assert not validator.is_valid(manifest)


def test_the_serve_and_launcher_configs():
    from ray.serve.schema import ServeDeploySchema

    service = yaml.safe_load((ROOT / "cluster/rayservice.yaml").read_text())
    config = ServeDeploySchema(**yaml.safe_load(service["spec"]["serveConfigV2"]))
    assert not ServeSettings.of(config.applications[0].args).behind_gateway
    schema = json.loads((files("ray") / "autoscaler/ray-schema.json").read_text())
    jsonschema.validate(yaml.safe_load((ROOT / "cluster/aws.yaml").read_text()), schema)
