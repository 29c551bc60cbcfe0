"""Every use of Ray's private names, each with its reason. Check them when Ray's pin moves."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

# The Jobs API runs a `worker_process_setup_hook` in a job's workers only. Named in this variable,
# it also runs in the actor that starts the job's command.
SETUP_HOOK_VARIABLE = "__RAY_WORKER_PROCESS_SETUP_HOOK_ENV_VAR"


@contextmanager
def loopback_only() -> Iterator[None]:
    """Make the nodes that this process starts bind to loopback.

    Ray reads RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER once, and the caller may have imported it already.
    """
    from ray._private import ray_constants

    before, ray_constants.ENABLE_RAY_CLUSTER = ray_constants.ENABLE_RAY_CLUSTER, False
    try:
        yield
    finally:
        ray_constants.ENABLE_RAY_CLUSTER = before


def temp_dir_option(folder: str) -> dict[str, Any]:
    """Return the option of `ray.init` that puts Ray's logs and sockets in `folder`.

    The public RAY_TMPDIR adds a level, and the path of a socket has no room to spare.
    """
    return {"_temp_dir": folder}


def cluster_ray_version(client: Any) -> str:
    """Return the Ray release behind a `JobSubmissionClient`.

    Its public `get_version` gives only the version of the Jobs API.
    """
    return str(client._do_request("GET", "/api/version").json()["ray_version"])


def scaling_config(**options: Any) -> Any:
    """Return Ray Train's `ScalingConfig`.

    To a type checker, the public name is the class of Train's first version, which has no elastic
    options.
    """
    from ray.train.v2.api.config import ScalingConfig

    return ScalingConfig(**options)


@dataclass(frozen=True)
class AutoscalerRound:
    """What the autoscaler reported after one look at the cluster."""

    stamp: float  # differs from round to round
    is_adding_nodes: bool


def autoscaler_round() -> AutoscalerRound | None:
    """Return the autoscaler's latest round, or None if no autoscaler can add nodes.

    No public call tells a request that waits for a node from one that will never get it. These
    are the records that `ray status` prints. Ray must be running.
    """
    from ray._private.ray_constants import DEBUG_AUTOSCALING_STATUS
    from ray.autoscaler.v2.utils import is_autoscaler_v2
    from ray.core.generated import autoscaler_pb2
    from ray.experimental.internal_kv import internal_kv_get_gcs_client

    client = internal_kv_get_gcs_client()
    if is_autoscaler_v2(fetch_from_server=True):
        reply_type = autoscaler_pb2.GetClusterStatusReply  # type: ignore[attr-defined]
        status = reply_type.FromString(client.get_cluster_status())
        # Nodes that were started by hand belong to no cloud instance.
        if not any(node.instance_id for node in status.cluster_resource_state.node_states):
            return None
        state = status.autoscaling_state
        is_adding = bool(state.pending_instances or state.pending_instance_requests)
        return AutoscalerRound(state.last_seen_cluster_resource_state_version, is_adding)

    status = json.loads(client.internal_kv_get(DEBUG_AUTOSCALING_STATUS.encode(), None) or "{}")
    report = status.get("autoscaler_report")
    # Without a provider, the first autoscaler makes up a type for each node.
    if not report or all(kind.startswith("node_") for kind in report["active_nodes"]):
        return None
    is_adding = bool(report["pending_nodes"]) or any(report["pending_launches"].values())
    return AutoscalerRound(status["time"], is_adding)


def head_node_resources() -> dict[str, float]:
    """Return the resources that place an actor on the head node. No public call names that node."""
    from ray._common.constants import HEAD_NODE_RESOURCE_NAME

    return {HEAD_NODE_RESOURCE_NAME: 0.001}


def serve_host() -> str | None:
    """Return the address that Serve really listens on. Call it in a replica.

    A replica is not told it, and a config file's default is every interface.
    """
    import ray
    from ray.serve._private import constants
    from ray.serve.context import _get_global_client

    if constants.RAY_SERVE_ENABLE_HA_PROXY or constants.RAY_SERVE_ENABLE_DIRECT_INGRESS:
        return "0.0.0.0"
    client: Any = _get_global_client()
    host: str | None = ray.get(client._controller.get_http_config.remote()).host
    return host


def token_headers() -> dict[str, str]:
    """Return the headers that a node's metrics port asks for.

    The token may come from any of three places, and no public call looks it up.
    """
    from ray._private.authentication.http_token_authentication import (
        get_auth_headers_if_auth_enabled,
    )

    return get_auth_headers_if_auth_enabled({})
