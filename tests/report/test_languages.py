"""One report for reviews in several languages."""

import pandas as pd
import pytest

import ray_absa
from helpers import ROOT

LATE = {
    "es": [
        "La entrega llegó con dos horas de retraso.",
        "Mi pedido llegó muy tarde otra vez.",
        "La entrega siempre llega tarde.",
        "El reparto se retrasó muchísimo.",
        "Otra entrega con retraso, estoy harta.",
    ],
    "de": [
        "Die Lieferung kam zwei Stunden zu spät.",
        "Meine Bestellung kam schon wieder viel zu spät.",
        "Die Lieferung ist immer verspätet.",
    ],
}
ROOMS = ["Las habitaciones estaban muy sucias.", "La habitación estaba muy sucia."]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    if "es" not in ray_absa.load().languages:
        pytest.skip("no bundled model reads Spanish")
    texts = pd.read_csv(ROOT / "examples/app-reviews.csv")["review"].dropna().tolist()
    out = tmp_path_factory.mktemp("mixed") / "out"
    ray_absa.score(pd.DataFrame({"text": texts + LATE["es"] + LATE["de"] + ROOMS}), out)
    return out


def test_a_theme_joins_complaints_across_languages(mixed, summary_of):
    rows = pd.read_parquet(mixed / "themes").merge(pd.read_parquet(mixed / "scores"))
    (name,) = (p["name"] for p in summary_of(mixed)["problems"] if "late" in p["name"].lower())
    found = set(rows[rows["theme"] == name]["text"])
    for texts in LATE.values():
        assert len(found.intersection(texts)) > len(texts) / 2
    assert found.isdisjoint(ROOMS)


def test_a_terms_forms_are_those_of_its_language(mixed):
    page = (mixed / "report.html").read_text()
    assert page.count('"kind":"term","name":"habitaci') == 1


def test_quotes_are_narrowed_by_language(mixed, open_page):
    page = open_page(mixed)
    assert "Spanish 7 · German 3" in page.inner_text("#languages")
    page.locator("#languages").get_by_role("link", name="German").click()
    quotes = page.locator("#quotes li q").all_inner_texts()
    assert quotes and set(quotes) <= set(LATE["de"])
    assert page.inner_text("#quotes li small").endswith("German")
