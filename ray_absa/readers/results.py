"""Tell the results of a run from reviews, so that no run reads another's output by accident."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePosixPath

from ray_absa.readers.input_file import InputFile
from ray_absa.storage.owned import RECORD, OwnedFiles
from ray_absa.storage.storage_path import StoragePath

RUN_RECORD = ".ray-absa-run.json"  # marks an output folder
RESULT_NAMES = (
    *("scores", "clauses", "_unfinished", "summary.json", "opinions.csv", "opinions.jsonl"),
    *("report.html", "themes", "themes.yaml", "themes-updated.yaml", "combined"),
    *(RUN_RECORD, ".ray-absa-themes.json"),
)
PART_FILE = re.compile(r"(part-\d{5,}-\d{10})\.parquet")

# Takes a folder. Gives the names that ray-absa wrote in it, or None if it is no output folder.
_Recorded = Callable[[PurePosixPath], set[str] | None]


class EarlierResults:
    """Remembers the output folders that it has looked into."""

    def __init__(self) -> None:
        self._recorded: dict[PurePosixPath, set[str] | None] = {}

    def holding(self, file: InputFile) -> str | None:
        """Return the path of the result that `file` is or lies in, such as `/out/scores`."""
        return _result_holding(file.path, partial(self._recorded_in, file))

    def _recorded_in(self, file: InputFile, path: PurePosixPath) -> set[str] | None:
        if path not in self._recorded:
            self._recorded[path] = None
            scheme = "" if file.is_local else file.name.partition("://")[0]
            folder = StoragePath(file.filesystem, str(path), scheme)
            with suppress(OSError, UnicodeError):  # a folder above the input may be closed to us
                is_marked = (folder / RUN_RECORD).exists()
                if is_marked or _has_scores(folder):
                    self._recorded[path] = OwnedFiles(folder).recorded()
        return self._recorded[path]


def results_in_archive(members: Collection[str]) -> dict[str, str]:
    """Return the result that each member of an archive is or lies in, for those that are one."""

    @cache
    def recorded_in(folder: PurePosixPath) -> set[str] | None:
        paths = (path for path in map(PurePosixPath, members) if path.is_relative_to(folder))
        names = {str(path.relative_to(folder)) for path in paths}
        parts = (PART_FILE.fullmatch(name.removeprefix("scores/")) for name in names)
        if RUN_RECORD not in names and not ("summary.json" in names and any(parts)):
            return None
        entries = (name for name in names if name.startswith(f"{RECORD}/"))
        return {entry.removeprefix(f"{RECORD}/").rpartition(".")[0] for entry in entries}

    return {name: result for name in members if (result := _result_holding(name, recorded_in))}


def _has_scores(folder: StoragePath) -> bool:
    """A copy of an output folder may lack its hidden files."""
    return (folder / "summary.json").exists() and any(
        PART_FILE.fullmatch(file.name) for file in (folder / "scores").children()
    )


def _result_holding(file: str, recorded_in: _Recorded) -> str | None:
    path = PurePosixPath(file)
    for result in (path, *path.parents):
        if result.name == "_temporary":  # Spark's work in progress
            return str(result)
        if result.name not in RESULT_NAMES:
            continue
        recorded = recorded_in(result.parent)
        if recorded is None:
            continue
        # Format 1 kept no record of its files, and a combined report keeps its own.
        is_unrecorded = not recorded or result.name == "combined"
        if is_unrecorded or str(path.relative_to(result.parent)) in recorded:
            return str(result)
    return None
