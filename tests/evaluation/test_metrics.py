import pytest

from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.metrics import evaluate, selection_score
from ray_absa.labels import CategoryLabel, Example, TermLabel
from ray_absa.records import POLARITIES, Analysis, Opinion, Phrase

TEXT = "The zip was very bad and it smells"
HEAD = "@ coats\n= build: zips and seams\n= smell: odours\n"
LINE = "The [zip|1] was {very bad|-|1|build} and it {smells|-||smell}"


def opinion(aspect, polarity, *phrases, kind="term"):
    def span(words):
        return TEXT.index(words), TEXT.index(words) + len(words)

    place = span(aspect) if kind == "term" else (None, None)
    probabilities = {name: float(name == polarity) for name in POLARITIES}
    found = [Phrase(words, *span(words), polarity) for words in phrases]
    return Opinion(aspect, kind, *place, 0, len(TEXT), polarity, probabilities, phrases=found)


class Scripted:
    """Finds the same opinions in any text, and calls every given aspect negative."""

    finds_aspects, has_topics, categories_chosen = True, True, False

    def __init__(self, *opinions):
        self.opinions, self.categories, self.lists = list(opinions), [], []

    def with_categories(self, categories):
        self.lists.append(categories)
        other = Scripted(*self.opinions)
        other.categories = list(categories)
        return other

    def analyze(self, texts, aspects=None):
        if aspects is None:
            return [Analysis(self.opinions) for _ in texts]
        return [Analysis([opinion("zip", "negative") for _ in asked]) for asked in aspects]


def test_each_measure_has_its_value(write):
    examples = read_labelled(write("a.absa", HEAD + LINE)).examples
    analyzer = Scripted(
        opinion("zip", "negative", "bad"),
        opinion("it", "positive"),
        opinion("was", "neutral"),
        opinion("build", "positive", kind="category"),
        opinion("smell", "negative", "bad", "smells", kind="category"),
        opinion("other", "negative", "smells", "and", kind="category"),
    )
    metrics = evaluate(analyzer, examples * 3)
    assert analyzer.lists == [{"build": "zips and seams", "smell": "odours"}]
    expected = {
        "polar_term_f1": 2 / 3,  # one of two found is right, and the neutral one does not count
        "end_to_end_f1": 0.5,  # here it does count
        "triplet_f1": 0.8,  # both are found, among three
        "exact_triplet_f1": 0.4,  # "bad" is not "very bad"
        "category_detection_f1": 1,
        "category_polarity_f1": 0.5,
        "term_accuracy": 1,
        "category_accuracy": 1,
    }
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)
    assert "span_f1" not in metrics
    assert selection_score(metrics) == pytest.approx((2 / 3 + 0.8 + 3.5) / 6)


def test_a_users_own_list_is_kept(write):
    analyzer = Scripted(opinion("smell", "negative", "smells", kind="category"))
    analyzer.categories, analyzer.categories_chosen = ["smell"], True
    metrics = evaluate(analyzer, read_labelled(write("a.absa", HEAD + LINE)).examples)
    assert analyzer.lists == []
    assert (metrics["category_polarity_f1"], metrics["skipped_categories"]) == (1, {"build": 1})


def test_phrases_without_a_term_are_not_judged_by_a_set_that_labels_none(write):
    examples = read_labelled(write("a.absa", "The [zip|1] was {very bad|-|1|} and it smells"))
    analyzer = Scripted(
        opinion("zip", "negative", "very bad"),
        opinion("other", "negative", "smells", kind="category"),
    )
    assert evaluate(analyzer, examples.examples)["exact_triplet_f1"] == 1


def test_a_label_without_a_polarity_is_only_to_be_found():
    example = Example(
        TEXT,
        (TermLabel(4, 7, None), TermLabel(25, 27, "negative")),
        (CategoryLabel("smell", None),),
        all_terms_marked=True,
        categories_checked=frozenset({"smell"}),
    )
    analyzer = Scripted(
        opinion("zip", "positive"),
        opinion("it", "negative"),
        opinion("smell", "negative", kind="category"),
    )
    metrics = evaluate(analyzer, [example])
    names = ("span_f1", "end_to_end_f1", "polar_term_f1", "category_detection_f1")
    assert [metrics[name] for name in names] == [1, 1, 1, 1]
    assert "category_polarity_f1" not in metrics and "triplet_f1" not in metrics
