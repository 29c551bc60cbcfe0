"""The files that a spec names, and a digest of their content."""

import glob
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ray_absa.datasets.catalog import catalog
from ray_absa.errors import InputError
from ray_absa.inference.folder import BUNDLED_FOLDERS
from ray_absa.readers.files import find_files
from ray_absa.specs import Spec
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import expand
from ray_absa.storage.storage_path import StoragePath

_DUMP_KEYS = ("inputs", "reviews", "path")
_PATH_KEYS = (
    *_DUMP_KEYS,
    *("model", "lexicon", "overrides", "source", "dev", "hold_out"),
    *("test", "vectors", "encoder", "topic_encoder", "teacher"),
)
_CATEGORY_FILES = (".yaml", ".yml", ".csv")  # anything else under `categories` is a name


@dataclass(frozen=True)
class NamedInput:
    """A value of a spec that stands for data, and its key."""

    key: str
    name: str

    @property
    def is_path(self) -> bool:
        """Whether it is a path or a URL, and not the name of something public or built in."""
        if self.name in (*BUNDLED_FOLDERS, "merged", *catalog()):
            return False
        could_be_on_hub = self.key.endswith("encoder") and self.name[:1].isalnum()
        return not could_be_on_hub or "://" in self.name or matches_a_file(self.name)


def named_inputs(spec: Spec) -> list[NamedInput]:
    """Return the inputs that `spec` names, at any depth."""
    return list(_named(spec.model_dump(), ""))


def matches_a_file(path: str) -> bool:
    """Return whether a local path or glob matches anything on this machine."""
    matches = glob.iglob(expand(path), recursive=True)  # lazily: links can make `**` endless
    return Path(expand(path)).exists() or any(matches)


def content_digest(spec: Spec) -> str:
    """Return a digest that changes when `spec` does, or the content of anything that it names."""
    contents = [list(_contents(named)) for named in named_inputs(spec)]
    return hashlib.sha256(repr([spec.model_dump_json(), contents]).encode()).hexdigest()


def _named(value: object, key: str) -> Iterator[NamedInput]:
    if isinstance(value, dict):
        if key not in ("rename", "categories"):  # their keys are the user's own words
            for name, item in value.items():
                yield from _named(item, name)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _named(item, key)
    elif value is None and key == "model":
        yield NamedInput(key, "bundled")
    elif isinstance(value, str | Path):
        is_category_file = key == "categories" and str(value).lower().endswith(_CATEGORY_FILES)
        if key in _PATH_KEYS or is_category_file:
            yield NamedInput(key, str(value))


def _contents(named: NamedInput) -> Iterator[str]:
    if named == NamedInput("model", "bundled"):  # it hands other languages to the second one
        for folder in BUNDLED_FOLDERS.values():
            yield from _digests(folder)
    elif named.name in BUNDLED_FOLDERS:
        yield from _digests(BUNDLED_FOLDERS[named.name])
    elif named.is_path and named.key in _DUMP_KEYS:
        yield from (file.fingerprint() for file in find_files([named.name]))
    elif named.is_path:
        local = fetched(named.name)
        matches = [local] if Path(local).exists() else sorted(glob.glob(local, recursive=True))
        if not matches:
            raise InputError(f"There is nothing at {named.name}, which `{named.key}` names.")
        for match in matches:
            yield from _digests(Path(match))


def _digests(path: Path) -> Iterator[str]:
    for file in sorted(path.glob("[!.]*")) if path.is_dir() else [path]:
        if file.is_file():
            yield StoragePath.of(file).sha256()
