"""Draw the report of a scored dump, and write its files."""

from dataclasses import asdict
from typing import Any

from ray_absa.report.page import render
from ray_absa.report.tally import Apply, ReportOptions, tally
from ray_absa.scoring.output import REPORT, OutputFolder

__all__ = ["REPORT_FILES", "ReportOptions", "draw"]

# The files and folders that a report writes in the output folder.
REPORT_FILES = (REPORT, "themes.yaml", "themes-updated.yaml", "themes", ".ray-absa-themes.json")


def draw(
    folder: OutputFolder, summary: dict[str, Any], options: ReportOptions, apply: Apply = map
) -> dict[str, Any]:
    """Write the report of the parts in `folder`, and return its fields of the summary."""
    given = {name: value for name, value in asdict(options).items() if value}
    options = ReportOptions(**summary.get("report", {}) | given)
    findings = tally(folder, options, apply)
    found: dict[str, Any] = findings.summary() | {"problems": [], "strengths": [], "changes": []}
    folder.files.write(REPORT, render(findings, summary | found))
    return found | {"report": asdict(options)}
