"""Which device a worker takes, and when a job stops waiting for nodes. No Ray is started."""

from contextlib import nullcontext
from itertools import count

import pytest

from ray_absa import InputError
from ray_absa.distributed import capacity, resources
from ray_absa.distributed.internals import AutoscalerRound
from ray_absa.distributed.resources import Resources


def test_a_worker_that_holds_a_real_gpu_must_use_it(monkeypatch, tmp_path):
    monkeypatch.setattr(resources, "_GPU_DRIVER", tmp_path / "nvidiactl")
    holding = Resources(gpus_per_worker=0.5)
    assert holding.worker_device("auto") == "auto"
    (tmp_path / "nvidiactl").touch()
    assert holding.worker_device("auto") == holding.worker_device("cuda:3") == "cuda"
    assert Resources(gpus_per_worker=0).worker_device("auto") == "cpu"


@pytest.fixture
def stuck(monkeypatch):
    """A cluster of one node, whose autoscaler is for ever starting the next."""
    rounds = count()
    monkeypatch.setattr(capacity, "_nodes", lambda: [{"CPU": 2, "GPU": 1}])
    monkeypatch.setattr(capacity, "_pending", lambda *_: nullcontext())
    monkeypatch.setattr(capacity, "autoscaler_round", lambda: AutoscalerRound(next(rounds), True))
    monkeypatch.setattr(capacity, "_POLL_SECONDS", 0.001)
    monkeypatch.setenv(capacity.WAIT_VARIABLE, "0.05")


def test_nodes_that_never_start_end_the_wait(stuck):
    with pytest.raises(InputError, match=r"3 × \(1 CPU\), and no node has joined"):
        Resources("auto", 3).count()
    assert Resources("auto").count(useful=3) == 2


def test_a_job_says_that_it_leaves_gpus_unused(stuck, monkeypatch):
    said = []
    monkeypatch.setattr(capacity, "_say_once", said.append)
    assert Resources("auto", gpus_per_worker=0.25).count() == 2 and not said
    assert Resources("auto").count() == 2 and "set gpus_per_worker" in said[0]


def test_more_cores_make_ray_worth_starting_sooner():
    assert [Resources(workers=n).largest_local_job for n in (2, 3)] == [20_000_000, 5_000_000]
