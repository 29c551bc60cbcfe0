"""Run a head under Ray's real autoscaler, whose fake provider starts nodes on this machine.

    python autoscaled_head.py PORT VERSION

It may add three nodes of one CPU each. It prints a line when it is up, and stops when its input
closes. Ray's own `AutoscalingCluster` would run `ray stop --force`, which ends every Ray here.
"""

import json
import sys
from contextlib import ExitStack
from pathlib import Path

from ray_absa.distributed.runtime import environment, private_home

STORE_BYTES = 100 << 20

port, is_v2 = int(sys.argv[1]), sys.argv[2] == "v2"
with ExitStack() as stack:
    home = private_home(stack)
    from ray.autoscaler._private.fake_multi_node import node_provider as fake
    from ray.cluster_utils import Cluster

    config = {
        "cluster_name": "test",
        "max_workers": 3,
        "idle_timeout_minutes": 10,
        "provider": {
            # Ray's wheel lacks the file of defaults that the type `fake_multinode` loads.
            "type": "external",
            "module": f"{fake.__name__}.FakeMultiNodeProvider",
            "gcs_address": f"127.0.0.1:{port}",
            "launch_multiple": is_v2,
            "use_node_id_as_ip": True,
            "disable_node_updaters": True,
            "disable_launch_config_check": True,
        },
        "head_node_type": fake.FAKE_HEAD_NODE_TYPE,
        "available_node_types": {
            fake.FAKE_HEAD_NODE_TYPE: {"resources": {}, "node_config": {}, "max_workers": 0},
            "cpu": {
                "resources": {"CPU": 1, "object_store_memory": STORE_BYTES},
                "node_config": {},
                "max_workers": 3,
            },
        },
        "file_mounts": {},
        "cluster_synced_files": [],
        "upscaling_speed": 1.0,
        **{
            f"{stage}_commands": []
            for stage in (
                *("initialization", "setup", "head_setup", "worker_setup"),
                *("head_start_ray", "worker_start_ray"),
            )
        },
    }
    Path(home, "cluster.json").write_text(json.dumps(config))
    head = {
        "num_cpus": 0,
        "object_store_memory": STORE_BYTES,
        "include_dashboard": False,
        "gcs_server_port": port,
        "autoscaling_config": f"{home}/cluster.json",
        "env_vars": {
            "RAY_OVERRIDE_NODE_ID_FOR_TESTING": fake.FAKE_HEAD_NODE_ID,
            "RAY_CLOUD_INSTANCE_ID": fake.FAKE_HEAD_NODE_ID,
        },
        "_system_config": {"enable_autoscaler_v2": is_v2},
    }
    variables = {"HOME": home, "RAY_TMPDIR": home, "RAY_FAKE_CLUSTER": "1"}
    with environment(variables | {"AUTOSCALER_UPDATE_INTERVAL_S": "1"}):
        Cluster(True, head_node_args=head, shutdown_at_exit=False)
    print(home, flush=True)
    sys.stdin.read()
