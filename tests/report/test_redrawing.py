import pickle
import shutil

import pytest

from helpers import ROOT, run
from ray_absa.errors import InputError
from ray_absa.report.redrawing import redraw


def page_of(folder):
    return (folder / "report.html").read_text()


def test_the_command_redraws_the_same_page(demo):
    first = page_of(demo)
    (demo / "report.html").unlink()
    result = run("report", demo)
    assert (result.returncode, result.stdout.strip()) == (0, str(demo / "report.html"))
    assert page_of(demo) == first


def test_the_work_can_be_sent_to_other_machines(demo):
    def by_copies(function, items):
        def copy(value):
            return pickle.loads(pickle.dumps(value))

        return (copy(copy(function)(copy(item))) for item in items)

    first = page_of(demo)
    redraw(demo, forget_themes=True, apply=by_copies)
    assert page_of(demo) == first


def test_columns_are_remembered_until_they_are_cleared(demo):
    redraw(demo, group_by="VERSION")
    redraw(demo)
    assert "By version" in page_of(demo) and "Over time" in page_of(demo)
    redraw(demo, group_by="", date_column="")
    redraw(demo)
    assert "By version" not in page_of(demo) and "Over time" not in page_of(demo)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group_by": "stars"}, "--keep"),
        ({"where": ["platform"]}, "COLUMN=VALUE"),
        ({"where": ["platform=Symbian"]}, "'Android'"),
        ({"compare": "version=4.1"}, "two of its values"),
        ({"compare": "version="}, "two of its values"),
        ({"compare": "version=4.1,9"}, "No review has '9'.*'4.2'"),
        ({"themes": "no-such-file.yaml"}, "no-such-file.yaml"),
        ({"destination": "page.html"}, "takes a folder"),
    ],
)
def test_a_bad_option_is_refused_and_changes_nothing(demo, options, message):
    def contents():
        return {path: path.read_bytes() for path in demo.rglob("*") if path.is_file()}

    before = contents()
    with pytest.raises(InputError, match=message):
        redraw(demo, **options)
    assert contents() == before


def test_a_users_page_is_never_replaced(demo, tmp_path):
    (demo / "report.html").write_text("my notes")
    with pytest.raises(InputError, match="not written by ray-absa"):
        redraw(demo)
    assert page_of(demo) == "my notes"
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/summary.json").write_text("my notes")
    with pytest.raises(InputError, match="not written by ray-absa"):
        redraw(demo, destination=tmp_path / "mine")
    assert not (tmp_path / "mine/report.html").exists()


def test_where_narrows_one_drawing_only(demo, summary_of):
    whole, first = summary_of(demo), page_of(demo)
    stored = {path: path.read_bytes() for path in [demo / "themes.yaml", *demo.glob("themes/*")]}
    redraw(demo, where=["platform=ios", "version=4.0", "version=4.1"])
    narrow = summary_of(demo)
    assert "only where platform is ios" in page_of(demo)
    assert narrow["report"]["where"] == {"platform": ["ios"], "version": ["4.0", "4.1"]}
    assert narrow["rows"] == whole["rows"]
    assert "crash" not in str(narrow["problems"]) and "crash" in str(whole["problems"])
    assert stored == {path: path.read_bytes() for path in stored}
    redraw(demo)
    assert (summary_of(demo), page_of(demo)) == (whole, first)


def test_several_outputs_make_one_report(demo, summary_of, tmp_path):
    other = shutil.copytree(demo, tmp_path / "other")
    alone, first = summary_of(demo), page_of(demo)
    assert redraw([demo, other, demo], group_by="output") == str(demo / "combined/report.html")
    both = summary_of(demo / "combined")
    assert both["rows"] == 2 * alone["rows"]
    assert both["problems"][0]["name"] == alone["problems"][0]["name"]
    assert both["most_praised"][0]["positive"] == 2 * alone["most_praised"][0]["positive"]
    assert (summary_of(demo), page_of(demo)) == (alone, first)

    redraw([demo, other], compare="output=demo,other")
    assert "By output" in page_of(demo / "combined")
    assert summary_of(demo / "combined")["changes"] == []
    with pytest.raises(InputError, match="its own report"):
        redraw([demo, other], destination=other)


def test_an_output_of_format_1_redraws_without_themes(demo, tmp_path, summary_of):
    old = shutil.copytree(ROOT / "tests/scoring/format_1/scored", tmp_path / "old")
    before = summary_of(old)
    redraw(old)
    after = summary_of(old)
    assert after["by_category"] == before["by_category"] and after["problems"] == []
    assert "There are no themes" in page_of(old)
    with pytest.raises(InputError, match="no topic vectors"):
        redraw(old, themes=demo / "themes.yaml")
    redraw([demo, old], destination=tmp_path / "both")
    assert "different models" in page_of(tmp_path / "both")
