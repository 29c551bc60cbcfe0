"""Turn paths, folders, globs, URLs and zip archives into files."""

import glob
import logging
import os
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from pyarrow import fs

from ray_absa.errors import InputError
from ray_absa.readers.input_file import COMPRESSED, READ_ERRORS, InputFile, file_state, remote_state
from ray_absa.readers.lines import decoded
from ray_absa.readers.results import EarlierResults, results_in_archive
from ray_absa.storage.paths import expand, shown
from ray_absa.storage.storage_path import StoragePath

log = logging.getLogger(__name__)

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
JSON = (".json", ".jsonl", ".ndjson")
DELIMITED = (".csv", ".tsv", ".tab")

_DATA_ENDINGS = (*WORKBOOKS, *PARQUET, *JSON, *DELIMITED, *COMPRESSED, ".txt", ".zip")
_NOT_DATA = re.compile(r"[._].*|~\$.*|(readme|licen[cs]e)(\.\w+)?", re.IGNORECASE | re.DOTALL)
_WILDCARD = re.compile(r"[*?[]")

_Found = tuple[InputFile, list[str]]  # a file, and the parts of its path that the user did not type


class _Result(NamedTuple):
    """A file that an earlier run wrote."""

    file: InputFile
    path: str  # of the result that it is or lies in, such as /out/scores
    is_named: bool  # the user named that result, and not a folder above it


def find_files(inputs: Sequence[str | Path]) -> list[InputFile]:
    """Return each file that `inputs` name, once and in order.

    The results of earlier runs are left out, unless the inputs name nothing else.
    """
    results = EarlierResults()
    files: list[InputFile] = []
    named_results: list[InputFile] = []
    skipped: dict[str, None] = {}
    for name in map(expand, inputs):
        data, others = _files_at(name, results)
        files += data
        named_results += (other.file for other in others if other.is_named)
        skipped |= dict.fromkeys(other.path for other in others)
        if not data and not others:
            raise InputError(f"There is no file of reviews at {_printed(name)}.")
    listed = ", ".join(map(_printed, skipped))
    if files and skipped:
        log.info("Skipping the output of earlier runs: %s.", listed)
    if skipped and not (files or named_results):
        raise InputError(f"There is no file of reviews, only the output of earlier runs: {listed}.")
    distinct: dict[tuple[str, str | None], InputFile] = {}
    for file in files or named_results:
        distinct.setdefault((file.path, file.member.filename if file.member else None), file)
    return list(distinct.values())


def local_file(path: str | Path, name: str | None = None) -> InputFile:
    """Return the local file at `path`, which messages and results call `name` if it is given."""
    filesystem, real = fs.LocalFileSystem(), os.path.realpath(path)
    return InputFile(name or _printed(str(path)), filesystem, real, file_state(filesystem, real))


def _files_at(name: str, results: EarlierResults) -> tuple[list[InputFile], list[_Result]]:
    """The data files that one input names, and the results of runs that it names."""
    is_glob = bool(_WILDCARD.search(shown(name))) and not os.path.isdir(name)
    data: list[InputFile] = []
    others = []
    try:
        root, found = _remote(name) if "://" in name else _local(name)
        for file, parts in found:
            if result := results.holding(file):
                others.append(_Result(file, result, f"{root}/".startswith(f"{result}/")))
            elif _is_data(file, parts, check_ending=not is_glob):
                inside, inner_results = _unpacked(file)
                data += inside
                others += inner_results
    except READ_ERRORS as error:
        cause = str(error).replace(name, "it")
        raise InputError(f"Cannot read {_printed(name)}: {cause}") from None
    return data, others


def _printed(name: str) -> str:
    """A file's name may be in Latin-1."""
    return decoded(os.fsencode(shown(name)))


def _local(name: str) -> tuple[str, list[_Found]]:
    """The path that `name` spells out before any wildcard, and the files that it matches."""
    if os.path.isfile(name):
        return os.path.realpath(name), [(local_file(name), [])]
    if os.path.isdir(name):
        root, pattern = name, ["**"]
    elif os.path.exists(name):
        raise InputError(f"{name} is a pipe or a device. Save it to a file, which can be reread.")
    else:
        root, pattern = _split_at_wildcard(name)
    # Python's own recursive glob never ends in a folder with links to itself.
    paths = _walk(root) if "**" in pattern else glob.glob(name)
    found = []
    for path in sorted(filter(os.path.isfile, paths)):
        parts = list(filter(None, path.removeprefix(root).split(os.sep)))
        if _matches(parts, pattern):
            found.append((local_file(path), _untyped(parts, pattern)))
    return os.path.realpath(root), found


def _walk(root: str) -> Iterator[str]:
    """The files below `root`. Links are followed, and each folder is entered once."""

    def fail(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    seen = set()
    for folder, folders, names in os.walk(root or ".", onerror=fail, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in names:
            path = os.path.join(folder, name)
            yield path if root else os.path.relpath(path)


def _remote(url: str) -> tuple[str, list[_Found]]:
    location, mark, options = url.partition("?")
    fixed, pattern = _split_at_wildcard(location) if "*" in location else (location, ["**"])
    root = StoragePath.of(fixed + mark + options)
    scheme = url.partition("://")[0]

    def file(info: fs.FileInfo) -> InputFile:
        if root.is_local:
            return local_file(info.path)
        # Named by its path, because the URL may hold credentials.
        return InputFile(f"{scheme}://{info.path}", root.filesystem, info.path, remote_state(info))

    if (info := root.filesystem.get_file_info(root.path)).is_file:
        return root.path, [(file(info), [])]
    selector = fs.FileSelector(root.path, allow_not_found=True, recursive=True)
    found = []
    for info in sorted(root.filesystem.get_file_info(selector), key=lambda info: info.path):
        parts = info.path.removeprefix(f"{root.path}/").split("/")
        if info.is_file and _matches(parts, pattern):
            found.append((file(info), _untyped(parts, pattern)))
    return root.path, found


def _split_at_wildcard(name: str) -> tuple[str, list[str]]:
    """The folder before the first wildcard, and the parts of the pattern below it."""
    folder, slash, _ = _WILDCARD.split(name)[0].rpartition("/")
    return folder + slash, [part for part in name[len(folder) :].split("/") if part]


def _matches(parts: Sequence[str], pattern: Sequence[str]) -> bool:
    if not parts or not pattern:
        return not parts and all(step == "**" for step in pattern)
    if pattern[0] == "**":
        return _matches(parts, pattern[1:]) or _matches(parts[1:], pattern)
    return fnmatchcase(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:])


def _untyped(parts: Iterable[str], pattern: Sequence[str]) -> list[str]:
    """The parts of a path whose start a wildcard matched."""
    typed = [step for step in pattern if not _WILDCARD.match(step)]
    return [part for part in parts if not any(fnmatchcase(part, step) for step in typed)]


def _is_data(file: InputFile, parts: Sequence[str], *, check_ending: bool = True) -> bool:
    """Whether a file holds data, by the `parts` of its path that the user did not type."""
    if not parts:
        return True
    if any(part.startswith(".") or part in ("_SUCCESS", "__MACOSX") for part in parts):
        return False
    if any(map(_NOT_DATA.fullmatch, parts)) or (
        check_ending and not file.file_name.endswith(_DATA_ENDINGS)
    ):
        log.warning("Skipping %s, which is not named like a file of reviews.", file.name)
        return False
    return True


def _unpacked(file: InputFile) -> tuple[list[InputFile], list[_Result]]:
    """The file itself or, if it is a zip archive, the data files and the results in it."""
    if not file.file_name.endswith(".zip"):
        return [file], []
    with file.open_seekable() as stream, zipfile.ZipFile(stream) as archive:
        members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
    results = results_in_archive(members)
    files, others = [], []
    for name in sorted(members):
        inner = replace(file, name=f"{file.name}/{name}", member=members[name])
        if name in results:
            others.append(_Result(inner, f"{file.name}/{results[name]}", is_named=False))
        elif _is_data(inner, Path(name).parts):
            files.append(inner)
    return files, others
