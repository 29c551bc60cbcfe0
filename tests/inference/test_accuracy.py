"""Floors for the bundled model on real data. The measured figures are in its card."""

import gzip
import json
from itertools import islice

import pytest

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.metrics import evaluate
from ray_absa.text.language import detect_language


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("dmaste-beauty", {"polar_term_f1": 0.63, "triplet_f1": 0.58}),
        ("dmaste-office", {"polar_term_f1": 0.63, "triplet_f1": 0.57}),
        ("memd-hotel", {"polar_term_f1": 0.8, "triplet_f1": 0.77}),
        ("aste-14lap", {"exact_triplet_f1": 0.55}),
        ("sentihood", {"category_detection_f1": 0.68}),
        (
            "semeval14-restaurants",
            {"term_accuracy": 0.865, "category_accuracy": 0.87, "span_f1": 0.83},
        ),
        ("semeval14-laptops", {"term_accuracy": 0.82, "span_f1": 0.76}),
        ("semeval15-laptops", {"category_accuracy": 0.76}),
        ("mams-terms", {"term_accuracy": 0.815}),
    ],
)
def test_the_bundled_model(real_data, analyzer, name, floors):
    metrics = evaluate(analyzer, read_labelled(name).examples)
    assert {key: metrics[key] for key, floor in floors.items() if metrics[key] < floor} == {}
    limit = {"semeval14-laptops": 0.07, "aste-14lap": 0.075}.get(name, 0.05)
    assert metrics.get("term_calibration_error", 0) < limit


def test_english_is_almost_never_marked_foreign(real_data):
    with gzip.open(real_data / "reviews/yelp_cuisines_paragraphs.jsonl.gz", "rt") as file:
        paragraphs = [json.loads(line)["text"] for line in islice(file, 20_000)]
    # The file holds some French, German and Portuguese, which accents mostly give away.
    paragraphs = [text for text in paragraphs if text.isascii()]
    english = (n for n, each in catalog().items() if each.language == "en" and "test" in each.files)
    sentences = [example.text for name in english for example in read_labelled(name).examples]
    for texts in (paragraphs, sentences, [" ".join(text.split()[:4]) for text in sentences]):
        assert sum(detect_language(text).code != "en" for text in texts) < len(texts) / 1000
