import json

import numpy as np
import pytest
from gensim.models import KeyedVectors

import ray_absa
from helpers import run
from ray_absa.adaptation import paper
from ray_absa.adaptation.changes import Changes
from ray_absa.adaptation.self_seeded import adapt_self_seeded
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.adaptation.usage import adapt_by_use, gradable_words, plain_uses
from ray_absa.adaptation.words import words_of
from ray_absa.lexicon.files import read_lexicon
from ray_absa.lexicon.table import Lexicon

pytestmark = pytest.mark.usefixtures("no_public_data")


def clustered(*groups):
    """Each group of words lies around an axis of its own."""
    noise, vectors = np.random.default_rng(0), KeyedVectors(6)
    for axis, words in enumerate(groups):
        vectors.add_vectors(words, np.eye(6)[axis] + noise.normal(0, 0.05, (len(words), 6)))
    return vectors


def lexicon(**values):
    return Lexicon(("a", "b"), {(word, ""): (value, value) for word, value in values.items()})


def test_words():
    assert words_of("It DOESN’T work: 3 well-made cafés") == [
        "it",
        "does",
        "n't",
        "work",
        "well-made",
        "cafés",
    ]


def test_the_default_method_neutralises_and_adds_but_turns_nothing_round():
    good, bad, plain = ([f"{name}{n}" for n in range(40)] for name in ("good", "bad", "plain"))
    vectors = clustered(good, [*bad, "laggy"], [*plain, "drive", "not"])
    base = lexicon(
        drive=0.3, unseen=0.9, **{"not": -1} | dict.fromkeys(good, 0.8) | dict.fromkeys(bad, -0.8)
    )
    adapted = adapt_self_seeded(base, vectors)
    changes = Changes(base, adapted, vectors.key_to_index).by_kind()
    assert changes == {"Added as negative": ["laggy"], "Made neutral": ["drive"]}


@pytest.mark.parametrize("method", ["binary", "ternary", "add", "mean", "concatenate"])
def test_the_papers_methods(method):
    positive, negative, neutral = (paper._SEEDS[value].split() for value in (1, -1, 0))
    assert list(map(len, (positive, negative, neutral))) == [31, 34, 35]
    vectors = clustered([*positive, "sick"], negative, [*neutral, "really"], ["price", "design"])
    spec = AdaptSpec(reviews="a", method=method, aspects=["price", "design"])
    means = paper.adapt_as_published(
        lexicon(sick=-0.5, really=0.4, unseen=0.2), vectors, spec
    ).means()
    aspect = "" if method in ("binary", "ternary") else "price"
    assert (means["sick", aspect], means["unseen", ""]) == (1, 0.2)
    assert (means.get(("really", aspect)) == 0) == (method in ("ternary", "concatenate"))


def test_a_word_can_have_a_sign_for_each_category():
    def rows(text, category, positive):
        chances = {"positive": positive, "negative": 1 - positive}
        opinion = {"kind": "category", "aspect": category, "probabilities": chances}
        return [{"text": text, "opinions": [opinion]}] * 10

    scored = rows("cheap and good", "price", 0.9) + rows("feels cheap", "quality", 0.1)
    scored += rows("cheap", "design", 0.5) + rows("cheap", "usability", 1)[:3]
    adapted = adapt_by_use(lexicon(cheap=-1, good=1), ["cheap", "good"], scored).means()
    assert {key: value for key, value in adapted.items() if key[1]} == {
        ("cheap", "price"): 0.8,
        ("cheap", "quality"): -0.8,
    }
    sentences = ["It feels very cheap.", "It isn't cheap at all.", "It feels quite solid."]
    assert plain_uses(sentences, ["cheap"], 1) == sentences[:1]
    assert gradable_words([*sentences, "Too much, too."] * 10 + ["Very rare."]) == ["cheap"]


def test_adapting_from_the_command_line_gives_one_result(made_up_reviews, write, tmp_path):
    reviews = made_up_reviews
    for name in "ab":
        result = run("lexicon", "adapt", reviews, "-o", tmp_path / f"{name}.csv", "--per-aspect")
        assert result.returncode == 0, result.stderr
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    means = read_lexicon(tmp_path / "a.csv").means()
    assert means["fan", ""] == 0 < means["great", ""] and "fan" in result.stdout
    assert ray_absa.load(lexicon=tmp_path / "a.csv").analyze(["great tea"])[0].opinions
    assert "--overwrite" in run("lexicon", "adapt", reviews, "-o", tmp_path / "a.csv").stderr
    few = write("few.txt", "Good tea.")
    assert "hold 2 words" in run("lexicon", "adapt", few, "-o", tmp_path / "c.csv").stderr


def test_evaluating(write, tmp_path):
    gold = write("gold.csv", "word,v\na,1\nb,1\nc,-1\nd,0")
    mine = write("mine.csv", "word,v\na,0.2\nc,-1\nd,1\ne,1")
    result = run(
        "lexicon", "evaluate", mine, "--gold", gold, "--json", "--plot", tmp_path / "p.png"
    )
    assert json.loads(result.stdout)["all"] == pytest.approx(
        {
            "words": 4,
            "ternary_accuracy": 0.5,
            "ternary_f1": 0.5,
            "binary_accuracy": 2 / 3,
            "binary_f1": 5 / 6,
        }
    )
    assert (tmp_path / "p.png").stat().st_size > 1000
