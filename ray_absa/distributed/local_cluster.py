"""Several real Ray nodes on one machine, for trying out cluster jobs."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ray_absa.distributed.runtime import environment, private_home

_STORE_BYTES = 200 << 20


@dataclass(frozen=True)
class LocalCluster:
    """A running cluster, with the URL of its dashboard and the file that holds its token."""

    nodes: Any  # Ray's own Cluster, which adds and removes them
    dashboard: str
    token_path: Path
    _worker: dict[str, Any]

    def add_node(self) -> Any:
        """Start one more worker node, and return it."""
        # In one folder, a node would unpack a job's files over those that another is using.
        return self.nodes.add_node(**self._worker, runtime_env_dir_name=secrets.token_hex(4))


@contextmanager
def local_cluster(nodes: int, cpus: int, gpus: int, port: int) -> Iterator[LocalCluster]:
    """Start a head that does no work itself, with its dashboard on `port`, and `nodes` workers."""
    with ExitStack() as stack:
        home = private_home(stack)
        stack.enter_context(environment({"RAY_TMPDIR": home}))
        token_path = Path(home, "token")
        token_path.write_text(os.environ["RAY_AUTH_TOKEN"])
        from ray.cluster_utils import Cluster

        head = {"num_cpus": 0, "num_gpus": 0, "object_store_memory": _STORE_BYTES}
        head |= {"include_dashboard": True, "dashboard_port": port}
        with environment({"HOME": home}):
            started = Cluster(True, head_node_args=head)
        stack.callback(started.shutdown)
        worker = {"num_cpus": cpus, "num_gpus": gpus, "object_store_memory": _STORE_BYTES}
        cluster = LocalCluster(started, f"http://127.0.0.1:{port}", token_path, worker)
        for _ in range(nodes):
            cluster.add_node()
        yield cluster
