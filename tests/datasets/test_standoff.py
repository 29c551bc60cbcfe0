import json

import pytest

from ray_absa import InputError
from ray_absa.datasets.sets import read_labelled
from ray_absa.datasets.standoff import review_digest

REVIEW = "We flew in May. The seat was narrow and they lost my bag."
LABELS = [[[4, 8], [13, 19], "negative", "seat"], [None, [29, 40], "negative", None]]


@pytest.fixture
def standoff(write):
    dump = write("reviews.csv", f"text\nFine.\n{REVIEW}\n")
    head = {"reviews": str(dump), "domain": "airline", "categories": {"seat": "legroom"}}
    return lambda passage: write("a.standoff", f"{json.dumps(head)}\n{json.dumps(passage)}\n")


def test_the_text_comes_from_the_dump(standoff):
    (example,) = read_labelled(standoff([review_digest(REVIEW), [16, 57], LABELS])).examples
    assert (example.domain, example.categories_checked) == ("airline", {"seat"})
    assert [(example.text[p.start : p.end], p.terms) for p in example.phrases] == [
        ("narrow", ((4, 8),)),
        ("lost my bag", ()),
    ]


@pytest.mark.parametrize(
    ("passage", "cause"),
    [
        (["0" * 12, [16, 57], LABELS], "no such review"),
        ([review_digest(REVIEW), [16, 30], LABELS], "outside the passage"),
        ([review_digest(REVIEW), [16, 57], [[[4, 8], None, "negative", "food"]]], "no category"),
        ([review_digest(REVIEW)], "expected a dump"),
    ],
)
def test_a_bad_line_is_refused(standoff, passage, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_labelled(standoff(passage))
