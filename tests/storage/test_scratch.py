"""Temporary folders."""

import subprocess
import sys

from ray_absa.storage.scratch import scratch_folder

KILLED = """
import os, sys
from ray_absa.storage.scratch import scratch_folder
with scratch_folder(sys.argv[1]) as folder:
    (folder / "work").touch()
    os.kill(os.getpid(), 9)
"""


def test_a_killed_runs_folder_is_deleted_and_no_other(tmp_path, write):
    mine = write("absa-notes/a.txt", "mine")
    with scratch_folder(tmp_path) as live:
        assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == -9
        (left,) = tmp_path.rglob("work")
        with scratch_folder(tmp_path):
            assert live.exists() and not left.exists()
    assert list(tmp_path.iterdir()) == [mine.parent] and mine.exists()
