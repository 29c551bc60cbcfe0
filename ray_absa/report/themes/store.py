"""Keep an output's themes from one drawing to the next, and write the files that show them."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from ray_absa.errors import InputError
from ray_absa.inference.categories import read_categories
from ray_absa.report.themes.editing import to_yaml
from ray_absa.report.themes.theme_set import ThemeSet
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath

log = logging.getLogger(__name__)

THEMES_FILE = "themes.yaml"
UPDATED_THEMES_FILE = "themes-updated.yaml"  # takes its place once the user has edited it
THEME_ROWS = "themes"

_STATE = ".ray-absa-themes.json"


@dataclass
class ThemeState:
    """An output's themes, and how far the search for them has got."""

    themes: ThemeSet = field(default_factory=ThemeSet)
    searched_parts: list[str] = field(default_factory=list)
    rows_at_last_full_search: int = 0
    edit_digest: str | None = None  # of the edited themes.yaml, when it was last applied
    version: Literal[2] = 2

    @classmethod
    def read(cls, folder: StoragePath) -> "ThemeState":
        """Return the state stored in `folder`, or an empty one if it has none."""
        path = folder / _STATE
        if not path.is_file():
            return cls()
        try:
            return TypeAdapter(cls).validate_json(path.read_bytes())
        except ValidationError:
            raise InputError(
                f"{path} is damaged, or another version of ray-absa wrote it. Delete it, and the "
                "themes are found afresh."
            ) from None

    def write(self, files: OwnedFiles) -> None:
        """Store the state in the folder of `files`."""
        files.write(_STATE, TypeAdapter(ThemeState).dump_json(self))


def edited_themes_file(files: OwnedFiles) -> StoragePath | None:
    """Return the folder's themes.yaml if ray-absa wrote it and someone has changed it since."""
    path = files.folder / THEMES_FILE
    if path.is_file() and not files.owns(THEMES_FILE) and THEMES_FILE in files.recorded():
        return path
    return None


def write_themes_file(files: OwnedFiles, themes: ThemeSet) -> None:
    """Write themes.yaml. If the user has made it their own, write a changed list beside it."""
    if _may_write(files, THEMES_FILE):
        files.write(THEMES_FILE, to_yaml(themes.themes))
    elif _lists_others(files.folder / THEMES_FILE, themes) and _may_write(
        files, UPDATED_THEMES_FILE
    ):
        files.write(UPDATED_THEMES_FILE, to_yaml(themes.themes))
        log.warning(
            "%s is yours, and was left as it is. The present themes are in %s.",
            THEMES_FILE,
            files.folder / UPDATED_THEMES_FILE,
        )


class ThemeRowWriter:
    """Writes `themes/*.parquet`, in place of the files of an earlier drawing."""

    def __init__(self, files: OwnedFiles) -> None:
        self._files = files
        self._written: list[str] = []

    def write(self, content: bytes) -> None:
        """Write the next file."""
        self._written.append(f"{THEME_ROWS}/part-{len(self._written):05d}.parquet")
        self._files.write(self._written[-1], content)

    def finish(self) -> None:
        """Delete the earlier files that were not replaced."""
        earlier: Iterable[str] = self._files.recorded().difference(self._written)
        self._files.remove(*(name for name in earlier if name.startswith(f"{THEME_ROWS}/")))


def _may_write(files: OwnedFiles, name: str) -> bool:
    return not (files.folder / name).exists() or files.owns(name)


def _lists_others(path: StoragePath, themes: ThemeSet) -> bool:
    try:
        return read_categories(path.url, keep_case=True) != themes.themes
    except InputError:
        return True
