"""Read the output folder of `score`, of this format or an earlier one."""

import json
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from pydantic import TypeAdapter, ValidationError

from ray_absa.errors import InputError
from ray_absa.readers.results import PART_FILE, RESULT_NAMES, RUN_RECORD
from ray_absa.scoring.clauses import CLAUSES
from ray_absa.scoring.run import Input, Kept, Run, StoredPart, digest_of
from ray_absa.scoring.schema import (
    FIXED_TYPES,
    FORMAT_VERSION,
    from_parquet,
    input_name,
    output_name,
)
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import TRANSFERS, StoragePath

SCORES = "scores"
SUMMARY = "summary.json"
REPORT = "report.html"
UNFINISHED = "_unfinished"

_PARTS_PER_BUNDLE = 12
_SETTINGS = ("model", "lexicon", "overrides", "domain", "categories", "category_wording")
# Format 1 kept no record of its files, so they are known by how they start.
_FORMAT_1_FILES = {
    REPORT: rb"(?is)<!doctype html>.*<title>What customers say</title>",
    "opinions.csv": rb'\xef\xbb\xbf"source","row","id","aspect","kind","polarity","p_negative"',
    "opinions.jsonl": rb'\{"source": ".*?", "row": \d+, "id": ',
}

Bundle = dict[str, bytes]  # Parquet files, by name


@dataclass(frozen=True)
class State:
    """The content of the folder's run record. Each step of a run replaces it whole."""

    done: Run | None = None  # its parts are all stored, though perhaps not yet moved into place
    pending: Run | None = None  # being scored
    format_version: int = FORMAT_VERSION


_STATE = TypeAdapter(State)


def rows_in(bundle: Bundle) -> pa.Table:
    """Return the rows of the files in `bundle`, in today's format."""
    return pa.concat_tables(from_parquet(*file) for file in bundle.items()).combine_chunks()


class OutputFolder:
    """A scored dump. New parts stay under `_unfinished` until all of them are stored."""

    def __init__(self, path: str | Path) -> None:
        self.path = StoragePath.of(path)
        self.unfinished = self.path / UNFINISHED
        self.scores = self.path / SCORES
        self.files = OwnedFiles(self.path)
        self._unrecorded: Run | None = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out of the folder. Whatever writes to it must hold this."""
        with self.path.locked():
            if not self.results():
                self.files.adopt(self._unrecorded_files())
            yield

    def results(self) -> set[str]:
        """Return the recorded files of runs and reports. A model may share the folder."""
        return {name for name in self.files.recorded() if name.split("/")[0] in RESULT_NAMES}

    @property
    def is_finished(self) -> bool:
        """Whether the summary is there, and is that of the stored parts."""
        summary, done = self.last_summary(), self.state().done
        if not (done and summary):
            return False
        return done is self._unrecorded or summary.get("fingerprint") == done.fingerprint()

    def summary(self) -> dict[str, Any]:
        """Return the content of summary.json. Raises InputError if the run is not finished."""
        if not self.is_finished:
            state = self.state()
            if self.path.is_local and not self.path.exists():  # a store has no empty folders
                raise InputError(f"There is no folder {self.path}.")
            begun = state.done or state.pending or self.unfinished.exists()
            raise InputError(
                f"{self.path} holds {'an unfinished run' if begun else 'no scored dump'}. "
                "Run ray-absa score to the end first."
            )
        return self.last_summary()

    def last_summary(self) -> dict[str, Any]:
        """Return the summary that ray-absa wrote last, even if a run has begun since, or {}."""
        summary = self._json(SUMMARY)
        if not {"format_version", "ray_absa", "outcomes"} <= summary.keys():
            return {}
        if summary["format_version"] == 1:  # more names are taken now
            for option in ("group_by", "date_column"):
                if name := summary["report"].get(option):
                    summary["report"][option] = output_name(name)
        return summary

    def write_summary(self, summary: dict[str, Any]) -> None:
        """Replace summary.json."""
        self.files.write(SUMMARY, json.dumps(summary, indent=2) + "\n")

    def state(self) -> State:
        """Return the folder's run record, or make one from a summary that has none."""
        record = self._json(RUN_RECORD)
        if "format_version" not in record:
            if not self._unrecorded and (summary := self.last_summary()):
                self._unrecorded = self._run_from(summary)
            return State(self._unrecorded)
        try:
            return _STATE.validate_python(record)
        except ValidationError:
            raise InputError(f"{self.path / RUN_RECORD} is damaged.") from None

    def write_state(self, state: State) -> None:
        """Replace the run record."""
        self.files.write(RUN_RECORD, _STATE.dump_json(state))
        self._unrecorded = None

    def parts(self) -> list[StoredPart]:
        """Return the parts that have rows, in input order. Raises InputError if one is missing."""
        done = self.state().done
        if done is None:
            raise InputError(f"{self.path} holds no scored dump.")
        present = self.part_names(SCORES)
        missing = [part for part in done.parts if part.name not in present]
        lost = sum(part.rows for part in missing)
        if self._unrecorded:
            lost = self.last_summary()["rows"] - sum(part.rows for part in done.parts)
        if lost > 0:
            remedy = "Run the same score command again" if done.part_limits else "Put it back"
            raise InputError(
                f"{self.scores} lacks {f'{missing[0].name}.parquet' if missing else 'a part'}, "
                f"so {lost:,} rows are missing. {remedy}, or score anew with --overwrite."
            )
        return [part for part in done.parts if part.rows]

    def part_names(self, folder: str) -> set[str]:
        """Return the names of the parts whose files are in `folder`, a path below this one."""
        files = (PART_FILE.fullmatch(file.name) for file in (self.path / folder).children())
        return {match[1] for match in files if match}

    def stored_parts(self) -> list[StoragePath]:
        """Return the files of the parts that are stored so far, finished or not."""
        folders = (SCORES, f"{UNFINISHED}/{SCORES}")
        found = {name: folder for folder in folders for name in self.part_names(folder)}
        return [self.path / f"{found[name]}/{name}.parquet" for name in sorted(found)]

    def part_bytes(self, part: StoredPart) -> bytes:
        """Return the Parquet file of `part`. Raises InputError if it has been changed."""
        file = self.scores / f"{part.name}.parquet"
        if digest_of(content := file.read_bytes()) != part.digest:
            raise InputError(
                f"{file} is damaged, or has been changed. Delete it, and run score again."
            )
        return content

    def clause_bytes(self, part: StoredPart) -> bytes | None:
        """Return the Parquet file of the part's clauses, or None if its model gave none."""
        with suppress(FileNotFoundError):
            return (self.path / CLAUSES / f"{part.name}.parquet").read_bytes()
        return None

    def read(self, part: StoredPart, columns: Sequence[str] | None = None) -> pa.Table:
        """Return the rows of `part`, with all their columns or with `columns`."""
        return from_parquet(part.name, self.part_bytes(part), columns)

    def columns(self) -> list[str]:
        """Return the names of the stored columns."""
        return list(self.read(self.parts()[0]).column_names)

    def bundles(self, parts: Sequence[StoredPart] | None = None) -> Iterator[Bundle]:
        """Yield the files of `parts`, by default all, a few at a time and in order."""
        parts = self.parts() if parts is None else parts
        with ThreadPoolExecutor(TRANSFERS) as pool:
            for first in range(0, len(parts), _PARTS_PER_BUNDLE):
                some = parts[first : first + _PARTS_PER_BUNDLE]
                names = (part.name for part in some)
                yield dict(zip(names, pool.map(self.part_bytes, some), strict=True))

    def batches(self) -> Iterator[pa.Table]:
        """Yield all the rows, in order, as tables of a bounded size."""
        return map(rows_in, self.bundles())

    def _json(self, name: str) -> dict[str, Any]:
        """The object in one of the folder's files, or {} if there is none."""
        file, found = self.path / name, None
        with suppress(ValueError):
            found = json.loads(file.read_bytes()) if file.is_file() else None
        if not isinstance(found, dict):
            return {}
        version = found.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(f"{self.path} was written by a newer ray-absa. Upgrade to read it.")
        return found

    def _run_from(self, summary: dict[str, Any]) -> Run:
        """For format 1, and for a copy of a folder without its hidden files."""
        parts, kept = [], []
        for name in sorted(self.part_names(SCORES)):
            file = self.scores / f"{name}.parquet"
            table = from_parquet(str(file), content := file.read_bytes())
            parts.append(StoredPart.of(name, content, table))
            kept = [input_name(c) for c in table.column_names if c not in FIXED_TYPES]
        inputs = [
            Input(
                each["source"],
                each["fingerprint"],
                each.get("text_columns") or [each["text_column"]],
                each["id_column"],
                each.get("aspects_column"),
                each.get("unread_columns"),
            )
            for each in summary["inputs"]
        ]
        used = {name: summary[name] for name in _SETTINGS if name in summary}
        return Run(inputs, Kept(kept), used, bool(summary["domain"]), None, parts)

    def _unrecorded_files(self) -> list[str]:
        """The files that an earlier release wrote here."""
        names = [RUN_RECORD]
        if self.last_summary():
            names.append(SUMMARY)
        elif not (self.path / RUN_RECORD).exists():
            return []
        names += (file.path.removeprefix(f"{self.path.path}/") for file in self.stored_parts())
        for name, start in _FORMAT_1_FILES.items():
            if SUMMARY in names and (self.path / name).is_file():
                with self.path.filesystem.open_input_file((self.path / name).path) as file:
                    if re.match(start, file.read(4096)):
                        names.append(name)
        return names
