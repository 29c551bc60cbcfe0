import csv
import gzip
import json
import random

import pandas as pd
import pytest

from helpers import ROOT
from ray_absa.report.changes import binomial_p
from ray_absa.report.redrawing import redraw

WORDINGS = [
    "My discount code doesn't work.",
    "The promo code was rejected at checkout.",
    "It won't accept my coupon.",
    "Vouchers never apply.",
    "The app says my voucher code is invalid.",
    "I can't redeem the promo code you sent me.",
    "Coupon codes fail every time.",
    "The discount was not applied to my order.",
    "None of the promo codes work.",
    "Entering a coupon code just gives an error.",
]
SEEDS = 20


def with_planted_complaint(texts):
    """Dates the texts over six months, and adds the complaint to 3% of them, all in the last."""
    chance = random.Random(0)
    rows = [
        {"text": text, "date": f"2026-{chance.randint(1, 6):02d}-{chance.randint(1, 28):02d}"}
        for text in texts
    ]
    in_last_month = [n for n, row in enumerate(rows) if row["date"] > "2026-06"]
    planted = chance.sample(in_last_month, round(0.03 * len(rows)))
    for turn, n in enumerate(planted):
        rows[n]["text"] = f"{WORDINGS[turn % len(WORDINGS)]} {rows[n]['text']}"
    return rows, set(planted)


def assert_found(out, summary, planted):
    themes = pd.read_parquet(out / "themes").groupby("theme")["row"].agg(set)
    name = max(themes.index, key=lambda name: len(themes[name] & planted))
    hits = len(themes[name] & planted)
    assert hits / len(themes[name]) >= 0.75 and hits / len(planted) >= 0.75
    assert (name, "rose") in [(each["name"], each["direction"]) for each in summary["changes"][:3]]


@pytest.fixture(scope="module")
def demo_texts():
    with (ROOT / "examples/app-reviews.csv").open(encoding="utf-8") as file:
        return [row["review"] for row in csv.DictReader(file) if row["review"]]


def test_a_planted_complaint_is_found_and_shuffled_dates_show_nothing(
    demo_texts, score_rows, summary_of
):
    chance = random.Random(1)
    rows, planted = with_planted_complaint(chance.choices(demo_texts, k=1000))
    dates = [row["date"] for row in rows]
    for seed in range(SEEDS):
        for row, day in zip(rows, random.Random(seed).sample(dates, len(dates)), strict=True):
            row |= {f"shuffled{seed}": day, "shop": chance.choice("abc")}
    shuffled = [f"shuffled{seed}" for seed in range(SEEDS)]
    out = score_rows(rows, keep=shuffled, group_by="shop")
    assert_found(out, summary_of(out), planted)

    false_alarms = 0
    for column in shuffled:
        redraw(out, date_column=column)
        false_alarms += bool(summary_of(out)["changes"])
    assert false_alarms <= 1


def test_a_complaint_planted_in_real_reviews(real_data, score_rows, summary_of):
    with gzip.open(real_data / "reviews-by-domain/en_apps.jsonl.gz") as file:
        texts = [json.loads(line)["text"] for line in file][:2000]
    rows, planted = with_planted_complaint(texts)
    out = score_rows(rows)
    assert_found(out, summary_of(out), planted)


def test_one_group_falling_while_another_rises_is_listed(score_rows, summary_of):
    rows = []
    for month in range(1, 7):
        rude = "north" if month < 6 else "south"
        for shop in ("north", "south"):
            text = "The waiter was rude." if shop == rude else "We went there on a Tuesday."
            rows += [{"text": text, "shop": shop, "date": f"2026-0{month}-15"}] * 20
    changes = summary_of(score_rows(rows, group_by="shop"))["changes"]
    assert {(each["group"], each["direction"]) for each in changes} == {
        ("north", "fell"),
        ("south", "rose"),
    }


def test_compare_two_versions(demo, summary_of):
    over_time = summary_of(demo)["changes"][0]
    redraw(demo, compare="version=4.0,4.2")
    change = summary_of(demo)["changes"][0]
    assert (change["name"], change["direction"]) == (over_time["name"], "rose")
    assert change["after"] == over_time["after"] | {"label": "version 4.2"}
    assert "From version 4.0 to 4.2" in (demo / "report.html").read_text()
    redraw(demo, compare="version=4.2,4.0")
    assert summary_of(demo)["changes"][0]["direction"] == "fell"


def test_the_exact_test():
    assert binomial_p(0, 10, 0.5) == pytest.approx(2 / 1024)
    assert binomial_p(9, 10, 0.5) == pytest.approx(22 / 1024)
    assert binomial_p(0, 0, 0.3) == binomial_p(5, 10, 0.5) == 1
