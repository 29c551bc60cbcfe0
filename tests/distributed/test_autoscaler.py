"""Jobs under Ray's real autoscaler, on a cluster that starts with no workers and allows three."""

import csv
import json
import secrets
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import yaml

import ray_absa
from helpers import COMMAND, free_port, is_alive, run, scored_rows, started, titled, wait_for
from ray_absa.experiments.cells import Planner
from ray_absa.jobs.registry import job_of
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Fold

pytestmark = [pytest.mark.cluster, pytest.mark.usefixtures("no_public_data", "token", "gate")]


@pytest.fixture
def token(monkeypatch):
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(16))
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")


@contextmanager
def autoscaled(version="v2"):
    """The head's process, and the options that send a command to it."""
    port, script = free_port(), Path(__file__).with_name("autoscaled_head.py")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started(sys.executable, script, port, version, **pipes) as head:
        assert head.stdout.readline()
        try:
            yield head, ("--address", f"127.0.0.1:{port}")
        finally:
            head.stdin.close()
            head.wait(60)


def run_on_every_node(gate, log, *arguments):
    """Run a command, and hold its work until three nodes have some, as a large job would."""
    with (
        autoscaled() as (_, address),
        log.open("w") as stderr,
        ExitStack() as stack,
    ):
        with gate.shut():
            job = stack.enter_context(started(*COMMAND, *arguments, *address, stderr=stderr))
            wait_for(lambda: len(gate.held()) == 3 or not is_alive(job), 400)
            assert len({worker.ppid() for worker in gate.held()}) == 3, log.read_text()
        assert job.wait(300) == 0, log.read_text()


def worker_nodes(head):
    return len(titled(head, r"^\S*/raylet ")) - 1


def test_scoring_grows_to_every_node(gate, write, tmp_path):
    texts = (f"Good tea, {n} bad cakes." if n % 64 == 0 else "" for n in range(60_000))
    dump = write("reviews.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))
    ray_absa.score(dump, tmp_path / "local", engine="local")
    run_on_every_node(gate, tmp_path / "log", "score", dump, "-o", tmp_path / "out")
    assert scored_rows(tmp_path / "out") == scored_rows(tmp_path / "local")


def test_an_experiment_grows_to_every_node(gate, tiny_atlx, write, tmp_path):
    fields = tiny_atlx | {"folds": 4, "output": str(tmp_path / "out")}
    spec = write("spec.yaml", yaml.safe_dump(fields))
    run_on_every_node(gate, tmp_path / "log", "experiment", spec)

    rows = list(csv.DictReader((tmp_path / "out/results.csv").read_text().splitlines()))
    planner = Planner(StoragePath.of(tmp_path), tiny_atlx["test"], scores_test=True)
    (fit,) = job_of(fields).spec.fits().values()
    for row, cell in zip(rows, planner.cells(fit, [Fold(n, 4) for n in range(4)]), strict=True):
        here = cell.run(1, "cpu")
        del here["seconds"]
        assert {name: float(row[name]) for name in here} == pytest.approx(here)


@pytest.mark.parametrize(
    ("version", "impossible"), [("v2", ("--workers", 4)), ("v1", ("--gpus-per-worker", 1))]
)
def test_what_can_never_be_met_ends_with_a_message(version, impossible, write, tmp_path):
    dump = write("reviews.txt", "Good tea.")
    with autoscaled(version) as (head, address):
        result = run("score", dump, "-o", tmp_path / "out", *address, *impossible)
        assert result.returncode == 1 and "Waiting for the cluster" in result.stderr, result.stderr
        assert "its autoscaler will not add the rest" in result.stderr
        assert worker_nodes(head) == 0


def test_paths_are_checked_on_a_worker_though_none_runs_yet(write, tmp_path):
    dump = write("reviews.txt", "Good tea.")
    script = f"""if True:
        import sys
        from ray_absa.distributed.resources import Resources
        from ray_absa.distributed.runtime import ray_runtime
        from ray_absa.jobs import preflight

        with ray_runtime(sys.argv[2], 0):
            import ray

            head = ray.get_runtime_context().get_node_id()
            # These nodes share a disk, so this stands for a file that only the head has.
            preflight.matches_a_file = lambda _: ray.get_runtime_context().get_node_id() == head
            preflight.check_shared([{str(dump)!r}], [], Resources(sys.argv[2]))
    """
    with autoscaled() as (_, address):
        command = [sys.executable, "-c", script, *address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "Not every node of the cluster can see" in result.stderr, result.stderr
