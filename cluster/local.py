"""A real Ray cluster of several nodes on this machine, on loopback. Ctrl-C stops it.

python cluster/local.py --nodes 2
"""

import argparse
import signal
import threading

from ray_absa.distributed.local_cluster import local_cluster

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--nodes", type=int, default=2, help="worker nodes, beside the head")
parser.add_argument("--cpus", type=int, default=1, help="of each worker node")
parser.add_argument("--gpus", type=int, default=0, help="of each; they need not be real")
parser.add_argument("--port", type=int, default=8265, help="of the dashboard")
options = parser.parse_args()

stop = threading.Event()
with local_cluster(**vars(options)) as cluster:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    print(f"export RAY_AUTH_TOKEN_PATH={cluster.token_path}")
    print(f"ray-absa submit SPEC --address {cluster.dashboard}", flush=True)
    stop.wait()
