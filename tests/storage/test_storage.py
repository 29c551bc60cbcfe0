"""Shared storage, on a local S3 server."""

import gzip
import json
import time
from types import SimpleNamespace

import pytest

import ray_absa
from helpers import ROOT, run, scored_rows, wait_for
from ray_absa import InputError
from ray_absa.inference.folder import BUNDLED
from ray_absa.report.redrawing import redraw
from ray_absa.scoring import parts
from ray_absa.scoring.output import OutputFolder
from ray_absa.storage import lease
from ray_absa.storage.paths import shown
from ray_absa.storage.storage_path import StoragePath

EXAMPLE = ROOT / "examples/reviews.csv"


@pytest.fixture(autouse=True)
def quick(s3, monkeypatch, tmp_path):
    monkeypatch.setattr(lease, "RENEWAL_SECONDS", 0.2)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_input(s3, tmp_path):
    s3.put_object(Bucket="shop", Key="in/a.csv.gz", Body=gzip.compress(b"text\ngood tea"))
    s3.put_object(Bucket="shop", Key="in/b c.jsonl", Body=b'{"text": "bad tea"}')
    for url, engine, texts in (
        ("s3://shop/in/a.csv.gz", "local", ["good tea"]),
        ("s3://shop/in/*.jsonl", "local", ["bad tea"]),
        ("s3://shop/in/", "ray", ["good tea", "bad tea"]),
    ):
        assert run("score", url, "-o", tmp_path, "--overwrite", "--engine", engine).returncode == 0
        assert [row["text"] for row in scored_rows(tmp_path)] == texts
    assert "no file of reviews" in run("score", "s3://shop/none", "-o", tmp_path).stderr


def test_output_resumes_and_equals_a_local_one(tmp_path, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 10)
    ray_absa.score(EXAMPLE, tmp_path)
    ray_absa.score(EXAMPLE, "s3://shop/out", format="csv")
    folder = OutputFolder("s3://shop/out")
    # As a break leaves it: one part lost, one not yet moved, and no summary.
    lost, unmoved, *_ = folder.stored_parts()
    lost.remove()
    folder.files.move(f"scores/{unmoved.name}", f"_unfinished/scores/{unmoved.name}")
    (folder.path / "summary.json").remove()
    ray_absa.score(EXAMPLE, "s3://shop/out", format="csv")
    assert [row for table in folder.batches() for row in table.to_pylist()] == scored_rows(tmp_path)
    names = {file.name for file in folder.path.children() if not file.name.startswith(".")}
    assert names == {"opinions.csv", *(file.name for file in tmp_path.glob("[!.]*"))}
    assert redraw("s3://shop/out") == "s3://shop/out/report.html"


def test_a_live_lease_is_respected_and_a_dead_one_is_not(monkeypatch):
    folder = StoragePath.of("s3://shop/leased")

    def until_renewed(seconds):
        seen = (folder / ".ray-absa-lock").read_bytes()
        wait_for(lambda: (folder / ".ray-absa-lock").read_bytes() != seen)

    with folder.locked(), monkeypatch.context() as patch:
        # However slow the renewals are, the holder trusts them and the rival waits for one.
        patch.setattr(lease, "time", SimpleNamespace(time=time.time, sleep=until_renewed))
        patch.setattr(lease, "_DOUBTED_AFTER", float("inf"))
        with pytest.raises(InputError, match="Another run"), folder.locked():
            pass
    (folder / ".ray-absa-lock").write_bytes(b"left by a killed run")
    with folder.locked():
        assert (folder / ".ray-absa-lock").read_bytes() != b"left by a killed run"


def test_a_model_is_fetched_once_and_credentials_are_not_recorded(analyzer, tmp_path):
    for file in BUNDLED.iterdir():
        (StoragePath.of("s3://shop/model") / file.name).copy_from(file)
    model, lexicon = (f"s3://me:hush@shop/model{name}" for name in ("", "/lexicon.csv"))
    copy = StoragePath.of(model).local_copy() / "weights.safetensors"
    fetched_at = copy.stat().st_mtime_ns
    assert ray_absa.load(model).analyze(["good tea"]) == analyzer.analyze(["good tea"])
    summary = ray_absa.score(EXAMPLE, tmp_path / "out", model=model, lexicon=lexicon)
    assert summary["model"]["name"] == "s3://shop/model" and "hush" not in json.dumps(summary)
    assert copy.stat().st_mtime_ns == fetched_at
    assert shown("s3://a:b@shop/c@d.csv?region=x") == "s3://shop/c@d.csv"


def test_a_place_can_be_opened_again_and_prints_no_secret():
    options = "?region=eu-west-1&endpoint_override=127.0.0.1:1"
    place = StoragePath.of(f"s3://key:secret@bucket/a/model{options}").parent / "work folder"
    assert place.url == f"s3://key:secret@bucket/a/work%20folder{options}"
    assert StoragePath.of(place.url).path == place.path == "bucket/a/work folder"
    assert "secret" not in f"{place} {place!r}"
