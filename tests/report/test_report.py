import json
from datetime import date

import pytest

import ray_absa
from helpers import run
from ray_absa.report import tally as tallying
from ray_absa.report.dates import DateReader
from ray_absa.report.findings import Verdicts
from ray_absa.report.terms import term_key
from ray_absa.scoring import output, parts

SCRIPT = "<script>document.title='hacked'</script>"
REVIEWS = [
    ("The Burger was great. Great burgers!", "north", "2024-01-05"),
    ("The burgers were excellent.", "north", "2024-03-20"),
    ("The burger was awful.", "south", "2024-03-21"),
    (f"The waiter was rude {SCRIPT} and slow.", "<img src=x onerror=alert(1)>", "someday"),
    ("The fries were awful &lt;script&gt;alert(2)&lt;/script&gt;", "south", None),
]


@pytest.fixture
def scored(write, tmp_path, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 2)
    lines = [json.dumps({"text": text, "shop": shop, "day": day}) for text, shop, day in REVIEWS]
    ray_absa.score(
        write("a.jsonl", "\n".join(lines)), tmp_path / "out", group_by="shop", date_column="day"
    )
    return tmp_path / "out"


@pytest.mark.parametrize(
    "forms",
    [
        "Battery batteries",
        "cookie Cookies",
        "dish dishes",
        "price prices",
        "glass glasses",
        "pie pies",
        "menu menus",
        "quiche quiches",
        "tomato tomatoes",
        "taco tacos",
        "lens lenses",
        "fry fries",
        "size sizes",
    ],
)
def test_case_and_plurals_count_as_one(forms):
    assert len({term_key(form) for form in forms.split()}) == 1


def test_different_words_stay_apart():
    words = ["wine", "win", "plan", "plane", "cap", "cape", "OS", "o", "pass", "pa"]
    assert len(set(map(term_key, words))) == len(words)


def test_wilson_interval():
    assert Verdicts(8, 1, 1).interval("positive") == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    "cell",
    [
        "2015-09-04",
        "2015-09-04 00:13:19",
        "1441324800",
        "1441324800123",
        "09 4, 2015",
        "20150904",
        "September 4, 2015",
        "Reviewed on 4 Sep 2015",
        "2015/09/04",
    ],
)
def test_dates(cell):
    assert DateReader(None).day(cell) == date(2015, 9, 4)


def test_the_order_of_day_and_month_is_never_guessed():
    for others, expected in ((["25/02/2024"], date(2024, 2, 1)), (["2/25/2024"], date(2024, 1, 2))):
        reader = DateReader(None)
        reader.observe(["01/02/2024", *others])
        assert (reader.ambiguity(), reader.day("01/02/2024")) == (None, expected)
    reader = DateReader(None)
    reader.observe(["01/02/2024"])
    assert "--date-format" in reader.ambiguity()
    assert DateReader("%d/%m/%Y").day("01/02/2024") == date(2024, 2, 1)
    assert [reader.day(cell) for cell in ("5", "", "soon", "99/99/2024")] == [None] * 4


@pytest.mark.parametrize("bundled", [1, 12])
def test_totals_count_reviews(scored, monkeypatch, bundled):
    monkeypatch.setattr(output, "_PARTS_PER_BUNDLE", bundled)
    findings = tallying.tally(output.OutputFolder(scored), tallying.ReportOptions("shop", "day"))
    burger = ("term", "burger")
    assert findings.aspects[burger].verdicts == Verdicts(positive=2, negative=1)
    assert findings.groups["north"][burger] == Verdicts(positive=2)
    assert findings.group_sizes["south"] == 2
    assert findings.days[date(2024, 3, 21)]["category", "food"] == Verdicts(negative=1)
    assert findings.leading("positive") == [findings.aspects[burger]]
    assert findings.aspects[burger] not in findings.leading("negative")
    assert findings.notes == ["2 rows have no readable date, and are not in the trend."]


def test_a_dump_without_opinions_has_a_report(write, tmp_path):
    path = write("a.csv", "text,shop,day\n...,,\n")
    summary = ray_absa.score(
        path, tmp_path / "out", group_by="shop", date_column="day", format="csv"
    )
    assert (summary["opinions"], summary["most_praised"]) == (0, [])
    assert "Nothing." in (tmp_path / "out/report.html").read_text()


def test_report_redraws(scored):
    page = scored / "report.html"
    first = page.read_text()
    page.unlink()
    assert run("report", scored).returncode == 0
    assert page.read_text() == first
    run("report", scored, "--group-by", "DAY")
    assert "By day" in page.read_text()
    assert "--keep" in run("report", scored, "--group-by", "stars").stderr


def test_the_page_draws_and_review_text_stays_text(scored, browser):
    # Without the page's content policy, so that the escaping alone is tested.
    page = browser.new_context(bypass_csp=True).new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((scored / "report.html").as_uri())
    assert page.title() == "What customers say"
    assert page.locator("script, img").count() == 0
    assert SCRIPT in page.inner_text("#negative")
    assert "<script>alert(2)</script>" in page.inner_text("#negative")
    assert REVIEWS[3][1] in page.inner_text("#groups")
    assert page.locator("#positive mark").first.inner_text().lower().startswith("burger")
    for drawn in ("#positive .bar .positive", "#categories .bar", "#trend polyline"):
        assert page.locator(drawn).first.bounding_box()["width"] > 20
    assert len(requests) == 1
