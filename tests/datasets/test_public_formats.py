import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ray_absa import InputError
from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.sets import read_labelled
from ray_absa.datasets.tokenised import joined_example, spaced
from ray_absa.datasets.tuples import OpinionTuple

OATS = """<Reviews><sentence sid="1"><text>Rude desk , but the tub couldn ' t be cleaner .</text>
<Opinions><Opinion category="SERVICE#GENERAL" polarity="Negative" target="desk" target_from="5"
 target_to="8" opinion_phrase="Rude" opinion_phrase_from="0" opinion_phrase_to="3"/>
<Opinion category="ROOMS#CLEANLINESS" polarity="Positive" target="tub" target_from="20"
 target_to="22" opinion_phrase="couldn't be cleaner" opinion_phrase_from="25"
 opinion_phrase_to="45"/>
<Opinion category="HOTEL#GENERAL" polarity="Positive" target="NULL" target_from="47" target_to="47"
 opinion_phrase="NULL" opinion_phrase_from="47" opinion_phrase_to="47"/>
</Opinions></sentence></Reviews>"""


@pytest.fixture
def public(write, tmp_path, monkeypatch):
    """Put made-up content in a public set's place, and read it."""
    monkeypatch.setenv("RAY_ABSA_DATA", str(tmp_path))

    def read(name, content, split="test"):
        text = content if isinstance(content, str) else json.dumps(content)
        write(catalog()[name].files[split].path, text)
        return read_labelled(name, split).examples

    return read


def triplets(example):
    return [
        (term and example.text[slice(*term)], example.text[p.start : p.end], p.polarity)
        for p in example.phrases
        for term in p.terms or [None]
    ]


def categories(example):
    return [
        (c.name, c.polarity, *(example.text[slice(*span)] for span in c.spans))
        for c in example.categories
    ]


def test_oats_offsets_are_inclusive(write):
    file = read_labelled(write("a.xml", OATS))
    (example,) = file.examples
    assert file.misaligned == [] and example.all_terms_marked and not example.mentions_marked
    assert example.text == "Rude desk, but the tub couldn't be cleaner."
    assert categories(example) == [
        ("service", "negative", "desk", "Rude"),
        ("cleanliness", "positive", "tub", "couldn't be cleaner"),
        ("general", "positive"),
    ]
    assert example.implicit_opinions == 1
    assert dict(example.descriptions).keys() == example.categories_checked


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("aste-14lap", "The hard disk is n't very fast .####[([1, 2], [4, 5, 6], 'NEG')]"),
        ("dmaste-home", "The hard disk isn 't very fast .####[([1, 2], [4, 6], 'NEG')]####Tools"),
        ("dmaste-office", "[ia] The hard disk is n't very fast .####[([2, 3], [5, 7], 'NEG')]"),
        ("acos-laptop", "The hard disk isn ' t very fast .\t1,3 HARD_DISC#GENERAL 0 3,8"),
        (
            "phone-asqp",
            "The hard disk isn ' t very fast .####"
            "[['hard disk', 'performance#general', 'negative', \"isn ' t very fast\"]]",
        ),
    ],
)
def test_each_format_gives_the_same_triplet(public, name, line):
    (example,) = public(name, line)
    assert example.text == "The hard disk isn't very fast."
    assert triplets(example) == [("hard disk", "isn't very fast", "negative")]
    assert example.all_phrases_marked and not example.mentions_marked
    assert example.domain == catalog()[name].domain


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("dmaste-home", "Love it####[([-1], [0], 'POS')]####Tools"),
        ("dmaste-office", "[ia] Love it####[([0], [1], 'POS')]"),
        ("acos-restaurant", "Love it\t-1,-1 FOOD#QUALITY 2 0,1"),
        ("shoes-acosi", "Love it####[['NULL', 'general', 'positive', 'Love', 'direct']]"),
    ],
)
def test_a_phrase_may_have_no_term(public, name, line):
    (example,) = public(name, line)
    assert triplets(example) == [(None, "Love", "positive")] and not example.terms


def test_a_term_is_kept_once_and_its_phrases_keep_their_polarity(public):
    labels = "[([0], [2], 'POS'), ([0], [4], 'NEG'), ([7], [6], 'POS'), ([7], [8], 'POS')]"
    (example,) = public("aste-14res", f"Soup was tasty but cold , nice staff helpful####{labels}")
    assert [term.polarity for term in example.terms] == [None, "positive"]
    assert [p.polarity for p in example.phrases] == ["positive", "negative", "positive", "positive"]


def test_of_several_occurrences_the_closest_whole_word_is_meant(public):
    line = "sole is red . console aside , the sole split####[['sole', 'misc', 'negative', 'split']]"
    (example,) = public("shoes-acosi", line)
    assert example.text[example.terms[0].start :] == "sole split"


def test_memd(public):
    def quad(term, category, phrase):
        term, phrase = ({"from": first, "to": past} for first, past in (term, phrase))
        return {"aspect": term, "category": category, "opinion": phrase, "sentiment": "NEG"}

    quads = [quad((0, 1), "Shoes#Size", (2, 4)), quad((-1, -1), "Service#General", (-1, -1))]
    record = {"raw_words": "Boots -LRB- too tight -RRB- went back .", "quadruples": quads}
    (example,) = public("memd-clothing", [record])
    assert example.text == "Boots (too tight) went back."
    assert categories(example) == [
        ("fit", "negative", "Boots", "too tight"),
        ("service", "negative"),
    ]
    assert example.implicit_opinions == 1


def test_opener_targets_lose_their_articles(public):
    opinions = [
        {"Target": [[], [target]], "Polar_expression": [[], pieces], "Polarity": "Negative"}
        for target, pieces in (("0:8", ["13:16", "22:25"]), ("28:30", ["31:36"]))
    ]
    record = {"text": "The room was not very big , it smelt", "opinions": opinions}
    (example,) = public("opener-hotels", [record])
    assert triplets(example) == [("room", "not very big", "negative"), (None, "smelt", "negative")]


def test_hossemeval_has_clauses_and_no_terms(public):
    labels = "[['kind staff', 'service', 'positive'], [' bed was hard', 'facility', 'negative']]"
    (example,) = public("hossemeval", f"17,Kind staff, Bed was hard. ####{labels}")
    assert categories(example) == [
        ("service", "positive", "Kind staff"),
        ("facilities", "negative", "Bed was hard"),
    ]
    assert not (example.terms or example.all_terms_marked or example.all_phrases_marked)


def test_fabsa_is_split_by_its_text(public):
    label = "['account-management.account-access.-1']"
    rows = [f"{n},{text} {n},{label}\n" for n in range(200) for text in ("No login", "no LOGIN!")]
    splits = [
        public("fabsa", "id,text,labels\n" + "".join(rows), s) for s in ("train", "dev", "test")
    ]
    numbers = [{example.text.split()[-1] for example in split} for split in splits]
    assert sum(map(len, numbers)) == 200
    assert [len(n) for n in numbers] == pytest.approx([140, 20, 40], abs=12)
    assert categories(splits[2][0]) == [("account access", "negative")]


def test_the_sets_of_unseen_categories_keep_only_those_that_are_described(public):
    opinions = [{"aspect": a, "sentiment": "Positive"} for a in ("transit-location", "general")]
    (area,) = public("sentihood", [{"text": " LOCATION1 has a tube", "opinions": opinions}])
    assert (area.text, categories(area)) == ("the area has a tube", [("transport", "positive")])
    flags = {"label_visual": 1, "label_story": 0, "label_recommended": 1}
    (game,) = public("steam-aspects", [{"cleaned_review": "Pretty."} | flags])
    assert categories(game) == [("visuals", None)]
    assert game.descriptions == (("visuals", "graphics, art and animation"),)


def test_a_damaged_public_file_is_named(public):
    with pytest.raises(InputError, match=r"Test\.json is not the published file"):
        public("memd-hotel", '[{"raw_words": "cut')


@pytest.mark.parametrize(
    ("tokenised", "natural"),
    [
        ("I do n't , ca n't and don ' t !", "I don't, can't and don't!"),
        ("it ' s the chef 's ( $ 3 . 50 ) ; 10 % off", "it's the chef's ($3.50); 10% off"),
        ('a " so -so " and / or ok . . .', 'a "so-so" and/or ok...'),
        ("sizes 5 , 6 - or 1 , 000 : )", "sizes 5, 6 - or 1,000 :)"),
    ],
)
def test_tokenised_text_is_joined(tokenised, natural):
    assert joined_example(tokenised, []).text == natural


@given(
    st.lists(st.sampled_from(["tea", "n't", "'s", "'", "t", ",", "(", '"', "3", ".", "/", "😀"]))
)
def test_joining_keeps_every_character_and_span(tokens):
    middle = len(tokens) // 2
    text, spans = spaced([*tokens[:middle], ",", "zip", "is", *tokens[middle:]])
    example = joined_example(text, [OpinionTuple(spans[middle + 1], None, "neutral")])
    assert example.text.replace(" ", "") == text.replace(" ", "")
    assert example.text[slice(*example.terms[0].target)] == "zip"


def terms(example):
    return [(example.text[term.start : term.end], term.polarity) for term in example.terms]


def test_a_translation_of_m_absa_has_its_language_and_its_english_line(public):
    labels = "[['{}', 'rooms cleanliness', 'negative'], ['NULL', 'hotel general', 'negative']]"
    public("m-absa-hotels", "The entrance was dirty .####" + labels.format("entrance"))
    (example,) = public(
        "m-absa-hotels-fr", "Le hall d'entrée est sale.####" + labels.format("hall d'entrée")
    )
    assert (example.language, example.original) == ("fr", "The entrance was dirty.")
    assert terms(example) == [("hall d'entrée", "negative")]
    assert {c.name for c in example.categories} == {"cleanliness", "general"}
    assert example.all_terms_marked and not example.all_phrases_marked


def test_mobasa_has_terms_and_no_categories(public):
    labels = [["Aufzug", "NEGATIVE", "Aufzug"], ["Allgemein", "negative", "NULL"]]
    (example,) = public("mobasa", {"text": "Der Aufzug ist wieder kaputt.", "labels": labels})
    assert terms(example) == [("Aufzug", "negative")]
    assert (example.language, example.categories) == ("de", ())


def test_a_line_of_m_absa_with_no_label_does_not_say_that_it_has_no_opinion(public):
    (example,) = public("m-absa-hotels", "Helpful staff .####[]", "train")
    assert not (example.all_terms_marked or example.categories_checked)
