from itertools import pairwise

import pytest
from hypothesis import given

from helpers import messy_text
from ray_absa.text.document import Document
from ray_absa.text.markup import strip_markup
from ray_absa.text.segments import split_sentences, split_words
from ray_absa.text.terms import find_term


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Good tea. Bad cake!", ["Good tea.", "Bad cake!"]),
        ("good tea. bad cake", ["good tea.", "bad cake"]),
        ("Dr. Lee paid $3.50, i.e. too much.", ["Dr. Lee paid $3.50, i.e. too much."]),
        ("It was cheap.It broke.", ["It was cheap.", "It broke."]),
        (
            "The 12 oz. steak was... fine... We left.",
            ["The 12 oz. steak was... fine...", "We left."],
        ),
        ('"Wow!" We ate.\r\n\r\n Then left ', ['"Wow!"', "We ate.", "Then left"]),
        ("See example.com today", ["See example.com today"]),
        (" \u200b\n", []),
    ],
)
def test_sentences(text, sentences):
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_words():
    text = "The chef's cafe\u0301 isn’t 5-star ❤️"
    words = [text[start:end] for start, end in split_words(text)]
    assert words == ["The", "chef", "'s", "cafe\u0301", "isn’t", "5", "-", "star", "❤️"]


@pytest.mark.parametrize(
    ("original", "plain"),
    [
        ("a<br />b<BR>c", "a\nb\nc"),
        ("fish &amp;amp; chips &#34;ok&#x22; caf&eacute;", 'fish & chips "ok" café'),
        ('<a href="http://x.example/?a=1">the <b>cap</b></a>', "the cap"),
        ("I <3 it, <a bit small> R&D; 1<2", "I <3 it, <a bit small> R&D; 1<2"),
        ("see https://x.example/a.b. Fine", "see  . Fine"),
    ],
)
def test_markup(original, plain):
    assert strip_markup(original).text == plain


@given(messy_text)
def test_words_are_ordered_complete_and_map_back(text):
    document = Document(text)
    plain = document.plain.text
    assert all(left[1] <= right[0] for left, right in pairwise(document.words))
    in_words = "".join(plain[start:end] for start, end in document.words)
    assert list(filter(str.isalnum, in_words)) == list(filter(str.isalnum, plain))
    for word in range(len(document.words)):
        start, end = document.span_of_words(word, word + 1)
        first, stop = document.words_in(start, end)
        assert first <= word < stop
        sentence_start, sentence_end = document.span_of_sentence(document.sentence_of_word(word))
        assert 0 <= sentence_start <= start < end <= sentence_end <= len(text)


@pytest.mark.parametrize("unit", [".", "!", "<a x=", "&", "a", ". ", "\u0301", "http://", "a.A"])
def test_repetitive_text_takes_linear_time(unit):
    import time

    started = time.process_time()
    Document(unit * (200_000 // len(unit)))
    assert time.process_time() - started < 3


def test_a_term_is_found_as_whole_words():
    assert find_term("Tea, steak, teapot and TEA", "tea") == [(0, 3), (23, 26)]
    assert find_term("room\n service", "Room service") == [(0, 13)]


@pytest.mark.parametrize(
    ("run", "term"),
    [
        ("shrimp and", "shrimp"),
        ("the fish and chips,", "fish and chips"),
        ("white pizza (sauce", "white pizza"),
        ("mouse (USB)", "mouse (USB)"),
        ("(mouse)", "mouse"),
        ("- and", None),
    ],
)
def test_a_term_has_no_loose_ends(run, term):
    document = Document(run)
    words = document.trimmed_term(0, len(document.words))
    assert (words and run[slice(*document.span_of_words(*words))]) == term


def test_a_sentence_may_end_in_a_quote_with_no_space_after_it():
    assert len(Document('She said "never."Get the cake.').sentences) == 2


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lines", "count"),
    [
        (["I would not say that the", "food was good."], 1),
        (["We were never", "Disappointed"], 1),
        (["The staff could hardly", "have been kinder."], 1),
        (["we stayed for three nights and the shower stopped", "working twice"], 1),
        (["Pros:", "screen", "Cons:", "fan noise"], 4),
        (["good pay", "long hours", "free lunch"], 3),
        (["Good pay", "Long hours"], 2),
        (["Pros: Good pay", "free lunch"], 2),
        (["Things I like about it", "- the screen", "- the keys"], 3),
        (["Great hotel", "", "we will be back"], 2),
        (["Nice place to work", "cons: the pay"], 2),
    ],
)
def test_a_line_break_ends_a_list_item_but_not_a_wrapped_sentence(lines, count, line_break):
    assert len(split_sentences(line_break.join(lines))) == count
