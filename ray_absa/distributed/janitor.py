"""Clean up after a private Ray whose driver was killed.

The driver runs this file as a process of its own: `janitor.py DRIVER_PID FOLDER`. Ray's agents,
and workers that hang as they exit, would otherwise live on. It imports nothing of ray-absa, to
start at once and stay small.
"""

import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

_POLL_SECONDS = 1


def ray_processes(driver: psutil.Process, folder: str) -> set[psutil.Process]:
    """Return the processes of the Ray that `driver` started in `folder`, and no others of its."""
    found: dict[int, psutil.Process] = {}
    with suppress(psutil.Error):
        for process in driver.children(recursive=True):  # parents come before their children
            with suppress(psutil.Error):
                parent = process.ppid()
                if parent in found or (parent == driver.pid and _is_rays(process, folder)):
                    found[process.pid] = process
    return set(found.values())


def kill_all(processes: Iterable[psutil.Process]) -> None:
    """Kill those that still run. psutil spares a process that has only inherited an id."""
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _is_rays(process: psutil.Process, folder: str) -> bool:
    command = process.cmdline()
    return __file__ not in command and any(folder in part for part in command)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _watch(driver: psutil.Process, folder: str) -> None:
    # Once the driver is dead, nothing shows whose children they were.
    known: set[psutil.Process] = set()
    while _is_alive(driver):
        known = set(filter(_is_alive, known)) | ray_processes(driver, folder)
        time.sleep(_POLL_SECONDS)
    for process in list(known):
        with suppress(psutil.Error):
            known.update(process.children(recursive=True))
    kill_all(known)
    psutil.wait_procs(list(known), timeout=_POLL_SECONDS)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _watch(psutil.Process(int(sys.argv[1])), sys.argv[2])
