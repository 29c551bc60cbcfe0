"""Open a local or remote path without importing Arrow for a local one."""

from pathlib import Path

from ray_absa.storage.paths import expand, is_remote


def fetched(path: str | Path) -> str:
    """Return a path that this machine can open. A name, such as an encoder's, stays as it is."""
    if not is_remote(path):
        return expand(path)
    # Arrow is slow to import, and `predict` must start quickly.
    from ray_absa.storage.storage_path import StoragePath

    return str(StoragePath.of(expand(path)).local_copy())
