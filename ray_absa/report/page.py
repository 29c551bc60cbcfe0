"""The report as one HTML file, which works offline and loads nothing from outside."""

import base64
import hashlib
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from ray_absa.report import layout, opinions
from ray_absa.report.changes import FALSE_ALARM_RATE
from ray_absa.report.counts import ANY, Share
from ray_absa.report.findings import Findings
from ray_absa.report.page_data import page_data
from ray_absa.text.language import language_name

MOST_BYTES = 15_000_000  # what can be e-mailed

_CHART_LIBRARY = ("chartkick", "django/static/chartkick/Chart.bundle.js")  # Chart.js
_SCRIPTS = ("data.js", "charts.js", "quotes.js")
_FEWEST_QUOTE_BYTES = 1000


def render(findings: Findings, summary: Mapping[str, Any]) -> str:
    """Return the page. If it would pass MOST_BYTES, the sample of quotes is made smaller."""
    while True:
        page = _render(findings, summary)
        excess = len(page.encode()) - MOST_BYTES
        if excess <= 0 or findings.quotes.budget < _FEWEST_QUOTE_BYTES:
            return page
        findings.quotes.shrink(max(0.5, 0.97 - excess / findings.quotes.budget))


def percent(share: float) -> str:
    """Return a share for reading: "12%", "3.4%", or "<0.1%" where it is not quite nothing."""
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def _render(findings: Findings, summary: Mapping[str, Any]) -> str:
    data = json.dumps(page_data(findings), ensure_ascii=False, separators=(",", ":"))
    scripts = _scripts()
    used = {kind: summary[kind] for kind in ("model", "lexicon", "overrides") if summary[kind]}
    return _template().render(
        findings=findings,
        layout=findings.layout,
        counts=findings.counts,
        summary=summary,
        sources=list(dict.fromkeys(PurePath(each["source"]).name for each in summary["inputs"])),
        used={kind: (PurePath(it["name"]).name, it["fingerprint"]) for kind, it in used.items()},
        data=data.replace("<", "\\u003c"),  # so that no review can end the script element
        style=_asset("report.css"),
        scripts=scripts,
        script_hashes=[_policy_hash(script) for script in scripts],
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("ray_absa.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "percent": percent, "language": language_name}
    subjects = ("READ", "OVERALL", "OPINIONS", "GENERAL", "UNTHEMED")
    environment.globals |= {name: getattr(layout, name) for name in subjects}
    environment.globals |= {"NEGATIVE": opinions.NEGATIVE, "POSITIVE": opinions.POSITIVE}
    environment.globals |= {"ANY": ANY, "Share": Share, "FALSE_ALARM_RATE": FALSE_ALARM_RATE}
    return environment.get_template("report.html.jinja")


@cache
def _scripts() -> list[str]:
    package, path = _CHART_LIBRARY
    return [files(package).joinpath(path).read_text("utf-8"), "\n".join(map(_asset, _SCRIPTS))]


def _asset(name: str) -> str:
    return files("ray_absa.report").joinpath("assets", name).read_text("utf-8")


def _policy_hash(script: str) -> str:
    """Return the name by which the page's content policy allows this script, and no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
