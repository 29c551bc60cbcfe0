import json
import re

import pytest

from ray_absa.report import bundles, page, quotes
from ray_absa.report.redrawing import redraw
from ray_absa.scoring import parts

REVIEWS = [
    ("The Burger was great. Great burgers!", "north", "2024-01-05", 5),
    ("The burgers were excellent.", "north", "2024-03-20", 4),
    ("The burger was awful.", "south", "2024-05-21", 1),
    ("The waiter was rude.", "south", "someday", None),
    ("The fries were awful.", "south", None, 2),
    ("", "south", "2024-05-21", 5),
    ("Il cibo era molto freddo e il cameriere è stato davvero scortese.", "east", "2024-05-21", 1),
]
ROWS = [dict(zip(("text", "shop", "date", "rating"), row, strict=True)) for row in REVIEWS]
NEGATIVE, NEUTRAL, POSITIVE, ANY = range(4)


def data_of(folder):
    html = (folder / "report.html").read_text()
    return json.loads(
        re.search(r'<script type="application/json" id="data">(.*?)</script>', html)[1]
    )


def counts_of(data, kind, name):
    return data["counts"][data["subjects"].index({"kind": kind, "name": name})]


@pytest.mark.parametrize("bundled", [1, 12])
def test_totals_count_the_reviews_that_were_read(score_rows, summary_of, monkeypatch, bundled):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 2)
    monkeypatch.setattr(bundles, "_PARTS_PER_BUNDLE", bundled)
    out = score_rows(ROWS, group_by="shop")
    summary, data = summary_of(out), data_of(out)
    assert summary["most_praised"] == [
        {"aspect": "burger", "positive": 2, "neutral": 0, "negative": 1}
    ]
    assert (data["groups"], data["levels"]) == (["south", "north"], ["1", "2", "4", "5"])
    assert counts_of(data, "total", "Reviews")[ANY]["byGroup"] == [3, 2, 0]
    praise = counts_of(data, "term", "burger")[POSITIVE]
    assert praise["byGroup"] == [0, 2, 0]
    assert praise["byPeriod"] == [1, 0, 1, 0, 0, 0]
    assert praise["byLevel"] == [0, 0, 1, 1, 0]
    html = (out / "report.html").read_text()
    assert "The trend leaves out 2 reviews with no readable date." in html
    assert "<b>3.0</b><span>mean rating, of 4 reviews" in html


def test_the_lists_of_terms_mean_what_they_say(score_rows, summary_of):
    texts = ["The pizza was delicious."] * 9 + ["The pizza was awful."] * 5
    texts += ["The waiter was rude."] * 3 + ["The waiter was lovely."] * 2
    texts += ["The music was terrible."] * 4
    summary = summary_of(score_rows([{"text": text} for text in texts]))
    assert [term["aspect"] for term in summary["most_criticised"]] == ["pizza", "music", "waiter"]
    assert [term["aspect"] for term in summary["most_praised"]] == ["pizza"]


def test_one_review_never_makes_a_group_clearly_worse(score_rows):
    rows = [{"text": "The pizza was delicious.", "shop": "good"}] * 60
    rows += [{"text": "The pizza was awful.", "shop": "tiny"}]
    rows += [{"text": "The pizza was awful.", "shop": "bad"}] * 10
    html = (score_rows(rows, group_by="shop") / "report.html").read_text()
    table = html[html.index('<section id="groups">') :].partition("</table>")[0]
    by_name = {re.search(r">(\w+)</a>", row)[1]: row for row in table.split("<tr>")[2:]}
    assert "0 of 1" in by_name["tiny"] and "worse" not in by_name["tiny"]
    assert "0 of 10" in by_name["bad"] and 'class="worse"' in by_name["bad"]


def test_a_dump_without_opinions_has_a_report(score_rows, summary_of):
    out = score_rows([{"text": "...", "shop": "", "day": ""}], group_by="shop", date_column="day")
    summary = summary_of(out)
    assert [summary[key] for key in ("opinions", "most_praised", "problems")] == [0, [], []]
    assert "Nothing." in (out / "report.html").read_text()


def test_a_page_past_its_limit_samples_quotes_and_keeps_exact_counts(demo, summary_of, monkeypatch):
    whole, size = data_of(demo), (demo / "report.html").stat().st_size
    problems = [(each["name"], each["reviews"]) for each in summary_of(demo)["problems"]]
    assert whole["isComplete"]
    monkeypatch.setattr(page, "MOST_BYTES", size - 15_000)
    monkeypatch.setattr(quotes, "QUOTE_BYTES", 60_000)
    redraw(demo)
    sampled = data_of(demo)
    assert (demo / "report.html").stat().st_size <= page.MOST_BYTES
    assert "a fair sample of the quotes" in (demo / "report.html").read_text()
    assert sampled["counts"] == whole["counts"]
    assert [(each["name"], each["reviews"]) for each in summary_of(demo)["problems"]] == problems
    assert len(sampled["mentions"]["subject"]) < len(whole["mentions"]["subject"])
    assert set(sampled["mentions"]["subject"]) == set(whole["mentions"]["subject"])


def test_the_sample_is_even_over_the_dump(score_rows, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 50)
    monkeypatch.setattr(bundles, "_PARTS_PER_BUNDLE", 1)
    monkeypatch.setattr(quotes, "QUOTE_BYTES", 15_000)
    data = data_of(score_rows([{"id": n, "text": "The soup was cold."} for n in range(400)]))
    kept = [int(id) for id in data["reviews"]["id"]]
    assert 80 < len(kept) < 200
    quarters = [sum(id // 100 == quarter for id in kept) for quarter in range(4)]
    assert max(quarters) < 2 * min(quarters)
