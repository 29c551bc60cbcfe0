import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ray_absa import InputError
from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.held_out import HeldOut
from ray_absa.datasets.merging import merged
from ray_absa.labels import CategoryLabel, Example, PhraseLabel, TermLabel
from ray_absa.training.corpus import Fold, gather
from ray_absa.training.data_spec import Common
from ray_absa.training.spec import OnePassSpec

LONG = "Dr. Lee's zip cost $3.50 and didn't survive the first wash"


@pytest.fixture
def table(write, no_public_data):
    """Write a labelled file whose texts are all about a zip."""

    def table(name, texts):
        rows = (json.dumps({"text": t, "term": "zip", "polarity": "positive"}) for t in texts)
        return str(write(name, "\n".join(rows)))

    return table


def numbered(count, word="zip"):
    return [f"The {word} number {n} is great" for n in range(count)]


def texts(examples):
    return {example.text for example in examples}


def test_a_distinctive_sentence_bars_a_text_and_a_stock_one_only_itself():
    tests = HeldOut()
    tests.add([f"Highly recommended. {LONG}!"])
    assert "dr . lee ' s zip cost $ 3 . 50 and did n't survive the first wash" in tests
    assert f"I got it in May. {LONG}. Sad." in tests
    assert "highly recommended !" in tests
    assert "The hood is warm. Highly recommended." not in tests
    assert "😀" not in tests


@given(
    st.lists(st.sampled_from(["Nice.", "so... good", "Why?", "v2.0\n"]), max_size=3), st.booleans()
)
def test_a_test_sentence_is_found_among_any_others(others, lower):
    tests = HeldOut()
    tests.add([LONG])
    text = " ".join([*others, ".", LONG, ".", *others])
    assert (text.lower() if lower else text) in tests


def test_a_review_is_kept_although_it_shares_a_stock_sentence(table):
    review = "The zip is smooth. Highly recommended."
    test = table("test.jsonl", ["Fine zip. Highly recommended."])
    source = {"source": table("a.jsonl", [review]), "dev": table("dev.jsonl", ["Good zip"])}
    assert texts(gather(Common(data=[source], hold_out=[test])).train) == {review}


def test_sentences_of_a_dev_review_are_not_trained_on(table):
    dev = table("dev.jsonl", [f"Nice zip. {LONG}. Oh well."])
    train = table("a.jsonl", [LONG, "Nice zip", *numbered(3)])
    assert texts(gather(Common(data=[{"source": train, "dev": dev}])).train) == set(numbered(3))


def test_files_of_one_name_keep_their_own_dev_sets(table):
    data = [table(f"{folder}/train.jsonl", numbered(30, f"{folder} zip")) for folder in "xy"]
    corpus = gather(Common(data=data))
    assert list(corpus.dev) == list(corpus.train_by_source) == ["x/train.jsonl", "y/train.jsonl"]
    for folder, name in zip("xy", corpus.dev, strict=True):
        examples = corpus.dev[name] + corpus.train_by_source[name]
        assert texts(examples) == set(numbered(30, f"{folder} zip"))


def test_a_source_that_does_not_select_is_all_trained_on_but_for_others_dev(table):
    other = {"source": table("b.jsonl", numbered(60)), "selects": False}
    corpus = gather(Common(data=[table("a.jsonl", numbered(30)), other]))
    assert list(corpus.dev) == ["a.jsonl"]
    assert texts(corpus.train) == set(numbered(60)) - texts(corpus.dev["a.jsonl"])


@pytest.mark.parametrize("term", ["zip", ""])
def test_training_stops_when_many_spans_miss_their_text(write, no_public_data, term):
    rows = "".join(f"{text},{term},4,6,positive\n" for text in numbered(20))
    path = write("a.csv", "text,term,start,end,polarity\n" + rows)
    with pytest.raises(InputError, match=r"20 spans of 20 labels miss their text.*line 2"):
        gather(Common(data=[str(path)]))


def test_a_few_spans_that_miss_are_reported(write, no_public_data, caplog):
    rows = "".join(f"{text},4,7,positive\n" for text in [*numbered(20), "A big zip"])
    corpus = gather(Common(data=[str(write("a.csv", "text,start,end,polarity\n" + rows))]))
    assert "line 22: 4:7 cuts a word" in caplog.text
    examples = corpus.train + corpus.dev["a.csv"]
    assert [e.text for e in examples if not e.all_terms_marked] == ["A big zip"]


def test_training_stops_when_most_of_a_source_is_dropped(table):
    source = {"source": table("a.jsonl", numbered(20)), "dev": table("dev.jsonl", ["Good zip"])}
    with pytest.raises(InputError, match="15 of its 20 training texts are in a test set"):
        gather(Common(data=[source], hold_out=[table("test.jsonl", numbered(15))]))


@pytest.mark.parametrize("name", [name for name, p in catalog().items() if p.measure_only])
def test_sets_for_measuring_are_not_trained_on(name):
    with pytest.raises(InputError, match="only for measuring"):
        gather(Common(data=[name]))


def test_what_the_starting_model_learnt_stays_out_of_dev(table, write):
    old = table("old.jsonl", numbered(100))
    first = OnePassSpec(data=[old], encoder="none")
    config = {"provenance": {"base": {"settings": first.model_dump()}}}
    model = str(write("model/config.json", json.dumps(config)).parent)
    learnt = gather(first)

    more = table("new.jsonl", numbered(200))
    corpus = gather(OnePassSpec(data=[more], encoder=model, dev_share=0.3))
    assert not texts(corpus.dev["new.jsonl"]) & texts(learnt.train)
    assert texts(corpus.dev["new.jsonl"]) > texts(learnt.dev["old.jsonl"])
    assert texts(corpus.train + corpus.dev["new.jsonl"]) == set(numbered(200))

    again = OnePassSpec(data=[old], encoder=model)
    assert gather(again).dev == learnt.dev
    with pytest.raises(InputError, match=f"was trained on {len(learnt.train)} of the 100 texts"):
        gather(again, Fold(0, 6))


@pytest.mark.parametrize(
    "name", ["semeval14-laptops", "$RAY_ABSA_DATA/semeval14/Laptop_Train_v2.xml"]
)
def test_the_bundled_model_cannot_be_cross_validated_on_its_own_data(real_data, name):
    with pytest.raises(InputError, match="the starting model was trained on"):
        gather(OnePassSpec(data=[name]), Fold(3, 6))


@pytest.mark.parametrize("order", [1, -1])
def test_two_copies_of_a_sentence_are_merged(order):
    mentions = Example(
        'On Monday  the "fish soup" was n\'t hot',
        (TermLabel(3, 9, "neutral"), TermLabel(16, 25, "negative")),
        (CategoryLabel("food", "negative"),),
        all_terms_marked=True,
        categories_checked=frozenset({"food", "price"}),
    )
    phrases = Example(
        "on monday the fish soup wasn't hot",
        (TermLabel(19, 23, "negative"),),
        phrases=(PhraseLabel(24, 34, "negative", ((19, 23),)),),
        all_terms_marked=True,
        all_phrases_marked=True,
        mentions_marked=False,
    )
    both = merged(*[mentions, phrases][::order])
    assert (both.text, both.terms, both.mentions_marked) == (mentions.text, mentions.terms, True)
    assert both.phrases == (PhraseLabel(27, 38, "negative", ((16, 25),)),)
    assert both.all_phrases_marked and both.categories == mentions.categories


def test_texts_that_differ_in_an_emoji_are_not_merged(table):
    source = {"source": table("a.jsonl", ["zip 😍", "zip 🤮"]), "dev": table("b.jsonl", ["A zip"])}
    assert len(gather(Common(data=[source])).train) == 2


def test_a_translation_is_held_out_with_its_original(write, table):
    lines = (f"La [zip|+|] número {n} es buena\n< {text}" for n, text in enumerate(numbered(40)))
    source = {"source": str(write("es.absa", "\n".join(lines))), "language": "es"}
    corpus = gather(Common(data=[source], hold_out=[table("test.jsonl", numbered(5))]))
    kept = corpus.train + corpus.dev["es.absa"]
    assert {example.original for example in kept} == set(numbered(40)[5:])
    assert {example.language for example in kept} == {"es"}


def test_a_pattern_names_the_public_sets_that_no_other_entry_does():
    spec = Common(data=["memd-hotel", {"source": "memd-*", "selects": False}])
    assert {source.source: source.selects for source in spec.data} == {
        "memd-hotel": True,
        "memd-restaurant": False,
        "memd-laptop": False,
        "memd-clothing": False,
    }
