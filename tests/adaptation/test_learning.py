import json
import logging
import math
import random
from pathlib import Path

import numpy as np
import pytest

import ray_absa
from ray_absa.adaptation.changes import Changes
from ray_absa.adaptation.evidence import Scored, candidates, gather
from ray_absa.adaptation.learning import learn
from ray_absa.adaptation.ratings import Comparison, disagreement, moods, scaled
from ray_absa.adaptation.sample import ReviewSample
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.adaptation.usage import with_usage
from ray_absa.lexicon.table import Lexicon
from ray_absa.records import Opinion, Phrase

pytestmark = pytest.mark.usefixtures("no_public_data")


def review(*parts):
    """Each part is a joining text, or a phrase with the model's verdict and its category."""
    text, opinions = "", []
    for part in parts:
        if isinstance(part, tuple):
            part, polarity, category = part
            phrase = Phrase(part, len(text), len(text) + len(part), polarity)
            opinion = Opinion(category, "category", None, None, 0, 0, polarity, {})
            opinion.phrases = [phrase]
            opinions.append(opinion)
        text += part
    for opinion in opinions:
        opinion.sentence_end = len(text)
    return Scored(text, opinions)


GOOD, BAD = ("good", "positive", "other"), ("dull", "negative", "other")
BRUTAL = ("brutal", "negative", "gameplay")
BACKGROUND = [(review(GOOD), 5), (review(BAD), 1)] * 200 + [(review(GOOD), 1), (review(BAD), 5)] * 9


def learnt(rows, per_aspect=False):
    reviews, ratings = zip(*rows, strict=True)
    entries, _ = learn(gather(reviews, candidates(reviews)), scaled(ratings), per_aspect=per_aspect)
    return {(entry.word, entry.aspect): (entry.value, entry.count) for entry in entries}


def test_only_the_hints_that_opinions_bear_out_are_kept():
    faulty, grindy, moreish = ((w, "negative", "other") for w in ("faulty", "grindy", "moreish"))
    rows = BACKGROUND + [(review(faulty), 1), (review(grindy), 1)] * 20
    rows += [(review("you fight a monday boss in the second level, ", GOOD), 5)] * 20
    rows += [(review(moreish), 1), (review(moreish), 5)] * 10  # the ratings prove nothing
    base = Lexicon(("value",), {("faulty", ""): (-0.4,), ("fight", ""): (-0.4,)})
    by_vectors = base.changed({("faulty", ""): 0, ("fight", ""): 0, ("monday", ""): -0.5})

    reviews, ratings = zip(*rows, strict=True)
    spec = AdaptSpec(reviews=["dump.csv"])
    after = with_usage(Changes(base, by_vectors), reviews, scaled(ratings), spec).after
    found = {word: after.mean(word) for word in ("faulty", "fight", "monday", "grindy", "moreish")}
    assert found == {"faulty": -0.4, "fight": 0, "monday": 0, "grindy": -0.5, "moreish": 0}
    assert not after.enforced


def test_ratings_reverse_a_word_that_the_model_gets_wrong():
    assert learnt(BACKGROUND + [(review(BRUTAL), 5)] * 30) == {("brutal", ""): (1, 30)}


UNTELLING = [(review(BRUTAL), 5)] * 21 + [(review(BRUTAL), 1)] * 19


def test_a_word_is_made_neutral_if_ratings_and_conjunctions_refute_the_model():
    joined = [(review(BRUTAL, " and ", GOOD), 5)] * 2
    assert learnt(BACKGROUND + UNTELLING + joined) == {("brutal", ""): (0, 42)}


@pytest.mark.parametrize("times", [1, 20])
def test_a_mild_complaint_stays_one_however_large_the_dump(times):
    assert learnt((BACKGROUND + UNTELLING) * times) == {}


def wavering(verdict, count, *joined):
    """The model takes "tight" for praise 40 times, and gives `verdict` in `count` happy reviews."""
    usual, other = (("tight", polarity, "controls") for polarity in ("positive", verdict))
    return BACKGROUND + [(review(usual), 5)] * 40 + [(review(other, *joined), 5)] * count


@pytest.mark.parametrize("verdict", ["negative", "neutral"])
def test_a_word_on_which_the_model_wavers_is_settled(verdict):
    assert learnt(wavering(verdict, 8)) == {("tight", ""): (1, 48)}


def test_the_models_rare_exceptions_are_left_to_it():
    assert learnt(wavering("negative", 2)) == {}


def test_exceptions_that_their_conjunctions_bear_out_are_left_to_the_model():
    praise = [part for _ in range(8) for part in (" then ", GOOD)]
    assert ("tight", "") not in learnt(wavering("negative", 8, " and ", BAD, *praise))
    assert ("tight", "") in learnt(wavering("negative", 8, " and ", GOOD, *praise))


def test_a_verdict_that_the_model_often_misses_gets_one_entry():
    found = [review((words, "negative", "other")) for words in ("buyer beware", "beware")]
    rows = [(each, 1) for each in [*found, review("Buyer beware.")] * 10]
    assert learnt(BACKGROUND + rows) == {("buyer beware", ""): (-1, 20)}


def test_a_word_with_other_senses_gets_no_entry():
    rows = [(review(("right", "positive", "other")), 5), (review("Right."), 5)] * 15
    elsewhere = [(review("The switch is on the right of the case."), 3)] * 30
    assert learnt(BACKGROUND + rows) == {("right", ""): (1, 30)}
    assert learnt(BACKGROUND + rows + elsewhere) == {}


def test_a_few_uses_are_not_enough():
    assert learnt(BACKGROUND + [(review(BRUTAL), 5)] * 5) == {}


def test_what_else_a_review_says_is_allowed_for():
    """Small complaints stand in happy reviews, and are complaints all the same."""
    praise = [part for _ in range(6) for part in (GOOD, " then ")]
    assert learnt(BACKGROUND + [(review(*praise, BRUTAL), 5)] * 30) == {}


def test_a_negated_use_is_no_evidence():
    assert learnt(BACKGROUND + [(review("not ", BRUTAL), 5)] * 30) == {}


def test_ratings_that_mean_nothing_give_no_entries():
    draw = random.Random(0)
    rows = BACKGROUND + [(review(BRUTAL), 5)] * 30
    assert learnt([(each, draw.choice([1, 5])) for each, _ in rows]) == {}


@pytest.mark.parametrize("parts", [(BRUTAL, " and ", GOOD), (BAD, ", but ", BRUTAL)])
def test_without_ratings_conjunctions_decide(parts):
    others = [review(GOOD, " and ", GOOD), review(BAD, " and ", BAD)] * 100
    rows = [(each, math.nan) for each in others + [review(*parts)] * 20]
    assert learnt(rows) == {("brutal", ""): (1, 20)}


def test_a_word_can_have_a_sign_for_each_category():
    rows = BACKGROUND + [(review(("very cheap", "negative", "price")), 5)] * 30
    rows += [(review(("cheap", "negative", "quality")), 1)] * 10
    assert learnt(rows, per_aspect=True) == {
        ("cheap", "price"): (1, 30),
        ("cheap", "quality"): (-1, 10),
    }
    assert learnt(rows) == {}


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [
        ([1, 2, 3, 4, 5], [-1, -1, 0, 1, 1]),
        ([0, 1, math.nan], [-1, 1, 0]),
        ([0, 3, 4, 6, 7, 10], [-1, -1, 0, 0, 1, 1]),
        ([5, 5], [0, 0]),
    ],
)
def test_any_scale(ratings, expected):
    assert moods(scaled(ratings)).tolist() == expected


def test_the_measure_is_balanced_and_shows_up_a_shift():
    mood, nets = np.array([1, 1, 1, 1, -1, 0]), np.array([3, 3, 0, -1, -4, 9])
    assert disagreement(nets, mood) == pytest.approx(1.5 / 4 / 2)
    shifted = Comparison.of(nets, nets + 2, mood)
    assert shifted.after == shifted.before_shifted == 0
    assert Comparison.of(nets, nets, mood).describe().endswith("The lexicon did not help.")


def test_the_sample_is_bounded_and_does_not_depend_on_order():
    def sampled(numbers):
        sample = ReviewSample(50, seed=1)
        for number in numbers:
            sample.add(f"review {number}", 1)
        return sample.reviews()

    assert len(sampled(range(500))) == 50
    assert sampled(range(500)) == sampled([*range(499, -1, -1), *range(500)])


@pytest.fixture
def adapting(write, tiny_vectors, monkeypatch):
    """The spec for a dump whose happy reviewers call things terrible, with no hints changed."""
    monkeypatch.setattr("ray_absa.jobs.adapt.adapt_self_seeded", lambda base, _: base)
    kinds = [("great", "yes"), ("awful", "no"), ("terrible", "yes"), ("lovely", "yes")]
    kinds += [("horrible", "no"), ("disgusting", "no")]
    rows = (
        json.dumps({"text": f"The soup at table {number} was {word}.", "liked": liked})
        for number in range(80)
        for word, liked in kinds
    )
    dump = str(write("dump.jsonl", "\n".join(rows)))
    return {"reviews": dump, "vectors": tiny_vectors, "rating_column": "liked"}


@pytest.mark.parametrize("engine", ["local", "ray"])
def test_a_pipeline_adapts_tests_and_scores(adapting, engine, tmp_path):
    lexicon, out = str(tmp_path / "lexicon.csv"), str(tmp_path / "out")
    categories = {"dishes": "soup, food, taste", "seating": "chairs and benches"}
    own = {"categories": categories, "engine": engine, "workers": 1}
    steps = [
        adapting | own | {"output": lexicon},
        {"inputs": adapting["reviews"], "lexicon": lexicon, "output": out},
    ]
    changes, _ = ray_absa.run({"steps": steps})
    assert (changes.enforced[0].word, changes.enforced[0].value) == ("terrible", 1)
    assert changes.enforced[0].count < 80 and "was terrible." in changes.describe()
    assert changes.held_back.after < 0.05 < changes.held_back.before
    assert "The lexicon helped by" in changes.describe().splitlines()[-1]
    scores = ray_absa.read_scores(out)
    soups = scores[(scores["row"] % 6 == 2) & (scores["aspect"] == "soup")]
    assert set(soups["polarity"]) == {"positive"}


SPANISH = "La sopa de la mesa {} estaba muy fría y el camarero no fue nada amable."


def test_reviews_in_other_languages_are_counted_and_left_out(
    adapting, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("ray_absa"), "propagate", True)
    spec = adapting | {"engine": "local", "workers": 1}
    english = ray_absa.run(spec | {"output": str(tmp_path / "a.csv")})
    with Path(adapting["reviews"]).open("a") as file:
        for number in range(200):
            file.write("\n" + json.dumps({"text": SPANISH.format(number), "liked": "no"}))
    assert ray_absa.run(spec | {"output": str(tmp_path / "b.csv")}) == english
    assert "not in English: 200, most often in Spanish. They are left out." in caplog.text


def test_a_dump_in_another_language_is_refused(write, tmp_path):
    dump = write("es.txt", "\n".join(map(SPANISH.format, range(30))))
    with pytest.raises(ray_absa.InputError, match=r"30, most often in Spanish.*--overrides"):
        ray_absa.run({"reviews": str(dump), "output": str(tmp_path / "lexicon.csv")})


def test_a_wrong_rating_column_is_refused(adapting, tmp_path):
    spec = adapting | {"output": str(tmp_path / "lexicon.csv")}
    with pytest.raises(ray_absa.InputError, match="--rating-column"):
        ray_absa.run(spec | {"rating_column": "stars"})
    with pytest.raises(ray_absa.InputError, match="'reviewer' holds no numbers"):
        (tmp_path / "named.csv").write_text("text,reviewer\nThe soup was great.,someone\n")
        ray_absa.run(spec | {"reviews": str(tmp_path / "named.csv"), "rating_column": "reviewer"})
