"""Real Ray runs, with real faults. Each must end as an undisturbed run does."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

import ray_absa
from helpers import (
    COMMAND,
    ISOLATED,
    ROOT,
    is_alive,
    needs,
    run,
    scored_rows,
    started,
    titled,
    wait_for,
)

ROWS = 40_000
PARTS = 10


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    """Many parts that are quick to score, because most rows are empty."""
    path = tmp_path_factory.mktemp("dump") / "reviews.jsonl"
    texts = (f"Good tea, {n} bad cakes." if n % 16 == 0 else "" for n in range(ROWS))
    lines = [json.dumps({"id": f"{n:06d}", "text": text}) for n, text in enumerate(texts)]
    lines[5000] = "{broken"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def undisturbed(dump):
    ray_absa.score(dump, dump.parent / "local", engine="local")
    rows = scored_rows(dump.parent / "local")
    assert [row["row"] for row in rows] == list(range(ROWS))
    return rows


def arguments(dump, out):
    return ["score", str(dump), "-o", str(out), "--engine", "ray", "--workers", "2"]


def stored(out):
    return {path.name: path.stat().st_mtime_ns for path in out.glob("**/scores/part-*.parquet")}


@contextmanager
def midway(gate, dump, out):
    """A run that has stored some parts and is held at the next, its log, and what lets it go on."""
    log = dump.with_name("stderr")
    with ExitStack() as holding, log.open("w") as stderr:
        holding.enter_context(gate.shut(after=3))
        with started(*COMMAND, *arguments(dump, out), stderr=stderr) as driver:
            wait_for(lambda: (len(stored(out)) >= 2 and gate.held()) or not is_alive(driver))
            assert is_alive(driver), log.read_text()
            yield driver, log, holding.close


@pytest.mark.parametrize("fault", ["ctrl-c", "sigterm", "kill -9"])
def test_a_stopped_driver_resumes(gate, dump, undisturbed, tmp_path, fault):
    with midway(gate, dump, tmp_path) as (driver, log, _):
        children = set(driver.children(recursive=True))
        (folder,) = {
            match[0]
            for process in titled(driver, "gcs_server")
            if (match := re.search(r"/[^ =]*/absa\w+", " ".join(process.cmdline())))
        }
        if fault == "ctrl-c":
            os.killpg(driver.pid, signal.SIGINT)
        elif fault == "sigterm":
            driver.terminate()
        else:
            # A stopped worker stands for one that hangs: it cannot notice that its driver is gone.
            titled(driver, "^ray::MapWorker")[0].suspend()
            driver.kill()
        assert driver.wait(200) == {"ctrl-c": 130, "sigterm": 143, "kill -9": -9}[fault]
        wait_for(lambda: not any(map(is_alive, children)) and not os.path.exists(folder))
    assert not re.search(r"Traceback|SIGTERM received|PC: @", log.read_text())
    assert not (tmp_path / "scores").exists() and not (tmp_path / "summary.json").exists()
    kept = stored(tmp_path)
    assert 2 <= len(kept) < PARTS
    # One kind of fault is enough to show that Ray resumes, and this is quicker.
    engine = () if fault == "kill -9" else ("--engine", "local")
    assert run(*arguments(dump, tmp_path), *engine).returncode == 0
    assert scored_rows(tmp_path) == undisturbed
    assert kept.items() <= stored(tmp_path).items()


def test_killed_workers_lose_nothing(gate, dump, undisturbed, tmp_path):
    with midway(gate, dump, tmp_path) as (driver, _, go_on):
        scorers = titled(driver, "^ray::MapWorker")
        for process in (*scorers, *titled(driver, "^ray::Read")):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        assert scorers
        assert len(stored(tmp_path)) < PARTS
        go_on()
        assert driver.wait(300) == 0
    assert scored_rows(tmp_path) == undisturbed


def test_a_full_disk(dump, undisturbed, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mounts = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    needs(*mounts, f"mount -t tmpfs none {disk}")
    # Room for about half of the parts. A file takes whole pages.
    parts = [*dump.parent.glob("local/scores/*"), *dump.parent.glob("local/clauses/*")]
    room = sum(part.stat().st_size + 2048 for part in parts) // 2
    script = f"""mount -t tmpfs -o size={room} none {disk}
        "$@" && exit 9
        ls {disk}/out/_unfinished/scores/part-* || exit 8
        mount -o remount,size=50m {disk} && "$@" && cp -r {disk}/out {tmp_path}"""
    result = run(*arguments(dump, disk / "out"), prefix=[*mounts, script, "-"])
    assert result.returncode == 0, result.stderr
    assert "No space left" in result.stderr and "Resuming" in result.stderr
    assert scored_rows(tmp_path / "out") == undisturbed


def test_nothing_beyond_loopback_is_contacted(dump, undisturbed, tmp_path):
    trace = tmp_path / "trace"
    calls = "trace=connect,bind,sendto,sendmsg,sendmmsg"
    traced = [*ISOLATED, "strace", "-f", "--seccomp-bpf", "-e", calls, "-o", str(trace)]
    needs(*traced, "true")
    home = tmp_path / "home"
    home.mkdir()
    # Libraries hold back their telemetry when they see that they are under test.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    script = '"$@" predict "good tea" && "$@" ' + shlex.join(arguments(dump, tmp_path / "out"))
    assert run(prefix=[*traced, "sh", "-c", script, "-"], env=environment).returncode == 0
    assert scored_rows(tmp_path / "out") == undisturbed

    calls = trace.read_text()
    addresses = set(re.findall(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', calls))
    assert "127.0.0.1" in addresses
    assert addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    assert "htons(53)" not in calls
    assert list(home.iterdir()) == []


def test_a_cluster_at_an_address(tmp_path):
    needs(*ISOLATED, "true")
    code = """
import subprocess, sys
from ray_absa.distributed.runtime import ray_runtime
with ray_runtime(None, 2):
    import ray
    address = ray.get_runtime_context().gcs_address
    subprocess.run([*sys.argv[1:], "--address", address], check=True)
"""
    example = ROOT / "examples/app-reviews.csv"
    result = run(
        "score", example, "-o", tmp_path / "out", prefix=[*ISOLATED, sys.executable, "-c", code]
    )
    assert result.returncode == 0 and "Joining" in result.stderr
    ray_absa.score(example, tmp_path / "local")
    assert scored_rows(tmp_path / "out") == scored_rows(tmp_path / "local")
    # There the themes are counted on Ray Data too.
    for name in ("themes.yaml", "report.html"):
        assert (tmp_path / "out" / name).read_text() == (tmp_path / "local" / name).read_text()
    absent = run(
        "score", example, "-o", tmp_path / "none", "--address", "127.0.0.1:6379", prefix=ISOLATED
    )
    assert "No Ray cluster answers" in absent.stderr


def test_a_worker_that_hangs_as_it_exits_does_not_outlive_the_run():
    script = """if True:
        import atexit, os, time
        from ray_absa.distributed.runtime import ray_runtime

        with ray_runtime(None, 1):
            import ray

            class Stuck:
                def pid(self):
                    atexit.register(time.sleep, 600)
                    return os.getpid()

            actor = ray.remote(Stuck).remote()
            print(ray.get(actor.pid.remote()), flush=True)
            del actor
            time.sleep(1)
    """
    with started(sys.executable, "-c", script, stdout=subprocess.PIPE) as driver:
        worker = psutil.Process(int(driver.stdout.readline()))
        assert driver.wait(200) == 0
        wait_for(lambda: not is_alive(worker), 60)
