"""Draw a report from start to finish: survey the dump, update its themes, count, and write."""

import logging
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from ray_absa.errors import InputError
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.categories import read_categories
from ray_absa.inference.loading import Setup
from ray_absa.report.bundles import Apply, Dump, Reviews, count_cells
from ray_absa.report.findings import Findings
from ray_absa.report.layout import Layout, list_values
from ray_absa.report.options import Question, ReportOptions
from ray_absa.report.page import render
from ray_absa.report.survey import Survey, survey
from ray_absa.report.tally import tally
from ray_absa.report.themes.editing import edited
from ray_absa.report.themes.finding import with_new_themes
from ray_absa.report.themes.store import (
    ThemeRowWriter,
    ThemeState,
    edited_themes_file,
    write_themes_file,
)
from ray_absa.report.themes.theme_set import ThemeSet
from ray_absa.scoring.output import REPORT, OutputFolder
from ray_absa.storage.owned import OwnedFiles

__all__ = ["Drawing", "ReportOptions", "draw"]

log = logging.getLogger(__name__)


def draw(
    folder: OutputFolder, summary: Mapping[str, Any], options: ReportOptions, apply: Apply = map
) -> dict[str, Any]:
    """Write the report of a scored output, which is locked, and return its fields of the summary.

    `summary` has the facts of the run. An option that is None keeps its remembered value.
    """
    options = options.over(summary.get("report") or {})
    return Drawing(Dump({folder.path.name: folder}), folder.files, summary, options).run(apply)


@dataclass(frozen=True)
class Drawing:
    """One report: of which reviews, with which options, and where it is written."""

    dump: Dump
    files: OwnedFiles
    summary: Mapping[str, Any]
    options: ReportOptions
    question: Question = field(default_factory=Question)
    themes_file: str | Path | None = None
    forget_themes: bool = False

    def run(self, apply: Apply = map) -> dict[str, Any]:
        """Write the page and the themes' files, and return the report's fields of the summary."""
        self.files.check_free(REPORT)
        parts = self.dump.part_rows()
        obstacle = self._obstacle_to_themes()
        if obstacle and self.themes_file:
            raise InputError(f"--themes cannot be used. {obstacle}")
        state = ThemeState() if obstacle or self.forget_themes else self._stored_state()

        # Old parts are searched for themes again only when the dump has doubled.
        first_output = next(iter(self.dump.outputs))
        old = {(first_output, name) for name in state.searched_parts if not self.question.where}
        rows = sum(parts.values())
        is_full_search = rows >= 2 * state.rows_at_last_full_search
        searched = parts.keys() if is_full_search else parts.keys() - old
        found = survey(self.dump.bundles(searched), self.options, self.question, old, apply)
        if self.question.where and not found.reviews:
            raise self._no_match()

        themes = None if obstacle else self._updated_themes(state, found)
        layout = Layout.of(found, self.options, self.question, themes)
        for note in layout.notes:
            log.warning("%s", note)
        layout.notes += filter(None, [obstacle])
        theme_rows = ThemeRowWriter(self.files)
        store = theme_rows.write if self._writes_themes else None
        counts, quotes = tally(self.dump.bundles(parts.keys()), layout, store, apply)
        findings = Findings(layout, counts, quotes)
        self.files.write(REPORT, render(findings, self.summary))

        if themes and self._writes_themes:
            theme_rows.finish()
            self._store(state, themes, [name for _, name in parts], rows if is_full_search else 0)
        return findings.summary() | {"report": asdict(self.options) | self.question.describe()}

    @property
    def _first(self) -> OutputFolder:
        return next(iter(self.dump.outputs.values()))

    @property
    def _is_in_place(self) -> bool:
        return str(self.files.folder) == str(self._first.path)

    @property
    def _writes_themes(self) -> bool:
        """An output's own themes always describe all of it, whatever `--where` selects."""
        return not (self._is_in_place and self.question.where)

    def _stored_state(self) -> ThemeState:
        return ThemeState.read(self._first.path)

    def _obstacle_to_themes(self) -> str | None:
        if not self.summary["model"]:
            return "There are no themes, because different models scored these outputs."
        for folder in self.dump.outputs.values():
            if any(folder.clause_bytes(part) is None for part in folder.parts()[:1]):
                return (
                    "There are no themes, because the model that scored these reviews has no "
                    "topic vectors. Score them again with the bundled model to get themes."
                )
        return None

    def _updated_themes(self, state: ThemeState, found: Survey) -> ThemeSet:
        """Return the stored themes, with the user's edits and with any that are new."""
        path = self.themes_file
        own_edit = edited_themes_file(self.files)
        is_new_edit = own_edit and own_edit.sha256() != state.edit_digest
        if own_edit and is_new_edit and not path and not self.forget_themes:
            log.info("Using the edited themes in %s.", own_edit)
            path = own_edit.url
        entries = read_categories(path, keep_case=True) if path else ()
        load_analyzer = cache(partial(_scoring_model, self.summary))

        # A file lists the themes that its author saw. Those found after it are kept.
        saw_stored_only = self._is_in_place and bool(state.searched_parts)
        themes = state.themes
        if entries and saw_stored_only:
            themes = edited(themes, entries, load_analyzer)
        if not (self.themes_file and saw_stored_only and self.question.where):
            themes = with_new_themes(themes, found.new_clauses)
            if len(found.old_clauses):
                themes = with_new_themes(themes, found.old_clauses + found.new_clauses)
        if entries and not saw_stored_only:
            themes = edited(themes, entries, load_analyzer)
        return themes

    def _store(self, state: ThemeState, themes: ThemeSet, parts: list[str], rows: int) -> None:
        own_edit = edited_themes_file(self.files)
        write_themes_file(self.files, themes)
        if self._is_in_place:
            digest = own_edit.sha256() if own_edit else None
            updated = ThemeState(themes, parts, rows or state.rows_at_last_full_search, digest)
            updated.write(self.files)

    def _no_match(self) -> InputError:
        """Return the error for conditions that no review meets, with the values that do occur."""
        lines = ["No review meets the conditions of --where."]
        for column in self.question.where:
            counts: Counter[str] = Counter()
            for bundle in self.dump.bundles(()):
                counts.update(count_cells(Reviews(bundle, {}).cells(column)))
                counts = Counter(dict(counts.most_common(1000)))
            lines.append(f"The column {column!r}: {list_values(counts)}")
        return InputError("\n".join(lines))


def _scoring_model(summary: Mapping[str, Any]) -> Analyzer:
    """Load the model that scored the dump. Another's vectors could not be compared with its."""
    name = summary["model"]["name"]
    setup = Setup.of(None if name == "bundled" else name)
    if setup.describe()["model"]["fingerprint"] != summary["model"]["fingerprint"]:
        raise InputError(
            f"A new theme or example needs the model that scored these reviews, and {name!r} has "
            "changed since. Score them again, or only rename, merge and drop themes."
        )
    return setup.load()
