from pathlib import Path
from statistics import fmean

import pytest
import yaml
from hypothesis import given

from helpers import messy_text
from ray_absa.text.language import Guess, detect_language, language_name
from ray_absa.text.rules import languages_with_rules

READ = languages_with_rules()
OTHERS = yaml.safe_load(Path(__file__).with_name("other_languages.yaml").read_bytes())


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("La batería dura muy poco y la pantalla se rompió al mes.", "Spanish"),
        ("Pésimo servicio", "Spanish"),
        ("PESIMO SERVICIO", "Spanish"),
        ("Péssimo atendimento", "Portuguese"),
        ("Das Essen war kalt und die Bedienung sehr unfreundlich.", "German"),
        ("sehr gut!", "German"),
        ("Très déçu", "French"),
        ("Slechte service", "Dutch"),
        ("Ужасно", "Russian"),
        ("iPhone отличный, батарея держит долго", "Russian"),
        ("İYİ DEĞİL", "Turkish"),
        ("Pessimo servizio", "Italian"),
        ("Не працює", "Ukrainian"),
        ("这家餐厅的服务很差", "Chinese"),
        ("差", "Chinese"),
        ("app很差", "Chinese"),
        ("خدمة سيئة", "Arabic"),
        ("बहुत खराब", "Hindi"),
    ],
)
def test_another_language_is_named_whatever_the_model_reads(text, language):
    assert language_name(detect_language(text, READ).code) == language
    assert language_name(detect_language(text).code) == language


@pytest.mark.parametrize(
    "text",
    [
        *("ok", "gud", "awsome", "Horrible", "Bad UI", "sooooo gooood", "𝐠𝐨𝐨𝐝 𝐚𝐩𝐩", "good \ud800"),
        *("Fantastic tacos, fast service", "Pad thai, tom yum, larb gai"),
        "The crème brûlée and coq au vin were great",
        *("", "A+++", "10/10", "👍👍", "ಠ_ಠ", r"¯\_(ツ)_/¯"),
    ],
)
def test_english_and_texts_without_words_are_surely_english(text):
    assert detect_language(text, READ) == Guess("en", is_doubtful=False)


def test_a_word_that_no_list_has_is_doubtful_and_not_refused():
    assert detect_language("Vekar", READ) == detect_language("Vekar") == Guess("en", True)


def test_languages_that_no_model_reads_are_told_apart():
    texts = [text.strip() for line in OTHERS.values() for text in line.split("|")]
    is_marked = {text: detect_language(text, READ).code not in READ for text in texts}
    assert [text for text in texts if len(text.split()) > 4 and not is_marked[text]] == []
    assert fmean(is_marked.values()) > 0.9


@given(messy_text)
def test_any_text_gets_a_code(text):
    assert 2 <= len(detect_language(text, READ).code) <= 3
