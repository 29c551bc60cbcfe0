"""Tell the results of a run from reviews, so that no run reads another's output by accident."""

from contextlib import suppress
from pathlib import PurePosixPath

from ray_absa.readers.input_file import InputFile
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath

RUN_RECORD = ".ray-absa-run.json"  # marks an output folder
RESULT_NAMES = (
    *("scores", "clauses", "_unfinished", "summary.json", "opinions.csv", "opinions.jsonl"),
    *("report.html", "themes", "themes.yaml", "themes-updated.yaml", "combined"),
    *(RUN_RECORD, ".ray-absa-themes.json"),
)


class EarlierResults:
    """Remembers the output folders that it has looked into."""

    def __init__(self) -> None:
        self._recorded: dict[str, set[str] | None] = {}

    def holding(self, file: InputFile) -> str | None:
        """Return the path of the result that `file` is or lies in, such as `/out/scores`."""
        path = PurePosixPath(file.path)
        for result in (path, *path.parents):
            if result.name == "_temporary":  # Spark's work in progress
                return str(result)
            if result.name not in RESULT_NAMES:
                continue
            recorded = self._recorded_in(file, str(result.parent))
            if recorded is None:
                continue
            # Format 1 kept no record of its files, and a combined report keeps its own.
            is_unrecorded = not recorded or result.name == "combined"
            if is_unrecorded or str(path.relative_to(result.parent)) in recorded:
                return str(result)
        return None

    def _recorded_in(self, file: InputFile, path: str) -> set[str] | None:
        """The names that ray-absa wrote in a folder, or None if it is no output folder."""
        if path not in self._recorded:
            self._recorded[path] = None
            scheme = "" if file.is_local else file.name.partition("://")[0]
            folder = StoragePath(file.filesystem, path, scheme)
            with suppress(OSError, UnicodeError):  # a folder above the input may be closed to us
                if (folder / RUN_RECORD).exists():
                    self._recorded[path] = OwnedFiles(folder).recorded()
        return self._recorded[path]
