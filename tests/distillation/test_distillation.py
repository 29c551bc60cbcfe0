from dataclasses import replace
from itertools import product

import numpy as np
import onnx
import pytest
import torch

import ray_absa
from fitting import fitted, outputs_and_losses
from helpers import TERMS, WORDS
from ray_absa.distillation import teachers
from ray_absa.distillation.contrasts import make_contrasts, make_fragments
from ray_absa.distillation.distill import distill
from ray_absa.distillation.labelling import label, with_neutral_odds
from ray_absa.distillation.variations import make_variations
from ray_absa.evaluation.metrics import evaluate
from ray_absa.inference import loading
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.torch_runtime import TorchRuntime
from ray_absa.labels import Example, TermLabel
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training import export, train
from ray_absa.training.corpus import gather
from ray_absa.training.live import LiveModel
from ray_absa.training.spec import DistillSpec
from ray_absa.training.start import starting_model
from ray_absa.training.word_labels import WordLabels
from ray_absa.training.workers import Workers

pytestmark = pytest.mark.usefixtures("no_public_data")


def test_a_student_that_is_its_teacher_has_nothing_to_learn(tiny):
    live, _ = starting_model(tiny, gather(tiny))
    taught = label(live.analyzer(), ["the zip is great", "this is my seam. awful!"], "default")
    outputs, parts = outputs_and_losses(live, tiny, *taught)
    for name, logits in (("tags", outputs.tags), ("word_polarity", outputs.term_polarity)):
        (gradient,) = torch.autograd.grad(parts[name], logits)
        assert parts[name] > 0.1 and gradient.abs().max() < 1e-3


def test_a_teacher_need_not_learn_categories(tiny):
    spec = tiny.model_copy(update={"learns_categories": False})
    teacher = starting_model(spec, gather(spec))[0].analyzer()
    (example,) = label(teacher, ["the zip is great"], "default")
    assert not example.categories_checked and len(WordLabels.of(example).tags) == 4


def test_a_teachers_polarity_counts_inside_its_spans():
    outside, inside, none = (1, 0, 0), (0.2, 0.5, 0.3), (0, 0, 0)
    words = WordLabels(*np.array([[outside, inside, outside], [none, none, inside], [inside] * 3]))
    assert words.polarity_weights() == pytest.approx([0.1, 0.8, 0.8])


def test_neutral_odds_change_the_polarities_alone():
    words = WordLabels(*np.array([[(0.25, 0.5, 0.25)]] * 3)).packed()
    term = TermLabel(0, 3, "neutral", (0.25, 0.5, 0.25))
    scaled = with_neutral_odds(Example("zip", (term,), word_probabilities=words), 0.25)
    assert scaled.terms[0].probabilities == pytest.approx((0.4, 0.2, 0.4))
    assert np.allclose(WordLabels.of(scaled).polarity, (0.4, 0.2, 0.4), atol=1e-3)
    assert np.allclose(WordLabels.of(scaled).tags, (0.25, 0.5, 0.25))


def test_variations_are_new_and_keep_to_their_domain():
    texts = ["the zip is bad, but the fit is fine", "the hood is warm and the seam is loose"]
    examples = [Example(text, domain="coats") for text in texts] + [Example("tea", domain="food")]
    made = {domain: own for (domain, _), own in make_variations(examples, 300, seed=1).items()}
    assert made["food"] == [] and len(set(made["coats"])) == len(made["coats"]) > 20
    assert not set(texts) & set(made["coats"])
    assert "the hood is warm, but the fit is fine" in made["coats"]


def test_made_up_contrasts_keep_each_terms_own_polarity(tiny):
    made = make_contrasts(gather(tiny).train, 200, seed=1)
    assert len(made) == 200
    for example in made:
        assert {term.polarity for term in example.terms} == {"positive", "negative"}
        said = [
            WORDS[word]
            for word in "".join(c if c.isalpha() else " " for c in example.text).split()
            if word in WORDS
        ]
        assert [term.polarity for term in example.terms] == said
        assert all(example.text[term.start : term.end] in TERMS for term in example.terms)


def test_fragments_keep_their_terms(tiny):
    aside = Example("we went there on monday", all_terms_marked=True)
    made = make_fragments([*gather(tiny).train, aside], 100, seed=1)
    assert {len(example.text.split()) > 2 for example in made} == {True, False}
    for example in made:
        (term,) = example.terms
        (word,) = WORDS.keys() & example.text.strip(".!").split()
        assert example.text[term.start : term.end] in TERMS and term.polarity == WORDS[word]


def test_distilling_and_saving_keep_the_figures(tiny, write, tmp_path):
    raw = write(
        "raw.txt", "\n".join(f"a {term} is {word}." for term, word in product(TERMS, WORDS))
    )
    fit = tiny.model_dump(exclude={*DistillSpec.model_fields, "architecture"})
    spec = DistillSpec(
        data=tiny.data,
        device="cpu",
        teacher=fit | {"int8": False},
        student=fit | {"encoder": "teacher", "feed_forward": 48},
        unlabelled=[{"path": str(raw), "domain": "default", "sentences": 16}],
        contrasts=10,
        labelled_repeats=1,
        polish={"neutral_odds": 0.5, "changes": {"epochs": 1}},
        narrowing={"feed_forward": 24, "relu": True, "drops_end_marker": True},
    )
    student = ModelFolder.open(distill(spec, tmp_path / "student"))
    assert student.config.int8 and "16 model-labelled" in (student.path / "README.md").read_text()
    assert LiveModel.from_folder(student).network.encoder.config.intermediate_size == 24
    assert student.config.provenance["figures"]["dev"]["coats.csv"]["end_to_end_f1"] == 1

    examples = [replace(example, text=example.text + " a b") for example in gather(tiny).train]
    before = evaluate(fitted(tiny, tmp_path / "a.pt").analyzer(), examples)
    (teacher,) = tmp_path.glob(".student*/teacher-*")
    assert evaluate(ray_absa.load(teacher, device="cpu"), examples) == pytest.approx(
        before, abs=1e-4
    )


def test_teachers_share_an_adapted_encoder_and_are_averaged(tiny, write, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_traced", lambda _: onnx.ModelProto())  # the slow part
    monkeypatch.setattr(train, "measured", lambda *_: {})
    in_torch = lambda folder, *_: TorchRuntime.from_folder(folder, "cpu")  # noqa: E731
    monkeypatch.setattr(teachers, "open_runtime", in_torch)
    monkeypatch.setattr(loading, "open_runtime", in_torch)
    raw = write("raw.txt", "\n".join(f"a {t} is {w}." for t, w in product(TERMS, WORDS)))
    fit = tiny.model_dump(exclude={*DistillSpec.model_fields, "architecture"})
    spec = DistillSpec(
        data=tiny.data,
        device="cpu",
        teacher=fit | {"int8": False, "epochs": 1},
        teachers=2,
        pretraining={},
        student=fit,
        unlabelled=[{"path": str(raw), "sentences": 16}],
    )
    folders = teachers.teachers_of(spec, gather(spec), StoragePath.of(tmp_path), Workers())
    assert len(list(tmp_path.glob("encoder-*"))) == 1

    def log_odds(analyzer, text):
        (result,) = analyzer.analyze([text], [["zip", "great"]])
        said = [opinion.probabilities for opinion in result.opinions]
        return np.log([chances["positive"] / chances["negative"] for chances in said])

    each = [ray_absa.load(folder.path) for folder in folders]
    first, second = (log_odds(analyzer, "the zip is great") for analyzer in each)
    both = teachers.TeacherEnsemble(folders, log_odds, 1, "cpu")("the zip is great")
    assert all(first != second) and both == pytest.approx((first + second) / 2, abs=1e-3)
    assert each[0].config.provenance["settings"]["encoder"] == tiny.encoder
