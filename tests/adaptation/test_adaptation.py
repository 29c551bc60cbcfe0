import json

import numpy as np
import pytest
from gensim.models import KeyedVectors

import ray_absa
from helpers import run
from ray_absa.adaptation import paper
from ray_absa.adaptation.changes import Changes, changed_hints
from ray_absa.adaptation.self_seeded import adapt_self_seeded
from ray_absa.adaptation.spec import AdaptSpec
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


def test_self_seeding_neutralises_and_adds_but_reverses_nothing():
    good, bad, plain = ([f"{name}{n}" for n in range(40)] for name in ("good", "bad", "plain"))
    vectors = clustered(good, [*bad, "laggy"], [*plain, "drive", "not"])
    base = lexicon(
        drive=0.3, unseen=0.9, **{"not": -1} | dict.fromkeys(good, 0.8) | dict.fromkeys(bad, -0.8)
    )
    adapted = adapt_self_seeded(base, vectors)
    hints = changed_hints(base, adapted, ["The drive is laggy.", "So\x1b LAGGY"])
    changes = Changes(base, adapted, hints)
    assert [" ".join(line.split()) for line in changes.describe().splitlines()] == [
        "Opinion words, as hints (1), with their uses and an example:",
        "laggy negative 2 The drive is laggy.",
        "Words made neutral, as hints (1), with their uses and an example:",
        "drive neutral 1 The drive is laggy.",
    ]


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
