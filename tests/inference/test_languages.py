"""Which model reads which text. These tests hold whatever the multilingual model has learnt."""

import copy
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ray_absa
from ray_absa.inference import loading
from ray_absa.inference.folder import BUNDLED, MULTILINGUAL, ModelFolder
from ray_absa.inference.second_model import carried_over
from ray_absa.lexicon.corrections import Corrections, phrase_of
from ray_absa.lexicon.table import Lexicon
from ray_absa.lexicon.uses import UseFinder
from ray_absa.text.document import Document

ENGLISH = "The soup was cold, but the staff were lovely."
SPANISH = "La Sra. García nos atendió muy bien, pero la comida llegó fría."
ITALIAN = "Il cibo era molto buono ma il servizio è stato davvero lento."


@pytest.fixture(scope="module")
def multilingual():
    return ray_absa.load(MULTILINGUAL, threads=1, device="cpu")


@pytest.fixture
def opened(monkeypatch):
    """The folders whose networks have been loaded."""
    origins, open_runtime = [], loading.open_runtime

    def recording(folder, *rest):
        origins.append(folder.origin)
        return open_runtime(folder, *rest)

    monkeypatch.setattr(loading, "open_runtime", recording)
    return origins


def test_a_model_reads_the_languages_that_its_config_lists(analyzer):
    bilingual = copy.copy(analyzer)
    bilingual.config = analyzer.config.model_copy(update={"languages": ["en", "es"]})
    read, refused = bilingual.analyze([SPANISH, ITALIAN], [["comida"], None])
    assert (read.language, read.error) == ("es", None)
    assert read.opinions[0].sentence_start == 0  # "Sra." ends no sentence
    assert (refused.language, refused.error) == ("it", "not English: it looks like Italian")


def test_a_users_model_is_never_swapped(tmp_path, opened):
    own = ray_absa.load(shutil.copytree(BUNDLED, tmp_path / "model"), threads=1, device="cpu")
    errors = [result.error for result in own.analyze([SPANISH, "Pésimo servicio", "Vekar"])]
    assert errors == [*["not English: it looks like Spanish"] * 2, None]
    assert (own.languages, len(opened)) == (["en"], 1)


def test_a_repeated_text_gets_an_equal_result_of_its_own(analyzer):
    first, asked, again = analyzer.analyze([ENGLISH] * 3, [None, ["soup"], None])
    assert first == again and len(asked.opinions) == 1
    first.opinions[0].phrases[0].polarity = first.opinions[0].probabilities["neutral"] = None
    assert again == analyzer.analyze([ENGLISH])[0]


def test_each_text_goes_to_the_model_of_its_language(analyzer, multilingual):
    texts = [SPANISH, ENGLISH, ITALIAN, "Vekar", "Очень медленная доставка"]
    results = analyzer.analyze(texts)
    assert [result.language for result in results] == ["es", "en", "it", "en", "ru"]
    agrees = [a == b for a, b in zip(results, multilingual.analyze(texts), strict=True)]
    assert agrees == [True, False, True, True, True]
    assert results[2].opinions == [] and results[2].outcome == "not_english"
    assert np.array_equal(analyzer.embed([ENGLISH, SPANISH])[1], multilingual.embed([SPANISH])[0])
    ours, theirs = (each.explain(SPANISH, ["comida"])[0] for each in (analyzer, multilingual))
    assert ours.to_dict() == theirs.to_dict() and ours.words[:3] == ["La", "Sra", "."]


def test_the_second_model_loads_once_and_only_when_needed(opened):
    analyzer = ray_absa.load(categories={"food": "taste, portions"}, threads=1, device="cpu")
    analyzer.analyze([ENGLISH, ITALIAN, "ok", "👍", ""])
    assert opened == [None]
    with ThreadPoolExecutor(4) as pool:
        copies = [analyzer, analyzer.with_categories("hotel")] * 2
        results = list(pool.map(lambda each: each.analyze([SPANISH]), copies))
    assert opened == [None, MULTILINGUAL] and results[0] == results[2]

    unpickled = pickle.loads(pickle.dumps(analyzer))
    assert len(opened) == 2
    assert unpickled.analyze([SPANISH]) == results[0]


def test_settings_reach_the_second_model(write):
    overrides = write("overrides.csv", "word,polarity\nfría,positive\n")
    settings = {"overrides": overrides, "categories": ["food", "staff"], "threads": 1}
    asked = [SPANISH], [["comida", "staff"]]
    routed = ray_absa.load(**settings).analyze(*asked)
    assert routed == ray_absa.load(MULTILINGUAL, **settings).analyze(*asked)
    assert routed != ray_absa.load(**settings | {"overrides": None}).analyze(*asked)


def test_the_fingerprint_covers_both_models(monkeypatch):
    before = loading.Setup.of().describe()["model"]
    prints = {None: ModelFolder.open().fingerprint(), MULTILINGUAL: "another"}
    monkeypatch.setattr(ModelFolder, "fingerprint", lambda folder: prints[folder.origin])
    assert loading.Setup.of().describe()["model"] != before
    assert loading.Setup.of(MULTILINGUAL).describe()["model"]["name"] == MULTILINGUAL


def test_only_what_a_lexicon_adds_reaches_other_languages():
    english = Lexicon(("a",), {("war", ""): (-0.7,), ("sick", ""): (-0.5,), ("top", ""): (0.2,)})
    second = Lexicon(("b",), {("malo", ""): (-0.6,)})
    given = english.changed({("war", ""): -0.9, ("sick", ""): 0.5, ("chido", ""): 0.8})
    carried = carried_over(given.changed({("top", ""): 1}, enforce=True), english, second)
    means = {word: value for (word, _), value in carried.means().items()}
    assert means == {"malo": -0.6, "sick": 0.5, "chido": 0.8, "top": 1}
    assert carried.enforced == {("top", "")}


@pytest.mark.parametrize(
    ("text", "language", "word", "read"),
    [
        ("Muy chido", "es", "chido", " Muy excelente"),
        ("ÇOK ŞIK", "tr", "şık", " ÇOK harika"),
        ("İyi ürün", "tr", "iyi", " harika ürün"),
        ("Molto figo", "it", "figo", " Molto great"),
    ],
)
def test_a_correction_puts_in_a_word_of_the_texts_language(text, language, word, read):
    corrections = Corrections({(phrase_of(word), ""): "positive"})
    assert "".join(corrections.rewrite(Document(text, language))) == read


@pytest.mark.parametrize(
    ("text", "language", "is_plain"),
    [
        ("Es muy top", "es", True),
        ("Nunca fue top", "es", False),
        ("Top ist es nicht", "de", False),
        ("Top, nicht teuer", "de", True),
        ("Hiç de top değil", "tr", False),
    ],
)
def test_an_enforced_entry_leaves_a_negated_word_to_the_model(text, language, is_plain):
    assert bool(list(UseFinder(["top"])(Document(text, language), []))) == is_plain
