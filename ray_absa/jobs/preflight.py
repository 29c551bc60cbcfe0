"""Catch, before any work, a local path that would make a job fail on a cluster."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ray_absa.distributed.resources import Resources
from ray_absa.distributed.visibility import unseen_paths
from ray_absa.errors import InputError
from ray_absa.jobs.inputs import matches_a_file
from ray_absa.storage.paths import expand, shown

_REMEDY = "Put it on shared storage, such as s3://, or on a volume that every node mounts."


def check_can_travel(paths: Sequence[str]) -> None:
    """Raise InputError if one of the local `paths` would mean another file on another machine."""
    for path in paths:
        if not path.startswith(("/", "$RAY_ABSA_DATA")):
            raise InputError(
                f"{path} is a path that only this machine can see. Use shared storage, such "
                "as s3://, or the full path on a volume that every node mounts."
            )


def check_shared(inputs: Sequence[str], outputs: Sequence[str], resources: Resources) -> None:
    """Raise InputError unless every node sees the local `inputs` and shares the `outputs`.

    Ray must be running.
    """
    if not inputs and not outputs:
        return
    _check_seen(inputs)
    # A cluster that scales from zero has no worker to ask until one is started.
    replace(resources, workers=None).count()
    _check_seen(inputs)
    for output in outputs:
        folder = next(path for path in Path(expand(output)).absolute().parents if path.is_dir())
        marker = folder / f".ray-absa-{secrets.token_hex(8)}"
        marker.touch()
        try:
            if unseen_paths([str(marker)], matches_a_file):
                raise InputError(f"The nodes do not share the output {shown(output)}. {_REMEDY}")
        finally:
            marker.unlink()


def _check_seen(inputs: Sequence[str]) -> None:
    if unseen := unseen_paths(inputs, matches_a_file):
        raise InputError(f"Not every node of the cluster can see {min(unseen)}. {_REMEDY}")
