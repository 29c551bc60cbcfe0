import gc
import json
import math
import shutil
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ray_absa
from helpers import ROOT, messy_text, run, verdicts
from ray_absa.inference.folder import BUNDLED

MIXED = "The food is great but the service is awful."
RESTAURANT = {"food", "service", "ambience", "price", "miscellaneous", "other"}


def test_the_papers_example(analyzer):
    (result,) = analyzer.analyze([MIXED])
    expected = [("food", "positive"), ("service", "negative")]
    assert verdicts(result) == verdicts(result, "category") == expected
    first = result.to_dict()["opinions"][0]
    probabilities = first.pop("probabilities")
    assert first.pop("mentioned") > 0.9
    assert first == {
        "aspect": "food",
        "kind": "term",
        "start": 4,
        "end": 8,
        "sentence_start": 0,
        "sentence_end": 43,
        "polarity": "positive",
        "category": "food",
        "phrases": [{"text": "great", "start": 12, "end": 17, "polarity": "positive"}],
    }
    assert list(probabilities) == ["negative", "neutral", "positive"]
    assert sum(probabilities.values()) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("text", "aspects", "expected"),
    [
        (
            "Ugly bottle, nice scent, leaky cap",
            None,
            [("bottle", "negative"), ("scent", "positive"), ("cap", "negative")],
        ),
        (
            "The soup was cold but the second soup was lovely",
            [{"start": 33, "end": 37}],
            [("soup", "positive")],
        ),
        (
            "The soup was cold but the second soup was lovely",
            ["soup"],
            [("soup", "negative"), ("soup", "positive")],
        ),
        (
            "Quick tea, slow cake",
            [{"start": 16, "end": 20}, {"start": 6, "end": 9}],
            [("cake", "negative"), ("tea", "positive")],
        ),
        ("The room service was slow", ["room service"], [("room service", "negative")]),
        ("The cheesecake was superb", [{"start": 6, "end": 12}], [("eeseca", "positive")]),
        ("The new zoning law is harmful", [{"term": "zoning law"}], [("zoning law", "negative")]),
        ("I ordered the soup", None, [("soup", "neutral")]),
        ("Loved it!", None, []),
        ("The burgers are great", ["burger"], [("burgers", "positive")]),
    ],
)
def test_user_cases(analyzer, text, aspects, expected):
    assert verdicts(analyzer.analyze([text], [aspects])[0]) == expected


def test_categories_need_not_be_named_in_the_text(analyzer):
    toast, loved = analyzer.analyze(["Forty dollars for toast!", "Loved it!"], [["price"], None])
    assert [(o.aspect, o.kind, o.start, o.end) for o in toast.opinions] == [
        ("price", "category", None, None)
    ]
    assert [polarity for _, polarity in verdicts(loved, "category")] == ["positive"]


@pytest.mark.parametrize(
    "filler", ["word", "stuff", "and then we went on", "i took it to work and back again every day"]
)
def test_nothing_is_cut_off(analyzer, filler):
    text = " ".join((filler.split() * 600)[:600]) + " the hinge snapped"
    assert ("hinge", "negative") in verdicts(analyzer.analyze([text])[0])


@pytest.mark.parametrize(
    "prefix", ["   ", "★★★ ", "👍🏽😀 ", "Café e\u0301! ", "<br />", "İ &amp; ß\r\n", "\ud83d"]
)
def test_offsets_refer_to_the_text_as_passed(analyzer, prefix):
    text = prefix + "The pizza was great."
    assert (len(prefix) + 4, len(prefix) + 9) in [
        (o.start, o.end) for o in analyzer.analyze([text])[0].opinions
    ]


def test_markup_does_not_disturb_the_model(analyzer):
    clean, marked = analyzer.analyze(
        [
            "I don't like the fish & chips.\nGood beer.",
            "<p>I don&#39;t like the <b>fish</b> &amp; chips.<br/>Good beer.</p>",
        ]
    )
    assert [o.probabilities for o in marked.opinions] == [o.probabilities for o in clean.opinions]


@given(st.lists(messy_text.map(lambda text: text + " good pizza " + text), max_size=4))
def test_any_text_gives_one_result_with_true_offsets(analyzer, texts):
    results = analyzer.analyze(texts)
    for text, result in zip(texts, results, strict=True):
        for o in result.opinions:
            assert 0 <= o.sentence_start < o.sentence_end <= len(text)
            if o.kind == "term":
                assert text[o.start : o.end] == o.aspect
                assert o.sentence_start <= o.start < o.end <= o.sentence_end
            assert all(text[phrase.start : phrase.end] == phrase.text for phrase in o.phrases)


@given(messy_text, st.data())
def test_any_span_can_be_asked_about(analyzer, text, data):
    text = "the tea is " + text
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    (result,) = analyzer.analyze([text], [[{"start": start, "end": end}]])
    assert [(o.start, o.end) for o in result.opinions] == [(start, end)]


def test_empty_texts_keep_their_places(analyzer):
    results = analyzer.analyze(["good tea", "", "   ", None, math.nan, "bad tea"])
    assert list(map(verdicts, results)) == [
        [("tea", "positive")],
        [],
        [],
        [],
        [],
        [("tea", "negative")],
    ]


@pytest.mark.parametrize(
    ("text", "aspects", "cause"),
    [
        (7, None, "not text: got int"),
        ("x" * 1_000_001, None, "too long"),
        ("Il cibo era molto buono ma il servizio era lento.", None, "not English"),
        ("good tea", [{"term": "cake"}], "'cake' is not in the text"),
        ("good tea", [{"category": "?"}], "not a category's name"),
        ("tea " * 101, ["tea"] * 100, "over 10,000 opinions"),
        ("good tea", [{"start": 5, "end": 99}], "outside"),
        ("good tea", [{"start": 0, "end": 4, "term": "tea"}], "holds 'good'"),
        ("good tea", [{"strat": 1}], "not an aspect"),
        ("good tea", 3, "a list of aspects"),
        ("", ["food"], "the text is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_text_does_not_affect_its_neighbours(analyzer, text, aspects, cause):
    before, bad, after = analyzer.analyze([MIXED, text, MIXED], [None, aspects, None])
    assert cause in bad.error
    assert bad.opinions == []
    assert before == after == analyzer.analyze([MIXED])[0]


def test_explanations(analyzer):
    food, service, category = analyzer.explain(
        "Hi. " + MIXED, ["food", "service", {"category": "service"}]
    )
    assert food.words == category.words == ["The", *MIXED[4:-1].split(), "."]
    assert food.lexicon[3] > 0 > food.lexicon[8]
    assert food.local_context[1] > 0.5 > food.local_context[8]
    assert service.attention[8] > food.attention[8]
    assert "&lt;" in analyzer.explain("good tea <3", ["tea"])[0]._repr_html_()
    assert "local context" in run("predict", MIXED, "--explain").stdout


@pytest.mark.parametrize(
    "column", [pa.array, lambda texts: pa.chunked_array([texts]), pd.Series, pl.Series]
)
def test_a_data_frames_column_is_a_list_of_texts(analyzer, column):
    assert analyzer.analyze(column([MIXED, None])) == analyzer.analyze([MIXED, None])


def test_a_verdict_in_the_next_sentence_reaches_its_term(analyzer):
    (result,) = analyzer.analyze(["We shared the lasagne. It was bland."])
    assert verdicts(result) == [("lasagne", "negative")]
    assert [phrase.text for phrase in result.opinions[0].phrases] == ["bland"]


def test_misuse_is_refused(analyzer):
    with pytest.raises(ray_absa.InputError, match="list of texts"):
        analyzer.analyze(MIXED)
    with pytest.raises(ray_absa.InputError, match="2 texts but 1"):
        analyzer.analyze([MIXED, MIXED], [["food"]])
    for table in (pd.DataFrame({"text": [MIXED]}), pa.table({"text": [MIXED]})):
        with pytest.raises(ray_absa.InputError, match="not a table"):
            analyzer.analyze(table)
    with pytest.raises(ray_absa.InputError, match="not a model folder"):
        ray_absa.load("nowhere")


def test_neighbours_and_threads_move_no_probability(analyzer):
    texts = [*(ROOT / "examples/reviews.csv").read_text().splitlines(), "very " * 70 + "good soup"]
    with ThreadPoolExecutor(3) as pool:
        alone = [result for (result,) in pool.map(lambda text: analyzer.analyze([text]), texts)]
    for together, single in zip(ray_absa.load(threads=2).analyze(texts), alone, strict=True):
        for left, right in zip(together.opinions, single.opinions, strict=True):
            assert left.probabilities == pytest.approx(right.probabilities, abs=0.01)


def test_many_aspects_take_little_memory(analyzer):
    sentence = ", ".join(f"good item{n}" for n in range(30)) + "."
    tracemalloc.start()
    results = analyzer.analyze([sentence] * 50, [[f"item{n}" for n in range(30)]] * 50)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [len(result.opinions) for result in results] == [30] * 50
    assert peak < 20e6


def test_a_review_gets_only_its_own_domains_categories(analyzer):
    restaurant, laptop = analyzer.analyze(
        [
            "The tacos were tasty. They are light and easy to carry around. Our waiter was kind.",
            "This laptop boots fast. I use it while I eat a delicious sandwich. Great screen.",
        ]
    )
    assert {"food"} <= {name for name, _ in verdicts(restaurant, "category")} <= RESTAURANT
    found = {name for name, _ in verdicts(laptop, "category")}
    assert found and not found & {"food", "service", "ambience"}


def test_categories_narrow_detection():
    assert verdicts(ray_absa.load(categories=["service"]).analyze([MIXED])[0], "category") == [
        ("service", "negative"),
        ("other", "positive"),
    ]
    for domain, name in (("restaurant", "miscellaneous"), ("laptop", "general")):
        (result,) = ray_absa.load(categories=domain).analyze(["I highly recommend it."])
        assert verdicts(result, "category") == [(name, "positive")]


def test_corrections_act_on_meaning(analyzer):
    corrected = ray_absa.load(overrides=ROOT / "examples/overrides.csv")
    texts = [
        "The pizza is mid.",
        "The screen is not sick.",
        "The fries are SICK but the waiter was rude.",
    ]
    results = corrected.analyze([*texts, MIXED])
    assert list(map(verdicts, results[:3])) == [
        [("pizza", "negative")],
        [("screen", "negative")],
        [("fries", "positive"), ("waiter", "negative")],
    ]
    assert verdicts(corrected.analyze(["The wine was not very mid."])[0]) == [("wine", "positive")]
    assert results[3] == analyzer.analyze([MIXED])[0]


def test_a_lexicon_does_not_change_what_a_correction_means(write):
    overrides = write("o.csv", "word,polarity\nzorp,positive\nblick,neutral\nflurb,negative\n")
    lexicon = write("l.csv", "word,value\ngreat,-0.9\nstandard,0.9\nbad,0.9\n")
    texts = [f"The soup was {word}." for word in ("zorp", "blick", "flurb")]
    both = ray_absa.load(overrides=overrides, lexicon=lexicon)
    assert both.analyze(texts) == ray_absa.load(overrides=overrides).analyze(texts)
    assert verdicts(both.analyze(["The soup was bad."])[0]) == [("soup", "positive")]


def test_a_correction_can_hold_for_one_aspect(write):
    path = write(
        "o.csv", "word,polarity,aspect\nso zorp,positive,price\nso zorp,negative,quality\n"
    )
    (result,) = ray_absa.load(overrides=path).analyze(
        ["This laptop is so zorp."], [["price", "quality"]]
    )
    assert verdicts(result, "category") == [("price", "positive"), ("quality", "negative")]


def test_the_lexicon_feeds_the_model(write):
    def positive(value):
        analyzer = ray_absa.load(lexicon=write("l.csv", f"word,a,b\nzorpy,{value},{value}\n"))
        return (
            analyzer.analyze(["The soup was zorpy."], [["soup"]])[0]
            .opinions[0]
            .probabilities["positive"]
        )

    assert positive(1) > positive(0) > positive(-1)


def test_a_lexicon_that_turns_a_known_word_round_is_followed(analyzer, write):
    turned = ray_absa.load(lexicon=write("l.csv", "word,value\nnasty,0.8\nawful,-0.6\n"))
    asked = ["The screen is nasty, but the battery is awful."], [["screen", "battery"]]
    assert verdicts(analyzer.analyze(*asked)[0]) == [
        ("screen", "negative"),
        ("battery", "negative"),
    ]
    assert verdicts(turned.analyze(*asked)[0]) == [("screen", "positive"), ("battery", "negative")]


def test_a_damaged_or_newer_model_is_refused(tmp_path):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    (folder / "weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(ray_absa.InputError, match="damaged"):
        ray_absa.load(folder)
    (folder / "config.json").write_text('{"format_version": 99}')
    with pytest.raises(ray_absa.InputError, match="Upgrade"):
        ray_absa.load(folder)


def test_the_bundled_model_is_small_and_has_no_pickle():
    files = list(BUNDLED.iterdir())
    assert sum(file.stat().st_size for file in files) < 25e6
    assert {file.suffix for file in files} == {".json", ".csv", ".safetensors", ".onnx", ".md"}


def test_importing_and_analysing_load_only_what_they_need():
    code = """
import sys, ray_absa
assert not {"numpy", "pyarrow", "pydantic", "tokenizers", "onnxruntime"} & set(sys.modules)
assert ray_absa.load(device="cpu").analyze(["good tea"])[0].opinions
assert not {"torch", "transformers", "ray", "pandas"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_predict(analyzer):
    printed = json.loads(run("predict", MIXED, "--aspect", "service", "--json").stdout)
    assert printed == analyzer.analyze([MIXED], [["service"]])[0].to_dict()
    shown = run("predict", "[bold]Great[/] pizza \x1b[2J").stdout
    assert "[bold]Great[/] pizza" in shown and "positive" in shown and "\x1b" not in shown
    refused = run("predict", MIXED, "--categories", "hotl")
    assert refused.returncode == 1 and "'hotel'" in refused.stderr


def test_the_garbage_collector_is_left_as_it_was(analyzer):
    analyzer.analyze(["good tea"])
    assert gc.isenabled()
    gc.disable()
    try:
        analyzer.analyze(["good tea"])
        assert not gc.isenabled()
    finally:
        gc.enable()
