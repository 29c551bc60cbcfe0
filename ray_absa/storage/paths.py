"""The paths that users write in specs and options."""

import os
from pathlib import Path


def data_location() -> str:
    return os.environ.get("RAY_ABSA_DATA") or "~/.cache/ray-absa/data"


def expand(path: str | Path) -> str:
    """With `~` and `$RAY_ABSA_DATA` filled in."""
    return os.path.expanduser(str(path).replace("$RAY_ABSA_DATA", data_location()))


def is_remote(path: str | Path) -> bool:
    return "://" in expand(path)


def absolute(path: str) -> str:
    """For a worker, whose current folder is another. A name stays as it is."""
    local = not is_remote(path) and os.path.exists(expand(path))
    return os.path.abspath(expand(path)) if local else path


def below(folder: str, name: str) -> str:
    """A URL keeps its options."""
    folder, mark, options = folder.partition("?") if "://" in folder else (folder, "", "")
    return f"{folder.rstrip('/')}/{name}{mark}{options}"


def shown(path: str | Path) -> str:
    """Without the credentials and options that a URL may hold."""
    scheme, mark, rest = str(path).partition("://")
    if not mark:
        return scheme
    host, slash, below = rest.partition("?")[0].partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{below}"
