"""Ask each node of a cluster which local paths it can see. Ray must be running."""

from collections.abc import Callable, Sequence
from typing import Any

from ray_absa.distributed.runtime import ray_failure


def unseen_paths(paths: Sequence[str], is_there: Callable[[str], bool]) -> set[str]:
    """Return those of `paths` for which `is_there` is false on some living node."""
    import ray

    if not paths:
        return set()
    look: Any = ray.remote(lambda: [path for path in paths if not is_there(path)])
    tasks = [
        look.options(num_cpus=0, label_selector={"ray.io/node-id": node["NodeID"]}).remote()
        for node in ray.nodes()
        if node["Alive"]
    ]
    try:
        return set().union(*ray.get(tasks))
    except ray.exceptions.RayError as error:
        raise ray_failure(error) from error
