"""The uploaded lexicons and corrections of one deployment, which its replicas follow."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

_POLL_SECONDS = 5
_REPLICA_SECONDS = 10  # a replica that takes longer to follow an upload is taken for gone


class Stamped(NamedTuple):
    """An upload, and when it was stored."""

    stamp: int
    content: bytes


Uploads = dict[str, Stamped]  # by name


class _Report(NamedTuple):
    """The stamps of the uploads that a replica serves, and when it said so."""

    served: Mapping[str, int]
    time: float


class UploadStore:
    """Each replica keeps a copy and brings it on joining, so a store that restarts recovers."""

    def __init__(self, replica_seconds: float = _REPLICA_SECONDS) -> None:
        self._replica_seconds = replica_seconds
        self._uploads: Uploads = {}
        self._replicas: dict[str, _Report] = {}
        self._changed = asyncio.Condition()

    async def join(self, replica: str, known: Uploads) -> Uploads:
        """Take in what a replica has, and return the uploads that it lacks."""
        async with self._changed:
            for name, upload in known.items():
                self._uploads[name] = max(upload, self._uploads.get(name, upload))
            self._note(replica, stamps_of(known))
            return self._newer_than(stamps_of(known))

    async def changes(self, replica: str, served: Mapping[str, int]) -> Uploads | None:
        """Wait a while for uploads that are newer than those `served`, and return them.

        None means that the replica is not known, and must join.
        """
        async with self._changed:
            if replica not in self._replicas:
                return None
            self._note(replica, served)
            await self._wait_until(lambda: self._newer_than(served), _POLL_SECONDS)
            return self._newer_than(served)

    async def put(self, name: str, content: bytes) -> None:
        """Store an upload, and return when every replica serves it."""
        async with self._changed:
            stamp = max(time.time_ns(), stamps_of(self._uploads).get(name, 0) + 1)
            self._uploads[name] = Stamped(stamp, content)
            self._changed.notify_all()

            # Replicas stop without notice. One that is dropped by mistake joins again.
            since = time.monotonic() - _POLL_SECONDS - self._replica_seconds
            self._replicas = {r: each for r, each in self._replicas.items() if each.time > since}

            def behind() -> list[str]:
                return [r for r, each in self._replicas.items() if each.served.get(name, 0) < stamp]

            # No replica is known just after a restart, though the one that asks is running.
            await self._wait_until(lambda: self._replicas and not behind(), self._replica_seconds)
            for replica in behind():
                del self._replicas[replica]

    def _note(self, replica: str, served: Mapping[str, int]) -> None:
        self._replicas[replica] = _Report(served, time.monotonic())
        self._changed.notify_all()

    def _newer_than(self, stamps: Mapping[str, int]) -> Uploads:
        return {n: each for n, each in self._uploads.items() if each.stamp > stamps.get(n, 0)}

    async def _wait_until(self, condition: Callable[[], object], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait_for(condition)


def stamps_of(uploads: Uploads) -> dict[str, int]:
    """Return the stamp of each upload, by its name."""
    return {name: upload.stamp for name, upload in uploads.items()}
