import pytest

import ray_absa
from helpers import verdicts
from ray_absa.training import few_labels, train
from ray_absa.training.corpus import gather
from ray_absa.training.spec import OnePassSpec
from ray_absa.training.start import starting_model

pytestmark = pytest.mark.usefixtures("no_public_data")

DESCRIBED = {"delivery": "shipping and couriers", "price": "cost", "smell": "scent and odour"}
# The name "k9" says nothing, so only the labels can teach it.
SUBJECTS = {"shipping": "delivery", "courier": "delivery", "price": "price", "zip": "k9"}
WORDS = {"great": "positive", "excellent": "positive", "awful": "negative", "poor": "negative"}


@pytest.fixture
def spec(write):
    rows = (f"The {s} was {w},{c},{p}\n" for s, c in SUBJECTS.items() for w, p in WORDS.items())
    path = write("few.csv", "text,category,polarity\n" + "".join(rows))
    return OnePassSpec(data=[str(path)], categories=DESCRIBED, epochs=1, device="cpu")


def test_few_labels_add_to_the_descriptions_and_drop_no_category(spec):
    corpus = gather(spec)
    assert few_labels.has_few_labels(spec, corpus)
    crossed = few_labels.cross_validate(spec, corpus)
    assert crossed.labels == {"delivery": 8, "k9": 4, "price": 4}
    assert crossed.scores[crossed.method] >= crossed.scores["descriptions"]
    assert crossed.f1["examples"]["k9"] > crossed.f1["descriptions"]["k9"]

    analyzer = few_labels.without_fine_tuning(spec, corpus, "examples").analyzer()
    zips, scent = analyzer.analyze(["The zip is terrible.", "The scent is lovely."])
    assert verdicts(zips, "category") == [("k9", "negative")]
    assert verdicts(scent, "category") == [("smell", "positive")]


def test_a_model_that_learnt_nothing_is_not_saved(spec, tmp_path, monkeypatch):
    nothing = few_labels.CrossValidation("descriptions", {}, {"k9": 4}, {"descriptions": {"k9": 0}})
    monkeypatch.setattr(few_labels, "cross_validate", lambda *_: nothing)
    with pytest.raises(ray_absa.InputError, match="none of the held-back labels"):
        train.train(spec, tmp_path / "model")
    assert not (tmp_path / "model" / "config.json").exists()


def test_labels_without_categories_leave_the_built_in_domains(write):
    rows = (f"The {term} was {w},{term},{p}\n" for term in SUBJECTS for w, p in WORDS.items())
    spec = OnePassSpec(data=[str(write("terms.csv", "text,term,polarity\n" + "".join(rows)))])
    live, _ = starting_model(spec, gather(spec))
    assert list(live.config.domains) == list(ray_absa.load().config.domains)
