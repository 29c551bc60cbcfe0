"""Makes each unit of work wait at the tests' gate. `Gate` in helpers.py is the other side.

Python imports this file in every process that has its folder on PYTHONPATH, Ray's workers too.
"""

import functools
import os
import sys
import time
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

FOLDER = Path(os.environ["TEST_GATE"])
UNITS_OF_WORK = {
    "ray_absa.scoring.parts": "score_part",
    "ray_absa.training.fit": "fit_model",
    "ray_absa.endpoint.slices": "_analyze_together",
}


def may_pass():
    for ticket in FOLDER.glob("ticket-*"):
        with suppress(FileNotFoundError):  # another process took it
            ticket.unlink()
            return True
    return not (FOLDER / "shut").exists()


def gated(function):
    @functools.wraps(function)
    def wait_and_call(*arguments, **options):
        mark = FOLDER / f"held-{os.getpid()}"
        while not may_pass():
            mark.touch()
            time.sleep(0.05)
        mark.unlink(missing_ok=True)
        return function(*arguments, **options)

    return wait_and_call


class GatingFinder:
    """Wraps each function as its module is imported, before another module can take it."""

    def find_spec(self, name, path, target=None):
        if name not in UNITS_OF_WORK:
            return None
        spec, function = PathFinder.find_spec(name, path), UNITS_OF_WORK[name]
        execute = spec.loader.exec_module

        def execute_and_wrap(module):
            execute(module)
            setattr(module, function, gated(getattr(module, function)))

        spec.loader.exec_module = execute_and_wrap
        return spec


sys.meta_path.insert(0, GatingFinder())
