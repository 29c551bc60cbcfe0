"""What `ray-absa report` does: draw the report of one scored output again, or of several."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ray_absa.errors import InputError
from ray_absa.readers.columns import SAMPLED_ROWS, usual_date_and_rating
from ray_absa.readers.table import Record, Table
from ray_absa.report.bundles import OUTPUT_COLUMN, Apply, Dump, on_threads
from ray_absa.report.changes import describe_change
from ray_absa.report.drawing import Drawing
from ray_absa.report.options import Comparison, Question, ReportOptions, parse_condition
from ray_absa.scoring.output import REPORT, SUMMARY, OutputFolder
from ray_absa.scoring.schema import FIXED_TYPES, output_name
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath

log = logging.getLogger(__name__)

COMBINED = "combined"  # in the first of several outputs, the default folder for their report

_UNGROUPABLE = ("text", "opinions")


def redraw(
    output: str | Path | Sequence[str | Path],
    *,
    group_by: str | None = None,
    date_column: str | None = None,
    date_format: str | None = None,
    rating_column: str | None = None,
    themes: str | Path | None = None,
    forget_themes: bool = False,
    where: Sequence[str] = (),
    compare: str | None = None,
    destination: str | Path | None = None,
    apply: Apply | None = None,
) -> str:
    """Draw the report of one scored output or of several, and return the page's path.

    The arguments are the options of `ray-absa report`. The columns and the themes are remembered
    for the next drawing; `where` and `compare` are not.
    """
    apply = apply or on_threads()
    dump = _open([output] if isinstance(output, str | Path) else output)
    first, *others = dump.outputs.values()
    target = first.path / COMBINED if others else first.path
    if destination:
        target = StoragePath.of(destination)
    is_in_place = not others and str(target) == str(first.path)
    if not is_in_place:
        _check_destination(target)
    summaries = [folder.summary() for folder in dump.outputs.values()]

    columns = _Columns(dump)
    given = ReportOptions(
        columns.find(group_by), columns.find(date_column), date_format, columns.find(rating_column)
    )
    question = _question(columns, [where] if isinstance(where, str) else where, compare)
    with first.locked() if is_in_place else target.locked():
        files = first.files if is_in_place else OwnedFiles(target)
        files.check_free(SUMMARY)
        summary = first.summary() if is_in_place else _combined(dump, summaries)
        options = given.over(_saved_options(target, first, summaries, columns))
        drawing = Drawing(dump, files, summary, options, question, themes, forget_themes)
        if is_in_place and question.where and (themes or forget_themes):
            # The output keeps these themes, so they are first drawn for all of it.
            replace(drawing, question=Question()).run(apply)
            drawing = replace(drawing, forget_themes=False)
        summary |= drawing.run(apply)
        files.write(SUMMARY, json.dumps(summary, indent=2) + "\n")
    if question.compare:
        lines = [describe_change(change) for change in summary["changes"]]
        for line in lines or ["No difference is larger than chance explains."]:
            log.info("%s", "".join(c if c.isprintable() else " " for c in line))
    return str(target / REPORT)


class _Columns:
    """The columns of some outputs, found by the names that users know them by."""

    def __init__(self, dump: Dump) -> None:
        folders = list(dump.outputs.values())
        self.names = list(dict.fromkeys(name for folder in folders for name in folder.columns()))
        if len(folders) > 1 and OUTPUT_COLUMN not in self.names:
            self.names.append(OUTPUT_COLUMN)
        self.names = [name for name in self.names if name not in _UNGROUPABLE]
        self._table = Table(str(folders[0].scores), self.names, iter(()))

    def find(self, name: str | None) -> str | None:
        """Return the stored name of a column. None and "" stay as they are."""
        return name and self.require(name)

    def require(self, name: str) -> str:
        """Return the stored name of a column, or raise an error that lists them."""
        hint = " (score stores it only with --keep)"
        return self._table.optional(output_name(name)) or self._table.required(name, hint)


def _open(paths: Iterable[str | Path]) -> Dump:
    """Name each output by its folder or, if two folders share a name, by its whole path."""
    folders = {str(folder.path): folder for folder in map(OutputFolder, paths)}
    if not folders:
        raise InputError("Name at least one folder that score wrote.")
    by_name = {folder.path.name: folder for folder in folders.values()}
    return Dump(by_name if len(by_name) == len(folders) else folders)


def _check_destination(target: StoragePath) -> None:
    if target.name.lower().endswith((".html", ".htm")):
        raise InputError(f"--output takes a folder, in which {REPORT} is written; not {target}.")
    other = OutputFolder(target.url)
    if other.is_finished or other.unfinished.exists():
        raise InputError(
            f"{target} holds a scored dump with its own report. Choose another folder."
        )


def _question(columns: _Columns, where: Sequence[str], compare: str | None) -> Question:
    allowed = defaultdict(list)
    for column, value in map(parse_condition, where):
        allowed[columns.require(column)].append(value)
    comparison = Comparison.parse(compare) if compare else None
    if comparison:
        comparison = replace(comparison, column=columns.require(comparison.column))
    return Question(dict(allowed), comparison)


def _saved_options(
    target: StoragePath,
    first: OutputFolder,
    summaries: Sequence[Mapping[str, Any]],
    columns: _Columns,
) -> dict[str, Any]:
    """Return the options of the last report in `target` or, failing that, the first output's."""
    saved = dict(summaries[0]["report"])
    if "rating_column" not in saved:  # scored before these columns were found by name
        date_column, saved["rating_column"] = _usual_columns(first)
        saved["date_column"] = saved["date_column"] or date_column
    if len(summaries) > 1 and not saved["group_by"]:
        saved["group_by"] = OUTPUT_COLUMN
    if str(target) != str(first.path) and (target / SUMMARY).is_file():
        last = json.loads((target / SUMMARY).read_bytes())["report"]
        # The folder may last have held a report of other dumps.
        named = (last[option] for option in ("group_by", "date_column", "rating_column"))
        if all(name in columns.names for name in named if name):
            saved = last
    return saved


def _usual_columns(folder: OutputFolder) -> tuple[str | None, str | None]:
    kept = folder.read(folder.parts()[0]).drop_columns(list(FIXED_TYPES)).slice(0, SAMPLED_ROWS)
    records = (Record(line, fields) for line, fields in enumerate(kept.to_pylist()))
    return usual_date_and_rating(Table(str(folder.scores), kept.column_names, records))


def _combined(dump: Dump, summaries: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the facts of several runs as those of one. What differs between them is None."""
    outcomes: Counter[str] = Counter()
    for summary in summaries:
        outcomes.update(summary["outcomes"])

    def if_shared(key: str) -> Any:
        prints = {summary[key] and summary[key]["fingerprint"] for summary in summaries}
        return summaries[0][key] if len(prints) == 1 else None

    return {
        "outputs": [str(folder.path) for folder in dump.outputs.values()],
        "ray_absa": ", ".join(dict.fromkeys(summary["ray_absa"] for summary in summaries)),
        "rows": outcomes.total(),
        "outcomes": dict(outcomes),
        "opinions": sum(summary["opinions"] for summary in summaries),
        "inputs": [entry for summary in summaries for entry in summary["inputs"]],
        **{key: if_shared(key) for key in ("model", "lexicon", "overrides")},
    }
