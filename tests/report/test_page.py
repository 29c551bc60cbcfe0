"""The page in a real browser."""

import csv
import io

import pytest
from PIL import Image

from ray_absa.report import quotes
from ray_absa.report.redrawing import redraw

SCRIPT = "</script><script>document.title='changed'</script>"
IMAGE = "<img src=x onerror=alert(1)>"
A4_TEXT_WIDTH = 688  # CSS pixels, between the page's margins


def saved_rows(page):
    with page.expect_download() as download:
        page.click("#save")
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def widest(page, selector):
    boxes = "all => Math.max(...all.map(each => each.getBoundingClientRect().right))"
    return page.eval_on_selector_all(selector, boxes)


def test_from_a_problem_to_its_filtered_quotes(demo_original, summary_of, open_page):
    problem = next(p for p in summary_of(demo_original)["problems"] if "late" in p["name"].lower())
    page = open_page(demo_original)
    page.locator("#problems").get_by_role("link", name=problem["name"], exact=True).click()
    assert page.inner_text("#selected").startswith(f"{problem['reviews']} reviews")
    assert page.locator("#quotes h2").bounding_box()["y"] < 100
    assert "late" in page.locator("#quotes mark.phrase.negative").all_inner_texts()
    assert "delivery" in page.locator("#quotes mark.term").all_inner_texts()

    everything = saved_rows(page)
    page.select_option("[name=group]", label="Android")
    page.select_option("[name=level]", label="2")
    page.fill("[name=search]", "LATE")
    expected = [
        row
        for row in everything
        if (row["group"], row["rating"]) == ("Android", "2") and "late" in row["sentence"].lower()
    ]
    assert 0 < len(expected) < len(everything) and saved_rows(page) == expected
    assert page.locator("#quotes li q").all_inner_texts() == [row["sentence"] for row in expected]
    first = expected[0]
    assert page.inner_text("#quotes li small") == f"{first['id']}Android{first['date']}rated 2"

    page.select_option("[name=period]", index=int(first["date"][5:7]))
    assert {row["date"][:7] for row in saved_rows(page)} == {first["date"][:7]}
    page.select_option("[name=verdict]", label="Positive")
    assert page.inner_text("#selected").startswith("0 reviews")


def test_a_sampled_page_gives_exact_counts(demo, open_page, monkeypatch):
    def selected():
        page = open_page(demo)
        page.select_option("[name=group]", label="Android")
        return page.inner_text("#selected")

    whole = selected()
    monkeypatch.setattr(quotes, "QUOTE_BYTES", 3000)
    redraw(demo)
    assert selected().startswith(f"{whole.partition(',')[0]}. Here is a fair sample of")


def test_review_text_stays_text(score_rows, open_page):
    rows = [
        {"id": "=1+1", "text": f"The waiter was rude {SCRIPT} and slow.", "shop": IMAGE},
        {"id": "b", "text": "The fries were awful &lt;b&gt;<!-- too", "shop": "{{ 7 * 7 }}"},
        {
            "id": "c",
            "text": "=cmd 😀😀 <b>the</b> soup was cold &amp; the wine was awful.",
            "shop": "@home",
        },
    ]
    # Without the page's content policy, so that the escaping alone is tested.
    page = open_page(score_rows(rows, group_by="shop"), bypass_csp=True)
    assert page.title() == "What customers say"
    assert (page.locator("script").count(), page.locator("img").count()) == (3, 0)
    assert SCRIPT in page.inner_text("#negative") and SCRIPT in page.inner_text("#quotes ol")
    assert "<b><!-- too" in page.inner_text("#quotes ol")
    assert IMAGE in page.inner_text("#groups") and "{{ 7 * 7 }}" in page.inner_text("#groups")
    assert {"soup", "wine"} <= set(page.locator("#quotes mark.term").all_inner_texts())
    saved = {row["id"]: row for row in saved_rows(page)}
    assert saved.keys() == {"'=1+1", "b", "c"}
    assert saved["c"]["sentence"] == "'=cmd 😀😀 the soup was cold & the wine was awful."
    assert saved["c"]["group"] == "'@home"


def test_each_group_has_a_line_and_none_crosses_an_empty_month(score_rows, open_page):
    good, bad = "The pizza was delicious.", "The pizza was awful."
    months = {"01": (good, bad), "02": (good, bad), "05": (bad, good)}
    rows = [
        {"text": text, "shop": shop, "date": f"2026-{month}-10"}
        for month, texts in months.items()
        for shop, text in zip(("north", "south"), texts, strict=True)
    ]
    rows = [*rows * 5, {"text": good, "shop": "north", "date": "1970-01-01"}]
    page = open_page(score_rows(rows, group_by="shop"))
    chart = page.evaluate(
        """() => {
            const { labels, datasets } = Chart.getChart(document.querySelector("canvas")).data;
            return [labels, Object.fromEntries(datasets.map(({ label, data }) => [label, data]))];
        }"""
    )
    assert chart[0] == ["Jan 2026", "Feb 2026", "Mar 2026", "Apr 2026", "May 2026"]
    assert chart[1] == {
        "All reviews": [50, 50, None, None, 50],
        "north": [100, 100, None, None, 0],
        "south": [0, 0, None, None, 100],
    }
    assert "50% (5 of 10)" in page.text_content("#trend table")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone(demo_original, open_page, scheme):
    page = open_page(demo_original, 390, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for name in page.locator(".row strong:visible, #groups tbody th").all():
        assert name.bounding_box()["width"] > 300
    # A chart is drawn at the size at which it is shown, so its labels keep their 12 pixels.
    drawn = page.evaluate("Chart.getChart(document.querySelector('canvas')).width")
    assert drawn == page.locator("canvas").first.bounding_box()["width"] > 300
    corner = Image.open(io.BytesIO(page.screenshot())).convert("L").getpixel((2, 2))
    assert (corner < 50) == (scheme == "dark")


def test_in_print(demo_original, open_page):
    page = open_page(demo_original, color_scheme="dark")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_WIDTH, "height": 1000})
    assert widest(page, "#groups td, canvas, .figure") <= A4_TEXT_WIDTH
    bar = page.locator("#problems .bar i").first
    assert bar.bounding_box()["width"] > 20
    assert bar.evaluate("bar => getComputedStyle(bar).printColorAdjust") == "exact"
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(28, 33, 39)"
    assert not page.locator("#quotes").is_visible()


def test_without_scripts_the_findings_are_still_there(demo_original, summary_of, open_page):
    page = open_page(demo_original, java_script_enabled=False)
    assert summary_of(demo_original)["problems"][0]["name"] in page.inner_text("#problems")
    assert "need JavaScript" in page.inner_text("header")
