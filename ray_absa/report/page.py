"""The report: one HTML file with no script and no outside asset."""

from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ray_absa.readers.table import Table
from ray_absa.report.findings import OVERALL, Breakdown, Findings
from ray_absa.report.tally import Apply, ReportOptions, tally
from ray_absa.report.trend import Trend
from ray_absa.scoring.output import REPORT, OutputFolder
from ray_absa.scoring.parts import output_name

_COMPARED_CATEGORIES = 6
_RAREST_CATEGORY = 0.002  # of the commonest; a rarer one comes from a wrongly guessed domain


def render(findings: Findings, summary: dict[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader("ray_absa.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "percent": "{:.0%}".format}

    def chief_complaints(group: Breakdown) -> list[tuple[str, int]]:
        terms = [(findings.aspects[k].name, v.negative) for k, v in group.items() if k[0] == "term"]
        return sorted((term for term in terms if term[1]), key=lambda term: (-term[1], term[0]))[:3]

    found = findings.of_kind("category")
    least = _RAREST_CATEGORY * max((aspect.verdicts.total for aspect in found.values()), default=0)
    categories = {key: aspect for key, aspect in found.items() if aspect.verdicts.total >= least}
    return environment.get_template("report.html.jinja").render(
        findings=findings,
        summary=summary,
        sources=[PurePath(entry["source"]).name for entry in summary["inputs"]],
        used={
            k: PurePath(summary[k]["name"]).name
            for k in ("model", "lexicon", "overrides")
            if summary[k]
        },
        overall_key=OVERALL,
        categories=categories,
        compared=list(categories)[:_COMPARED_CATEGORIES],
        chief_complaints=chief_complaints,
        trend=Trend(findings.days) if findings.days else None,
    )


def redraw(
    output: str | Path,
    *,
    group_by: str | None = None,
    date_column: str | None = None,
    date_format: str | None = None,
    apply: Apply = map,
) -> str:
    """Write the report of a scored dump again. Options that are not given stay as they were."""
    folder = OutputFolder(output)
    summary = folder.summary()
    with folder.locked():
        columns = next(folder.batches()).column_names
        scores = Table(str(folder.scores), columns, iter(()))

        def stored(name: str | None) -> str | None:
            hint = " (score stores it only with --keep)"
            return name and (scores.optional(output_name(name)) or scores.required(name, hint))

        given = {
            "group_by": stored(group_by),
            "date_column": stored(date_column),
            "date_format": date_format,
        }
        options = replace(
            ReportOptions(**summary["report"]), **{k: v for k, v in given.items() if v}
        )
        page = render(tally(folder, options, apply), summary)
        folder.files.write(REPORT, page)
    return str(folder.path / REPORT)
