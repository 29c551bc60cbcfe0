"""Draw the report of a scored dump, and write its files."""

from dataclasses import asdict
from typing import Any

from ray_absa.report.page import render
from ray_absa.report.tally import Apply, ReportOptions, tally
from ray_absa.scoring.output import REPORT, OutputFolder
from ray_absa.storage.owned import OwnedFiles

__all__ = ["REPORT_FILES", "ReportOptions", "draw_report"]

# The files and folders that a report writes in the output folder.
REPORT_FILES = (REPORT, "themes.yaml", "themes-updated.yaml", "themes", ".ray-absa-themes.json")


def draw_report(
    folder: OutputFolder, run: dict[str, Any], options: ReportOptions, apply: Apply = map
) -> dict[str, Any]:
    """Write the report of the parts in `folder`, and return its fields of the summary."""
    findings = tally(folder, options, apply)
    found = findings.summary() | {"problems": [], "strengths": [], "changes": []}
    OwnedFiles(folder.path).write(REPORT, render(findings, run | found))
    return found | {"report": asdict(options)}
