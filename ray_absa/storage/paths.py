"""The paths that users write in specs and options."""

import os
from pathlib import Path


def data_location() -> str:
    """Return the folder or URL that holds the public data."""
    return os.environ.get("RAY_ABSA_DATA") or "~/.cache/ray-absa/data"


def expand(path: str | Path) -> str:
    """Return `path` with `~` and `$RAY_ABSA_DATA` filled in."""
    return os.path.expanduser(str(path).replace("$RAY_ABSA_DATA", data_location()))


def is_remote(path: str | Path) -> bool:
    """Return whether `path` is a URL."""
    return "://" in expand(path)


def absolute(path: str) -> str:
    """Return `path` in full, for a worker in another folder. A name or URL stays as it is."""
    local = not is_remote(path) and os.path.exists(expand(path))
    return os.path.abspath(expand(path)) if local else path


def below(folder: str, name: str) -> str:
    """Return the path of `name` in `folder`. A URL keeps its options."""
    folder, mark, options = folder.partition("?") if "://" in folder else (folder, "", "")
    return f"{folder.rstrip('/')}/{name}{mark}{options}"


def split_url(url: str) -> tuple[str, str, str]:
    """Return a URL's scheme and host, its path and its options, which join to make it again."""
    scheme, mark, rest = url.partition("://")
    rest, question, options = rest.partition("?")
    host, slash, path = rest.partition("/")
    return scheme + mark + host, slash + path, question + options


def shown(path: str | Path) -> str:
    """Return `path` without the credentials and options that a URL may hold."""
    if "://" not in str(path):
        return str(path)
    start, below_host, _ = split_url(str(path))
    scheme, _, authority = start.partition("://")
    user, _, host = authority.rpartition("@")
    container = user.partition(":")[0]  # Azure writes it where others write a user's name
    if scheme in ("abfs", "abfss") and container:
        host = f"{container}@{host}"
    return f"{scheme}://{host}{below_host}"
