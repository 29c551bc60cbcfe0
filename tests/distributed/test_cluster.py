"""A head and two worker nodes, with a local S3 server as their shared storage."""

import csv
import io
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import psutil
import pytest
import requests
import yaml

import ray_absa
from helpers import ROOT, TERMS, WORDS, free_port, run, scored_rows, verdicts, wait_for
from ray_absa import InputError
from ray_absa.distributed.local_cluster import local_cluster
from ray_absa.distributed.resources import Resources
from ray_absa.experiments.cells import Planner
from ray_absa.jobs.registry import job_of
from ray_absa.scoring.output import OutputFolder
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Fold

pytestmark = pytest.mark.cluster

KEY = "a-key-for-the-tests"


@pytest.fixture(scope="module")
def cluster(s3, gate, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_ABSA_DATA", str(tmp_path_factory.mktemp("no-data")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        # Jobs must run in Ray's own Python, whichever one the nodes' PATH leads to.
        other = tmp_path_factory.mktemp("bin") / "python"
        other.write_text("#!/bin/sh\necho another Python; exit 1\n")
        other.chmod(0o755)
        patch.setenv("PATH", f"{other.parent}:{os.defpath}")
        with local_cluster(nodes=2, cpus=1, gpus=1, port=free_port()) as cluster:
            import ray

            ray.init(address=cluster.nodes.address, log_to_driver=False)
            yield cluster
            ray.shutdown()


@pytest.fixture
def submit(cluster, write):
    def submit(fields, *options, **process):
        spec = write("spec.yaml", yaml.safe_dump(fields))
        return run("submit", spec, "--address", cluster.dashboard, *options, **process)

    return submit


def upload(name, content):
    StoragePath.of(f"s3://shop/{name}").write_bytes(content)
    return f"s3://shop/{name}"


@pytest.fixture(scope="module")
def dump(s3):
    texts = (f"Good tea, {n} bad cakes." if n % 64 == 0 else "" for n in range(80_000))
    return upload("dump.jsonl", "\n".join(json.dumps({"text": text}) for text in texts).encode())


@pytest.fixture(scope="module")
def single_machine(dump, tmp_path_factory):
    ray_absa.score(dump, out := tmp_path_factory.mktemp("local"), engine="local")
    return scored_rows(out)


@pytest.fixture(scope="module")
def fit(s3, tiny_atlx):
    def shared(path):
        return upload(StoragePath.of(path).name, StoragePath.of(path).read_bytes())

    paths = {key: shared(tiny_atlx[key]) for key in ("vectors", "test")}
    return (
        tiny_atlx | paths | {"data": [shared(tiny_atlx["data"][0])], "epochs": 12, "patience": None}
    )


def rows_of(output):
    return [row for table in OutputFolder(output).batches() for row in table.to_pylist()]


def nodes_of(name, since):
    """The nodes on which actors of a class have run since a time."""
    from ray._private.state import actors

    return {
        actor["Address"]["NodeID"]
        for actor in actors().values()
        if name in actor["ActorClassName"] and actor["StartTime"] >= 1000 * since
    }


def kill_a_worker_node(cluster):
    cluster.nodes.remove_node(next(iter(cluster.nodes.worker_nodes)), allow_graceful=False)


def wait_while_running(job, condition):
    wait_for(lambda: job.done() or condition(), 300)
    assert not job.done(), job.result().stdout


def test_scoring_survives_a_lost_node_and_uses_a_new_one(
    cluster, gate, submit, dump, single_machine
):
    since, out = time.time(), OutputFolder("s3://shop/scored")
    with ThreadPoolExecutor(1) as pool, gate.shut(after=3):
        job = pool.submit(submit, {"inputs": dump, "output": str(out.path)})
        wait_while_running(job, lambda: out.stored_parts() and len(gate.held()) == 2)
        assert len(nodes_of("MapWorker", since)) == 2
        cluster.add_node()
        wait_while_running(job, lambda: len(gate.held()) == 3)
        assert len(nodes_of("MapWorker", since)) == 3
        kill_a_worker_node(cluster)
        wait_while_running(job, lambda: len(gate.held()) == 2)
    assert job.result().returncode == 0, job.result().stdout
    assert rows_of("s3://shop/scored") == single_machine


def test_a_stopped_job_resumes(cluster, gate, submit, dump, single_machine):
    fields, out = {"inputs": dump, "output": "s3://shop/stopped"}, OutputFolder("s3://shop/stopped")
    address = ("--address", cluster.dashboard)
    with gate.shut(after=3):
        job_id = submit(fields, "--detach").stdout.strip()
        wait_for(out.stored_parts)
        assert run("jobs", "stop", job_id, *address).returncode == 0
        assert "stopped" in run("jobs", "follow", job_id, *address).stderr
    assert job_id in run("jobs", "list", *address).stdout and not out.is_finished
    again = submit(fields)
    assert again.returncode == 0 and "Resuming" in again.stdout, again.stdout
    assert rows_of("s3://shop/stopped") == single_machine


def test_an_experiment_survives_a_lost_node(cluster, gate, submit, fit, tmp_path):
    fields = fit | {"folds": 3, "grid": {"variant": [0, 1, 2, 3]}, "output": "s3://shop/grid"}
    since, cells = time.time(), StoragePath.of("s3://shop/grid/cells")
    with ThreadPoolExecutor(1) as pool, gate.shut(after=2):
        job = pool.submit(submit, fields)
        wait_while_running(job, lambda: len(cells.children()) == 2 and len(gate.held()) == 2)
        assert len(nodes_of("RayTrainWorker", since)) == 2
        kill_a_worker_node(cluster)
    cluster.add_node()
    assert job.result().returncode == 0, job.result().stdout

    rows = list(csv.DictReader(io.StringIO((cells.parent / "results.csv").read_bytes().decode())))
    assert len({(row["run"], row["fold"]) for row in rows}) == len(rows) == 12
    planner, fits = (
        Planner(StoragePath.of(tmp_path), fit["test"], scores_test=True),
        job_of(fields).spec.fits(),
    )
    for row in rows:
        (cell,) = planner.cells(fits[row["run"]], [Fold(int(row["fold"]), 3)])
        here = cell.run(1, "cpu")
        assert all(
            float(row[name]) == pytest.approx(here[name]) for name in here.keys() - {"seconds"}
        )


def test_a_search_runs_on_both_workers_and_holds_their_gpus(cluster, gate, submit, fit):
    import ray

    fields = {key: value for key, value in fit.items() if key != "test"}
    fields |= {"search": {"lexicon_width": {"low": 1, "high": 4}}, "trials": 4, "folds": 2}
    since = time.time()
    with ThreadPoolExecutor(1) as pool, gate.shut():
        job = pool.submit(submit, fields | {"output": "s3://shop/search", "gpus_per_worker": 0.25})
        wait_while_running(job, lambda: len(gate.held()) == 2)
        wait_while_running(job, lambda: ray.available_resources().get("GPU") == 1.5)
    assert job.result().returncode == 0, job.result().stdout
    assert len(nodes_of("ImplicitFunc", since)) == 2
    assert (
        yaml.safe_load(StoragePath.of("s3://shop/search/best.yaml").read_bytes())["lexicon_width"]
        <= 4
    )


def test_a_pipeline_trains_on_two_nodes_and_scores_with_the_model(cluster, submit, fit):
    training = {key: value for key, value in fit.items() if key != "test"}
    dump = upload("coats.csv.txt", b"text,ask,shop\nthe collar is awful,fit,north\n")
    scoring = {
        "inputs": dump,
        "model": "s3://shop/model",
        "aspects_column": "ask",
        "keep": ["shop"],
    }
    steps = [
        training | {"output": "s3://shop/model", "workers": 2},
        scoring | {"output": "s3://shop/coats", "gpus_per_worker": 0.5},
        {"job": "report", "output": "s3://shop/coats", "group_by": "shop"},
    ]
    since, result = time.time(), submit({"steps": steps})
    assert result.returncode == 0, result.stdout
    assert len(nodes_of("RayTrainWorker", since)) == 2
    assert rows_of("s3://shop/coats")[0]["opinions"][0]["polarity"] == "negative"
    assert b"By shop" in StoragePath.of("s3://shop/coats/report.html").read_bytes()
    assert "already made" in submit({"steps": steps}).stdout


def test_distilling_on_two_nodes(cluster, tiny_encoder, labels, write, tmp_path):
    raw = write("raw.txt", "\n".join(f"a {t} is {w}." for t, w in product(TERMS, WORDS)))
    fit = {"encoder": tiny_encoder, "epochs": 3, "batch_tokens": 96, "head_width": 16}
    fit |= {"precision": "float32", "int8": False}
    fields = {"data": [str(labels)], "teacher": fit, "student": fit}
    fields["unlabelled"] = [{"path": str(raw), "sentences": 16}]
    spec, since = write("distill.yaml", yaml.safe_dump(fields)), time.time()
    options = ("--workers", 2, "--address", cluster.nodes.address)
    result = run("distill", spec, "-o", tmp_path / "student", *options)
    assert result.returncode == 0, result.stderr
    assert len(nodes_of("RayTrainWorker", since)) == 2 and nodes_of("MapWorker", since)
    assert "16 model-labelled" in (tmp_path / "student/README.md").read_text()
    (analysis,) = ray_absa.load(tmp_path / "student").analyze(["an awful zip"], [["zip"]])
    assert [aspect for aspect, _ in verdicts(analysis)] == ["zip"]


def test_an_error_on_the_second_worker_reaches_the_user(cluster, tmp_path):
    from ray_absa.distributed.training import on_train_workers

    def work():
        import torch.distributed as workers

        with (tmp_path / "starts").open("a") as file:
            file.write("x")
        if workers.get_rank() == 1:
            raise InputError("The second worker lacks a file.")
        workers.barrier()  # as the first would wait for the other's gradients

    resources = Resources(cluster.nodes.address, 2)
    with pytest.raises(InputError, match=r"^The second worker lacks a file\.$"):
        on_train_workers(work, 2, resources, StoragePath.of(tmp_path), shares_gradients=True)
    assert len((tmp_path / "starts").read_text()) <= 2  # it is not tried again


def test_the_usual_mistakes_are_caught_early(cluster, submit, dump):
    fields = {"inputs": dump, "output": "s3://shop/never"}
    for mistake, cause in (
        ({"inputs": "reviews.csv"}, "only this machine can see"),
        ({"inputs": "/nowhere/reviews.csv"}, "Not every node"),
        ({"workers": 3}, "can provide 2"),
        ({"group-by": "shop"}, "Extra inputs"),
    ):
        result = submit(fields | mistake)
        assert result.returncode == 1 and cause in result.stdout + result.stderr
    for token in ({}, {"RAY_AUTH_TOKEN": "wrong"}):
        others = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
        assert "RAY_AUTH_TOKEN" in submit(fields, env=others | token).stderr
    assert (
        "No Ray dashboard"
        in run("jobs", "list", "--address", f"http://127.0.0.1:{free_port()}").stderr
    )
    assert not StoragePath.of("s3://shop/never").exists()


def test_the_rayservices_config_serves_but_only_with_a_key(cluster):
    if any(stats.isup for name, stats in psutil.net_if_stats().items() if name != "lo"):
        pytest.skip("it listens on every interface, so run it in a network namespace")
    service = yaml.safe_load((ROOT / "cluster/rayservice.yaml").read_text())
    config, port = yaml.safe_load(service["spec"]["serveConfigV2"]), free_port()
    config["http_options"]["port"] = port
    config["proxy_location"] = "HeadOnly"  # these nodes share their ports
    api = f"{cluster.dashboard}/api/serve/applications/"
    token = {"Authorization": f"Bearer {cluster.token_path.read_text()}"}

    def deploy(expected):
        def settled():
            app = requests.get(api, headers=token).json()["applications"].get("ray-absa", {})
            return app.get("status") == expected and app

        requests.put(api, json=config, headers=token).raise_for_status()
        return wait_for(settled)

    assert "needs a key" in json.dumps(deploy("DEPLOY_FAILED"))
    # The variable that Kubernetes would take from the secret.
    config["applications"][0]["runtime_env"] = {"env_vars": {"RAY_ABSA_API_KEY": KEY}}
    deploy("RUNNING")
    url, request = f"http://127.0.0.1:{port}/v1/analyze", {"texts": ["The food is great."]}
    assert requests.post(url, json=request).status_code == 401
    reply = requests.post(url, json=request, headers={"X-API-Key": KEY}).json()
    assert reply["results"][0]["opinions"][0]["aspect"] == "food"
