"""Get workers from a cluster: count what fits, ask its autoscaler for more, or refuse.

Nodes are asked for with pending placement groups. The autoscaler gives as many of those as its
limits allow, while it drops a `request_resources` that does not all fit, such as Ray Data's.
Ray must be running for all of this.
"""

import logging
import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from ray_absa.background import in_background
from ray_absa.distributed.internals import autoscaler_round
from ray_absa.errors import InputError

log = logging.getLogger(__name__)

Shape = Mapping[str, float]  # what one worker holds

WAIT_VARIABLE = "RAY_ABSA_NODE_WAIT_SECONDS"

_WAIT_SECONDS = 1200  # for the next node: a VM must boot and pull an image
_IDLE_ROUNDS = 4  # in which the autoscaler adds nothing, before that is taken for its answer
_POLL_SECONDS = 0.5
_GROWTH_POLL_SECONDS = 2


def provide(each: Shape, workers: int | None, useful: int) -> int:
    """Return `workers`, or how many fit once the cluster has grown towards `useful`."""
    needed, wanted = workers or 1, workers or useful
    if capacity(each) < wanted and autoscaler_round():
        # As one group, a number that the cluster cannot reach starts no node.
        _wait_for_nodes(each, [workers] if workers else [1] * useful, needed)
    fitting = capacity(each)
    if fitting < needed:
        raise _refusal(each, needed, fitting)
    if "GPU" not in each and any(node.get("GPU") for node in _nodes()):
        _say_once("This job leaves the cluster's GPUs unused. To use them, set gpus_per_worker.")
    return workers or fitting


def check_possible(each: Shape, workers: int | None) -> None:
    """Raise InputError if the workers do not fit a cluster that cannot grow. Never waits."""
    needed = workers or 1
    if (fitting := capacity(each)) < needed and not autoscaler_round():
        raise _refusal(each, needed, fitting)


def capacity(each: Shape) -> int:
    """Return how many workers the living nodes have room for, whatever runs on them now."""
    return sum(_fitting(each, node) for node in _nodes())


@contextmanager
def growing(each: Shape, workers: int | None) -> Iterator[None]:
    """Unless `workers` is set, keep asking for more nodes while the cluster is full."""
    import ray

    if workers or not autoscaler_round():
        yield
        return

    def keep_asking(stop: threading.Event) -> None:
        while not stop.wait(_GROWTH_POLL_SECONDS):
            if _fitting(each, ray.available_resources()):
                continue
            # Ask for as much again, and hand over the room as soon as some of it is there.
            with _pending(each, [1] * max(capacity(each), 1)) as groups:
                while not any(map(_is_placed, groups)) and not stop.wait(_GROWTH_POLL_SECONDS):
                    pass

    with in_background(keep_asking):
        yield


def _wait_for_nodes(each: Shape, sizes: list[int], needed: int) -> None:
    """Wait until groups of `sizes` fit, or the autoscaler has added all the nodes that it will."""
    patience = _patience()
    log.info("Waiting for the cluster to grow to %s.", _described(each, sum(sizes)))
    fitting, grew_at, idle_rounds = capacity(each), time.monotonic(), set[float]()
    with _pending(each, sizes):
        while fitting < sum(sizes) and len(idle_rounds) <= _IDLE_ROUNDS:
            time.sleep(_POLL_SECONDS)
            before, fitting, latest = fitting, capacity(each), autoscaler_round()
            if fitting > before:
                log.info("The cluster has room for %d of %d workers.", fitting, sum(sizes))
                grew_at = time.monotonic()
                idle_rounds.clear()
            elif latest and latest.is_adding_nodes:
                idle_rounds.clear()
            elif latest:
                idle_rounds.add(latest.stamp)
            if time.monotonic() - grew_at > patience:
                if fitting >= needed:
                    return
                raise InputError(
                    f"The job needs {_described(each, needed)}, and no node has joined for "
                    f"{patience:g} seconds. `ray status` tells why. To wait longer, set "
                    f"{WAIT_VARIABLE}."
                )


@contextmanager
def _pending(each: Shape, sizes: list[int]) -> Iterator[list[Any]]:
    from ray.util import placement_group, remove_placement_group

    with ExitStack() as stack:
        groups = []
        for size in sizes:
            groups.append(placement_group([dict(each) for _ in range(size)]))
            stack.callback(remove_placement_group, groups[-1])
        yield groups


def _is_placed(group: Any) -> bool:
    from ray.util import placement_group_table

    return bool(placement_group_table(group)["state"] == "CREATED")


def _patience() -> float:
    try:
        return float(os.environ.get(WAIT_VARIABLE) or _WAIT_SECONDS)
    except ValueError:
        raise InputError(f"{WAIT_VARIABLE} must be a number of seconds.") from None


def _nodes() -> list[Shape]:
    import ray

    return [node["Resources"] for node in ray.nodes() if node["Alive"]]


def _fitting(each: Shape, available: Shape) -> int:
    # The margin keeps 0.3 / 0.1 from rounding down to 2.
    return min(int(available.get(name, 0) / need + 1e-6) for name, need in each.items())


def _described(each: Shape, workers: int) -> str:
    held = " and ".join(f"{amount:g} {name}" for name, amount in each.items())
    return f"{workers} × ({held})"


def _refusal(each: Shape, needed: int, fitting: int) -> InputError:
    if autoscaler_round():
        limit = f"the cluster has room for {fitting}, and its autoscaler will not add the rest"
    else:
        limit = f"and the cluster can provide {fitting}"
    return InputError(
        f"The job needs {_described(each, needed)}, {limit}. "
        "Lower workers or gpus_per_worker, or allow more nodes."
    )


@cache
def _say_once(message: str) -> None:
    log.warning(message)
