"""Obvious verdicts of the bundled multilingual model, through the default Analyzer."""

import numpy as np
import pytest

import ray_absa
from helpers import ROOT, scored_rows, verdicts
from ray_absa.datasets.sets import read_labelled
from ray_absa.evaluation.finding import finding_metrics
from ray_absa.evaluation.metrics import by_categories
from ray_absa.inference.folder import BUNDLED_FOLDERS, MULTILINGUAL

# Each says that the food was delicious and the waiter rude.
CONTRASTS = {
    "es": ("La comida estaba deliciosa, pero el camarero fue muy grosero.", "comida", "camarero"),
    "fr": ("Le repas était délicieux, mais le serveur était très impoli.", "repas", "serveur"),
    "de": ("Das Essen war köstlich, aber der Kellner war sehr unfreundlich.", "Essen", "Kellner"),
    "pt": ("A comida estava deliciosa, mas o garçom foi muito grosseiro.", "comida", "garçom"),
    "nl": ("Het eten was heerlijk, maar de ober was erg onbeleefd.", "eten", "ober"),
    "ru": ("Еда была очень вкусной, но официант был грубым.", "Еда", "официант"),
    "tr": ("Yemek çok lezzetliydi ama garson çok kabaydı.", "Yemek", "garson"),
}
SHORT = {
    "negative": "Pésimo servicio|Très déçu|Sehr schlecht|Não gostei|Slechte service|Ужасно|Berbat",
    "positive": "Muy bueno|Très bon produit|Sehr gut|Ótimo produto|Heel goed|Отлично|Çok güzel",
}


def polarities(result):
    return {opinion.polarity for opinion in result.opinions}


@pytest.mark.parametrize("language", CONTRASTS)
def test_terms_phrases_and_english_categories(analyzer, language):
    text, food, waiter = CONTRASTS[language]
    described = {"food": "dishes and their taste", "staff": "waiters, service and manners"}
    (result,) = analyzer.with_categories(described).analyze([text])
    assert result.language == language
    assert verdicts(result) == [(food, "positive"), (waiter, "negative")]
    assert sorted(verdicts(result, "category")) == [("food", "positive"), ("staff", "negative")]
    assert all(opinion.phrases for opinion in result.opinions)


@pytest.mark.parametrize("polarity", SHORT)
def test_short_reviews_are_not_turned_round(analyzer, polarity):
    texts = SHORT[polarity].split("|")
    assert [polarities(result) for result in analyzer.analyze(texts)] == [{polarity}] * len(texts)


def test_spanish_descriptions_find_english_opinions(analyzer):
    described = {"comida": "los platos y su sabor", "personal": "los camareros y su trato"}
    (result,) = analyzer.with_categories(described).analyze(["The waiter was rude."])
    assert verdicts(result, "category") == [("personal", "negative")]


def test_a_complaint_lies_nearest_its_translation(analyzer):
    english = ["the battery dies quickly", "the room was dirty", "delivery was late"]
    others = ["la batería dura poco", "das Zimmer war schmutzig", "доставка опоздала"]
    cosines = analyzer.embed(others) @ analyzer.embed(english).T
    assert np.argmax(cosines, 1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("polarity", ["positive", "negative"])
@pytest.mark.parametrize(
    ("text", "word", "term"),
    [
        ("La pantalla es brutal.", "brutal", "pantalla"),
        ("Le son est mortel.", "mortel", "son"),
        ("Der Akku ist krass.", "krass", "Akku"),
        ("O atendimento é sinistro.", "sinistro", "atendimento"),
        ("Het geluid is vet.", "vet", "geluid"),
        ("Экран просто бомба.", "бомба", "Экран"),
        ("Ekran çok fena.", "fena", "Ekran"),
    ],
)
def test_a_correction_is_followed(write, text, word, term, polarity):
    overrides = write("overrides.csv", f"word,polarity\n{word},{polarity}\n")
    (result,) = ray_absa.load(overrides=overrides, threads=1).analyze([text], [[term]])
    assert verdicts(result) == [(term, polarity)]


def test_a_mixed_dump_has_each_rows_language(write, tmp_path):
    texts = [text for text, *_ in CONTRASTS.values()] + ["Great coffee", "Pessimo servizio"]
    summary = ray_absa.score(write("mixed.txt", "\n".join(texts)), tmp_path / "out")
    rows = scored_rows(tmp_path / "out")
    assert [row["language"] for row in rows] == [*CONTRASTS, "en", "it"]
    assert [bool(row["opinions"]) for row in rows] == [True] * 8 + [False]
    assert summary["model"]["name"] == "bundled"


def test_phrases_in_each_language(analyzer):
    for path in (ROOT / "tests/phrases").glob("*.absa"):
        groups = by_categories(analyzer, read_labelled(path).examples)
        assert finding_metrics(groups)["triplet_f1"] > 0.5, path.name


def test_the_model_is_small():
    assert sum(file.stat().st_size for file in BUNDLED_FOLDERS[MULTILINGUAL].iterdir()) < 35e6
