import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from pyarrow import parquet

import ray_absa

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "ray_absa"]


@pytest.fixture(scope="session")
def analyzer():
    return ray_absa.load(threads=1, device="cpu")


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("RAY_ABSA_DATA"):
        pytest.skip("RAY_ABSA_DATA is not set")
    return Path(os.environ["RAY_ABSA_DATA"])


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def run(*arguments, prefix=(), **options):
    command = [*prefix, *COMMAND, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=400, **options)
    assert "Traceback" not in result.stderr, result.stderr
    return result


def scored_rows(output):
    return parquet.read_table(Path(output) / "scores").to_pylist()


def verdicts(result, kind="term"):
    assert result.error is None
    return [(o.aspect, o.polarity) for o in result.opinions if o.kind == kind]
