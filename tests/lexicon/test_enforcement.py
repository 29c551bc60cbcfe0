import logging

import pytest

from ray_absa import InputError
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.enforcement import Enforcer
from ray_absa.lexicon.files import read_corrections, read_lexicon
from ray_absa.lexicon.table import Lexicon
from ray_absa.records import Analysis, Clause, Opinion, Phrase
from ray_absa.text.document import Document

NEGATIVE = {"negative": 0.8, "neutral": 0.15, "positive": 0.05}
LEXICON = Lexicon(("v",), {("fine", ""): (0.2,)}).changed(
    {
        ("brutal", ""): 1,
        ("runs large", ""): -1,
        ("scary", ""): 0,
        ("cheap", "price"): 1,
        ("refunded", ""): -0.5,
    },
    enforce=True,
)


def negative_on(text, phrase, *categories):
    """What a model would give if it took `phrase` for a complaint about each category."""
    start = text.index(phrase)
    return Analysis(
        [
            Opinion(
                *(name, "category", None, None, 0, len(text), "negative", dict(NEGATIVE)),
                phrases=[Phrase(phrase, start, start + len(phrase), "negative")],
            )
            for name in categories
        ]
    )


def enforced(text, result, corrections=None, **options):
    Enforcer(LEXICON, corrections).apply(Document(text), result, **options)
    return [(opinion.aspect, opinion.polarity) for opinion in result.opinions]


@pytest.mark.parametrize(
    ("text", "phrase", "polarity"),
    [
        ("The combat is BRUTAL.", "BRUTAL", "positive"),
        ("The combat is so very brutal.", "so very brutal", "positive"),
        ("Not long, but brutal.", "brutal", "positive"),
        ("The combat is scary.", "scary", "neutral"),
        ("The combat isn’t brutal.", "brutal", "negative"),
        ("The combat is too brutal.", "too brutal", "negative"),
        ("I wish it were brutal.", "brutal", "negative"),
        ("It is brutal on my eyes.", "brutal on my eyes", "negative"),
        ("The combat is fine.", "fine", "negative"),
    ],
)
def test_an_entry_decides_a_whole_phrase_that_is_not_negated(text, phrase, polarity):
    result = negative_on(text, phrase, "gameplay")
    assert enforced(text, result) == [("gameplay", polarity)]
    (opinion,) = result.opinions
    assert (opinion.phrases[0].polarity, opinion.probabilities[polarity]) == (polarity, 0.8)
    assert sum(opinion.probabilities.values()) == pytest.approx(1)


def test_an_entry_can_hold_for_one_category():
    result = negative_on("It is cheap.", "cheap", "price", "quality")
    assert enforced("It is cheap.", result) == [("price", "positive"), ("quality", "negative")]


def test_a_short_sentence_with_no_verdict_gets_one():
    text, result = "Hello. This one <b>runs large</b>.", Analysis()
    assert enforced(text, result) == [("other", "negative")]
    (phrase,) = result.opinions[0].phrases
    assert text[phrase.start : phrase.end] == phrase.text == "runs large"
    assert enforced(text, Analysis(), may_add=False) == []
    assert len(enforced("Dull, refunded.", negative_on("Dull, refunded.", "Dull", "story"))) == 1


@pytest.mark.parametrize(
    "text",
    [
        "It runs. Large box.",
        "Never refunded.",
        "Was it refunded?",
        "Items refunded:",
        "The hero is a brutal king.",
    ],
)
def test_no_verdict_is_added_where_the_words_may_not_be_one(text):
    assert enforced(text, Analysis()) == []


def test_clauses_follow_and_a_correction_comes_first():
    result = negative_on("It is brutal.", "brutal", "gameplay")
    result.clauses = [Clause(0, 12, "negative", None)]
    correction = Corrections({(("brutal",), ""): "negative"})
    assert enforced("It is brutal.", result, correction) == [("gameplay", "negative")]
    enforced("It is brutal.", result)
    assert [clause.polarity for clause in result.clauses] == ["positive"]


def test_the_network_reads_its_own_value_for_an_enforced_word():
    own = Lexicon(("v",), {("brutal", ""): (-0.8,)})
    assert LEXICON.hints(own).means() == {("fine", ""): 0.2, ("brutal", ""): -0.8}
    assert LEXICON.words_by_aspect() == {}


def test_the_file_keeps_which_entries_are_enforced(write):
    assert LEXICON.to_csv().splitlines()[:2] == ["word,aspect,v,enforce", "brutal,,1,yes"]
    assert read_lexicon(write("l.csv", LEXICON.to_csv()), ["Price"]) == LEXICON
    assert LEXICON.fingerprint() != Lexicon(LEXICON.columns, LEXICON.entries).fingerprint()
    with pytest.raises(InputError, match="line 2: enforce is 'maybe'"):
        read_lexicon(write("l.csv", "word,v,enforce\na,1,maybe"))


def test_a_stored_lexicon_keeps_its_fingerprint_and_enforces_nothing(write):
    stored = read_lexicon(write("l.csv", "word,v\nbrutal,1\n"))
    assert (stored.fingerprint(), stored.enforced) == ("5fd5c564f9f793bd", frozenset())


def test_a_file_with_only_a_header_gets_a_warning(write, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("ray_absa"), "propagate", True)
    assert read_lexicon(write("l.csv", "word,v\n"), ["price"]).entries == {}
    assert read_corrections(write("c.csv", "word,polarity\n")).phrases == set()
    assert "no word has a value" in caplog.text and "nothing is corrected" in caplog.text
