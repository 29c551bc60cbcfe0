import json
import shutil

import pandas as pd
import pytest
import yaml

import ray_absa
from helpers import ROOT
from ray_absa.inference.categories import read_categories
from ray_absa.inference.folder import BUNDLED
from ray_absa.report import bundles
from ray_absa.report.redrawing import redraw
from ray_absa.report.themes.words import subject_stems
from ray_absa.scoring import parts

DEMO = ROOT / "examples/app-reviews.csv"
NOTIFICATIONS = [
    "Too many notifications.",
    "The constant notifications are annoying.",
    "It spams me with notifications all day.",
    "Annoying notifications that I cannot turn off.",
    "The push notifications are far too frequent.",
    "Endless useless notifications.",
    "I hate the notifications at night.",
    "The notifications are really irritating.",
]


def themed_rows(folder):
    """The rows of themes/, each with the words of its clause."""
    texts = pd.read_parquet(folder / "scores")[["source", "row", "text"]]
    rows = pd.read_parquet(folder / "themes").merge(texts, on=["source", "row"])
    return rows.assign(clause=[row.text[row.start : row.end].lower() for row in rows.itertuples()])


def theme_about(folder, pattern):
    rows = themed_rows(folder)
    return rows[rows["clause"].str.contains(pattern)]["theme"].mode()[0]


def sizes(summary):
    return {each["name"]: each["reviews"] for each in summary["problems"] + summary["strengths"]}


def entries(folder):
    return yaml.safe_load((folder / "themes.yaml").read_text())


def test_the_demo_shows_its_problems_and_its_change(demo_original, summary_of):
    summary = summary_of(demo_original)
    subjects = ("late", "missing", "crash", "log in|sign in|login", "fee", "support|customer serv")
    names = [theme_about(demo_original, pattern) for pattern in subjects]
    assert len(set(names)) == len(subjects)
    assert set(names) <= {problem["name"] for problem in summary["problems"][:8]}
    assert all(len(name.split()) <= 7 for name in sizes(summary))
    change = summary["changes"][0]
    assert (change["name"], change["direction"]) == (names[3], "rose")
    assert (change["after"]["label"], change["before"]["reviews"]) == ("Jun 2026", 0)


def test_a_model_that_finds_no_phrases_still_gives_themes(tmp_path):
    config = shutil.copytree(BUNDLED, tmp_path / "model") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"finds_phrases": False}))
    ray_absa.score(DEMO, tmp_path / "out", model=config.parent)
    assert "deliver" in theme_about(tmp_path / "out", "late").lower()


def test_the_files_agree(demo_original, summary_of):
    summary, rows = summary_of(demo_original), themed_rows(demo_original)
    columns = ["source", "row", "theme", "start", "end", "polarity"]
    assert list(rows.columns[:6]) == columns
    assert rows.groupby("theme")["row"].nunique().to_dict() == sizes(summary)
    listed = read_categories(demo_original / "themes.yaml", keep_case=True)
    assert {theme.name for theme in listed} >= sizes(summary).keys()
    ratings = pd.read_csv(DEMO)["rating"]
    for problem in summary["problems"]:
        own = rows[rows["theme"] == problem["name"]]
        assert set(own["polarity"]) == {"negative"} and problem["phrases"]
        assert problem["mean_rating"] == pytest.approx(
            ratings[own["row"].unique()].mean(), abs=0.01
        )


def test_empty_abuse_and_praise_are_set_apart(score_rows, summary_of):
    empty = ["Terrible app.", "Worst app ever.", "This app is awful.", "Absolutely useless."]
    empty += ["Great app.", "I love this app.", "Excellent.", "Best app ever."]
    out = score_rows([{"text": text} for text in empty * 6 + NOTIFICATIONS])
    summary = summary_of(out)
    assert [problem["name"] for problem in summary["problems"]] == [theme_about(out, "notific")]
    assert summary["strengths"] == []
    assert "with a complaint that gives no reason" in (out / "report.html").read_text()


def test_a_vague_theme_comes_last_until_it_is_renamed(score_rows, summary_of, write):
    vague = ["It doesn't work.", "The app does not work.", "Nothing works.", "It never works."]
    texts = pd.read_csv(DEMO)["review"].dropna().tolist() + vague * 8
    out = score_rows([{"text": text} for text in texts])
    name, problems = theme_about(out, "nothing works"), summary_of(out)["problems"]
    (found,) = (each for each in problems if each["name"] == name)
    assert found["vague"] and found["reviews"] > problems[0]["reviews"]
    assert "With no clear subject" in (out / "report.html").read_text()

    listed = entries(out)
    listed["Outage"] = listed.pop(name)
    redraw(out, themes=write("mine.yaml", yaml.safe_dump(listed)))
    assert summary_of(out)["problems"][0]["name"] == "Outage"


def test_the_names_of_one_thing_are_one_theme(score_rows):
    texts = pd.read_csv(DEMO)["review"].dropna().tolist()
    for term in ("battery", "battery life", "battery health"):
        texts += [f"The {term} is {word}." for word in ("poor", "terrible", "bad", "disappointing")]
    rows = themed_rows(score_rows([{"text": text} for text in texts]))
    about_battery = rows[rows["clause"].str.contains("battery")]
    assert (len(about_battery), about_battery["theme"].nunique()) == (12, 1)


def test_support_and_customer_service_are_one_theme(score_rows):
    texts = pd.read_csv(DEMO)["review"].dropna().tolist()
    added = [
        f"The {term} is {word}."
        for term in ("support", "customer service")
        for word in ("poor", "terrible", "bad", "awful", "dreadful", "horrible")
    ]
    rows = themed_rows(score_rows([{"text": text} for text in texts + added]))
    own = rows[rows["row"] >= len(texts)]
    assert (len(own), own["theme"].nunique()) == (12, 1)


def test_themes_do_not_depend_on_the_path_or_the_bundles(demo_original, tmp_path, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 20)
    ray_absa.score(shutil.copy(DEMO, tmp_path / "copy.csv"), tmp_path / "out")
    first = entries(tmp_path / "out")
    monkeypatch.setattr(bundles, "_PARTS_PER_BUNDLE", 2)
    redraw(tmp_path / "out", forget_themes=True)
    assert entries(tmp_path / "out") == first
    ray_absa.score(DEMO, tmp_path / "again")
    assert entries(tmp_path / "again") == first


def test_rename_merge_and_drop(demo, summary_of, write):
    before, rows, listed = sizes(summary_of(demo)), themed_rows(demo), entries(demo)
    late, missing, crash, fee = (theme_about(demo, p) for p in ("late", "missing", "crash", "fee"))
    listed["Crashes on Android"] = listed.pop(crash)
    listed["Orders"] = {"examples": listed.pop(late)["examples"] + listed.pop(missing)["examples"]}
    del listed[fee]
    redraw(demo, themes=write("mine.yaml", yaml.safe_dump(listed)))

    expected = {name: size for name, size in before.items() if name in listed}
    expected["Crashes on Android"] = before[crash]
    expected["Orders"] = rows[rows["theme"].isin([late, missing])]["row"].nunique()
    assert sizes(summary_of(demo)) == expected
    assert set(themed_rows(demo)["theme"]) == entries(demo).keys() == expected.keys()
    redraw(demo)
    assert sizes(summary_of(demo)) == expected
    redraw(demo, forget_themes=True)
    assert sizes(summary_of(demo)) == before


def test_a_theme_that_the_user_wrote(demo, summary_of, write):
    text = "Sign-in trouble:\n  examples: [I can't log in, unable to sign in, the login fails]\n"
    redraw(demo, themes=write("mine.yaml", text))
    summary, rows = summary_of(demo), themed_rows(demo)
    assert [each["name"] for each in summary["problems"]] == ["Sign-in trouble"]
    assert summary["strengths"] == [] and len(rows) >= 8
    assert rows["clause"].str.contains("log|sign|account").mean() >= 0.9


def test_an_append_keeps_the_themes_and_the_edits_and_adds_new_ones(
    demo, summary_of, score_rows, caplog
):
    crash, fee = theme_about(demo, "crash"), theme_about(demo, "fee")
    listed = entries(demo)
    listed["Crashes"] = listed.pop(crash)
    del listed[fee]
    (demo / "themes.yaml").write_text(mine := yaml.safe_dump(listed))
    before = sizes(summary_of(demo))

    texts = NOTIFICATIONS + ["The app crashes at checkout."] + ["The delivery fee is too high."] * 8
    rows = [{"id": f"new{n}", "review": text, "platform": "iOS"} for n, text in enumerate(texts)]
    score_rows([row | {"version": "4.2"} for row in rows], demo.name, append=True)
    after = sizes(summary_of(demo))
    assert after.keys() == {*listed, theme_about(demo, "notific")}
    assert after["Crashes"] == before[crash] + 1
    assert (demo / "themes.yaml").read_text() == mine
    assert yaml.safe_load((demo / "themes-updated.yaml").read_text()).keys() == after.keys()
    assert "themes-updated.yaml" in caplog.text
    redraw(demo)
    assert sizes(summary_of(demo)) == after


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The awful crash, crashes, crashed, crashing!"),
        ("en", "My battery's bad batteries"),
        ("es", "La pésima habitación y las habitaciones"),
        ("fr", "L'écran n'est pas bon, les écrans"),
        ("de", "Die schlechten Lieferungen und die Lieferung"),
        ("ru", "Очень плохая доставка, нет доставки"),
    ],
)
def test_the_forms_of_a_word_share_a_stem_and_empty_words_have_none(language, text):
    assert len(set(subject_stems(text, language))) == 1
