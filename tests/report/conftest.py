import json
import shutil

import pytest

import ray_absa
from helpers import ROOT


@pytest.fixture(scope="session")
def demo_original(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo") / "out"
    ray_absa.score(ROOT / "examples/app-reviews.csv", out, group_by="platform", keep=["version"])
    return out


@pytest.fixture
def demo(demo_original, tmp_path):
    """A copy of the scored demo, which a test may change."""
    return shutil.copytree(demo_original, tmp_path / "demo")


@pytest.fixture
def score_rows(write, tmp_path):
    """Scores some dictionaries, and returns the output folder."""

    def score_rows(rows, name="out", file="reviews.jsonl", **options):
        path = write(file, "".join(json.dumps(row) + "\n" for row in rows))
        ray_absa.score(path, tmp_path / name, **options)
        return tmp_path / name

    return score_rows


@pytest.fixture(scope="session")
def summary_of():
    return lambda folder: json.loads((folder / "summary.json").read_text())


@pytest.fixture
def open_page(browser):
    problems = []

    def open_page(folder, width=1200, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        page = context.new_page()
        url = (folder / "report.html").as_uri()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == url or problems.append(request.url))
        page.goto(url)
        return page

    yield open_page
    assert problems == []
