"""What this machine can compute on."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_GPU_DEVICES = ("/dev/nvidiactl", "/dev/dxg")


def has_cuda() -> bool:
    """Return whether torch is installed and can use a GPU."""
    # Importing torch takes seconds, so look for a driver first.
    has_driver = sys.platform == "win32" or any(os.path.exists(path) for path in _GPU_DEVICES)
    if not has_driver or find_spec("torch") is None:
        return False
    import torch

    return torch.cuda.is_available()


def available_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """Return the cores that this process may use, within a container's CPU quota."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    # Version 2 of control groups has one file, and version 1 has two.
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
        except (OSError, ValueError):
            continue
        if quota.isdigit():  # "max" or -1 means that there is no quota
            cores = min(cores, -(-int(quota) // int(period)))
    return cores
