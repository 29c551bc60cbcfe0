"""Keep the endpoint's uploads in an actor, so that they reach and outlive every replica."""

import logging
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import ray

from ray_absa.distributed.internals import head_node_resources
from ray_absa.endpoint.uploads import Uploads, UploadStore, stamps_of

log = logging.getLogger("ray.serve")

_RETRY_SECONDS = 1


class _UploadStores:
    """The actor. One serves the whole cluster, so old deployments leave no process behind."""

    def __init__(self) -> None:
        self._stores: dict[str, UploadStore] = defaultdict(UploadStore)

    async def call(self, deployment: str, method: Callable[..., Any], *arguments: Any) -> Any:
        return await method(self._stores[deployment], *arguments)


class SharedUploads:
    """One replica's link to the store of its deployment."""

    def __init__(self, deployment: str) -> None:
        """Find the actor, or start it. Replicas that give one `deployment` share their uploads."""
        actor_class: Any = ray.remote(_UploadStores)
        self._actor = actor_class.options(
            name="uploads",
            namespace="ray-absa",
            get_if_exists=True,
            lifetime="detached",
            num_cpus=0,
            resources=head_node_resources(),  # workers come and go
            max_restarts=-1,
            max_task_retries=-1,
        ).remote()
        self._deployment, self._replica = deployment, secrets.token_hex(8)
        self._uploads: Uploads = {}

    def follow(self, use: Callable[[Mapping[str, bytes]], None]) -> None:
        """Call `use` with all the uploads: now if there are any, and on a thread after a change."""
        self._take(self._join(), use)
        threading.Thread(target=self._watch, args=(use,), daemon=True).start()

    async def publish(self, name: str, content: bytes) -> None:
        """Store an upload, and return when every replica serves it."""
        await self._call(UploadStore.put, name, content)

    def _call(self, method: Callable[..., Any], *arguments: Any) -> Any:
        return self._actor.call.remote(self._deployment, method, *arguments)

    def _join(self) -> Uploads:
        newer: Uploads = ray.get(self._call(UploadStore.join, self._replica, self._uploads))
        return newer

    def _take(self, newer: Uploads, use: Callable[[Mapping[str, bytes]], None]) -> None:
        if newer:
            self._uploads |= newer
            use({name: upload.content for name, upload in self._uploads.items()})

    def _watch(self, use: Callable[[Mapping[str, bytes]], None]) -> None:
        while True:
            try:
                served = stamps_of(self._uploads)
                newer = ray.get(self._call(UploadStore.changes, self._replica, served))
                self._take(self._join() if newer is None else newer, use)
            except ray.exceptions.RayError as error:
                log.warning("Cannot look for new lexicons, and goes on with the old: %s", error)
                time.sleep(_RETRY_SECONDS)
