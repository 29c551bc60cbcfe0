"""The public sets: where they come from, and where they are kept."""

import hashlib
import os
import shutil
import urllib.request
import zipfile
from functools import cache
from http.client import HTTPException
from pathlib import Path

import yaml
from pydantic import BaseModel

from ray_absa.errors import InputError
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import below, data_location, expand, is_remote, shown
from ray_absa.storage.storage_path import StoragePath

SPLITS = ("train", "dev", "test")


class PublicFile(BaseModel):
    """One file of a public set, with its pinned source."""

    path: str  # below the data folder
    url: str
    sha256: str
    member: str | None = None  # its name in the zip at `url`, if it is in one

    @property
    def location(self) -> str:
        """Its path or URL in the data folder."""
        return below(expand(data_location()), self.path)

    @property
    def local_path(self) -> Path:
        """Its path on this machine, after fetching it if the data folder is remote."""
        return Path(fetched(self.location))

    def is_present(self) -> bool:
        """Return whether the data folder has it."""
        return StoragePath.of(self.location).is_file()

    def is_intact(self) -> bool:
        """Return whether the data folder has it, with the pinned checksum."""
        return self.is_present() and self.sha256 == sha256_of(self.local_path)

    def download(self) -> None:
        """Fetch the file unless it is there. It gets its name only once its checksum holds."""
        if self.is_intact():
            return
        if is_remote(self.location):
            raise InputError("RAY_ABSA_DATA is remote. Download to a folder, and copy that there.")
        target = self.local_path
        if target.exists():
            raise InputError(f"{target} is not the published file. Move it away and try again.")
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        try:
            with urllib.request.urlopen(self.url, timeout=60) as reply, partial.open("wb") as out:
                shutil.copyfileobj(reply, out)
            if self.member:
                with zipfile.ZipFile(partial) as archive:
                    content = archive.read(self.member)
                partial.write_bytes(content)
            if (found := sha256_of(partial)) != self.sha256:
                raise InputError(f"{self.url} has the checksum {found}, not {self.sha256}.")
            partial.replace(target)
        except (OSError, HTTPException, KeyError, zipfile.BadZipFile) as error:
            raise InputError(f"Could not download {self.url}: {error}") from error
        finally:
            partial.unlink(missing_ok=True)


class PublicSet(BaseModel):
    """An entry of catalog.yaml."""

    credit: str
    terms: str
    files: dict[str, PublicFile]
    domain: str | None = None
    language: str = "en"
    translations: dict[str, dict[str, str]] = {}  # the checksum of each split, by language
    translation_of: str | None = None  # the set that has the same lines in English
    format: str | None = None  # by default, the file's name and content decide
    scheme: str | None = None  # of its categories, in categories.yaml
    measure_only: bool = False  # it measures models on what they were never trained on
    split_by_hash: bool = False  # it was published as one file

    @property
    def is_labelled(self) -> bool:
        """Whether it is a labelled set, and not a lexicon or vectors."""
        return any(split in self.files for split in SPLITS)

    def translated(self, name: str, language: str) -> "PublicSet":
        """Return a translation of this set, whose files lie in a folder named for its language."""
        files = {
            split: PublicFile(
                path=self.files[split].path.replace("/en/", f"/{language}/"),
                url=self.files[split].url.replace("/en/", f"/{language}/"),
                sha256=checksum,
            )
            for split, checksum in self.translations[language].items()
        }
        changes = {"language": language, "translations": {}, "translation_of": name}
        return self.model_copy(update=changes | {"files": files})


def sha256_of(path: Path) -> str:
    """Return the file's checksum, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def catalog() -> dict[str, PublicSet]:
    """Return the public sets by name."""
    entries = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    sets = {}
    for name, entry in entries.items():
        sets[name] = public = PublicSet(**entry)
        sets |= {f"{name}-{code}": public.translated(name, code) for code in public.translations}
    return sets


def public_set(name: str) -> PublicSet:
    """Return the set of this name. Raises InputError if there is none."""
    if name not in catalog():
        raise InputError(f"No public set is called {name!r}. They are: {', '.join(catalog())}.")
    return catalog()[name]


def public_path(name: str, part: str) -> Path:
    """Return the path of one of a set's files. Raises InputError if it is not downloaded."""
    files = public_set(name).files
    if part not in files:
        raise InputError(f"{name} has no {part} split, only: {', '.join(files)}.")
    if not files[part].is_present():
        raise InputError(
            f"{shown(files[part].location)} is missing. Run: ray-absa data download {name}"
        )
    return files[part].local_path
