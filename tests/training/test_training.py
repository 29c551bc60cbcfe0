import json
import os
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch

import ray_absa
from helpers import TERMS, WORDS, run, verdicts
from ray_absa.distillation import teachers
from ray_absa.distillation.contrasts import make_contrasts, make_fragments
from ray_absa.distillation.distill import distill
from ray_absa.distillation.variations import make_variations
from ray_absa.evaluation.metrics import evaluate
from ray_absa.inference import loading
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.torch_runtime import TorchRuntime, tensors
from ray_absa.labels import CategoryLabel, Example, TermLabel
from ray_absa.models.narrowed import narrow
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training import export, loop, train
from ray_absa.training.collator import Collator, by_word, packed
from ray_absa.training.corpus import gather
from ray_absa.training.live import LiveModel
from ray_absa.training.objective import losses
from ray_absa.training.one_pass import fit_one_pass
from ray_absa.training.spec import DistillSpec, OnePassSpec, UnlabelledSource
from ray_absa.training.start import starting_model
from ray_absa.training.unlabelled import choose_sentences, label, with_neutral_odds
from ray_absa.training.workers import Workers

pytestmark = pytest.mark.usefixtures("no_public_data")


@pytest.fixture(scope="module")
def tiny(tiny_encoder, labels):
    return OnePassSpec(
        data=[str(labels)],
        encoder=tiny_encoder,
        epochs=8,
        batch_tokens=48,
        head_width=16,
        learning_rate=3e-3,
        head_learning_rate=1e-2,
        precision="float32",
        device="cpu",
    )


def fitted(spec, checkpoint):
    corpus = gather(spec)
    return fit_one_pass(spec, corpus, corpus.train, loop.WorkerContext(StoragePath.of(checkpoint)))


def outputs_and_losses(live, spec, *examples):
    lessons = Collator(live.config, Encoder(live.config, live.tokenizer, live.lexicon), 0)
    lesson = tensors(lessons(examples), torch.device("cpu"))
    outputs = live.network.eval()(lesson["token_ids"], lesson["mask"], lesson["lexicon"])
    return outputs, losses(outputs, lesson, spec, live.config.local_radius)


def same_weights(left, right):
    pairs = zip(left.network.parameters(), right.network.parameters(), strict=True)
    return all(torch.equal(a, b) for a, b in pairs)


def test_one_seed_gives_one_model_even_after_a_break(tiny, tmp_path, monkeypatch):
    tiny = tiny.model_copy(update={"epochs": 2})
    unbroken = fitted(tiny, tmp_path / "a.pt")
    assert not same_weights(
        unbroken, fitted(tiny.model_copy(update={"seed": 2}), tmp_path / "b.pt")
    )

    steps = []
    prepare = Collator.__call__

    def breaking(*arguments):
        steps.append(1)
        if len(steps) == 15:
            raise KeyboardInterrupt
        return prepare(*arguments)

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(Collator, "__call__", breaking)
    with pytest.raises(KeyboardInterrupt):
        fitted(tiny, tmp_path / "c.pt")
    assert same_weights(unbroken, fitted(tiny, tmp_path / "c.pt"))
    assert len(steps) < 30


@pytest.mark.parametrize("domains", [("tea", ""), ("", "tea")])
def test_any_of_a_texts_rows_may_name_its_domain(labels, write, domains):
    rows = "Buy it,taste,1,{}\nBuy it,smell,1,{}\n".format(*domains)
    path = write("a.csv", "text,category,polarity,domain\n" + rows)
    (example,) = gather(OnePassSpec(data=[{"source": str(path), "dev": str(labels)}])).train
    assert (example.domain, len(example.categories)) == ("tea", 2)


def test_a_text_in_two_domains_keeps_their_categories_apart(labels, write):
    rows = "Buy it,taste,1,Tea\nBuy it,smell,1,\nBuy it,plot,1,books\nSip it,taste,1,tea\n"
    path = write("a.csv", "text,category,polarity,domain\n" + rows)
    corpus = gather(OnePassSpec(data=[{"source": str(path), "dev": str(labels)}]))
    assert corpus.domains() == {"tea": ["smell", "taste"], "books": ["plot"]}
    assert corpus.train[-1].categories_checked == {"smell", "taste"}


@pytest.mark.parametrize("seed", range(3))
def test_narrowing_hands_a_units_work_to_those_that_can_do_it(tiny, seed):
    live = starting_model(tiny.model_copy(update={"frozen_layers": 1}), gather(tiny))
    encoder = live.network.encoder.eval()
    (layer,) = encoder.encoder.layer
    torch.manual_seed(seed)
    # 64 units that are copies of 16, all with large weights: none is simply unused.
    copies = torch.randperm(64) % 16
    layer.intermediate.dense.weight.copy_(torch.randn(16, 64)[copies] / 8)
    layer.output.dense.weight.normal_()
    seen, unseen = torch.randint(20, (2, 30, 12))
    before = encoder(unseen)[0].detach()

    narrow(encoder, 16, lambda: encoder(seen))
    assert layer.output.dense.weight.shape == (64, 16)
    assert not any(parameter.requires_grad for parameter in layer.parameters())
    assert len(layer.intermediate.dense.weight.unique(dim=0)) == 16
    assert torch.allclose(encoder(unseen)[0], before, atol=0.05)


def test_the_best_epoch_on_dev_is_kept():
    model = torch.nn.Linear(1, 1)
    scores, seen = iter([0.1, 0.9, 0.5]), []

    def dev_score():
        seen.append(model.bias.item())
        return next(scores)

    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    options = {"schedule": loop.Schedule(0, patience=1), "share": loop.WorkerContext()}
    loop.fit(
        model,
        optimizer,
        epochs=[[0]] * 9,
        loss_of=lambda *_: model.bias.sum(),
        dev_score=dev_score,
        **options,
    )
    assert model.bias.item() == seen[1] != seen[2]


def test_an_unlabelled_head_gives_no_loss(tiny):
    live = starting_model(tiny, gather(tiny))

    def reached(**labels):
        live.network.zero_grad()
        example = Example("the zip is great", domain="default", **labels)
        sum(outputs_and_losses(live, tiny, example)[1].values()).backward()
        gradients = {
            name: p.grad for name, p in live.network.named_parameters() if p.grad is not None
        }
        return {name.split(".")[0] for name, gradient in gradients.items() if gradient.any()}

    term, build = (TermLabel(4, 7, "positive"),), (CategoryLabel("build", "positive"),)
    assert reached() == set()
    assert not {"tagger", "presence", "category_query"} & reached(terms=term)
    assert not {"tagger", "presence", "distance_bias"} & reached(categories=build)
    assert "polarity" not in reached(terms=(TermLabel(4, 7, None),), all_terms_marked=True)
    everything = reached(
        terms=term, categories=build, all_terms_marked=True, categories_checked={"build"}
    )
    # With one domain, there is nothing for that head to learn.
    heads = {name.split(".")[0] for name, _ in live.network.named_parameters()}
    assert everything == heads - {"domain"}
    assert not live.network.presence.grad[0, live.config.categories.index("fit")].any()


def test_the_regularisers_follow_the_papers(tiny):
    live = starting_model(tiny, gather(tiny))
    example = Example(
        "the zip is great this is my seam", (TermLabel(4, 7, "positive"),), domain="default"
    )
    outputs, parts = outputs_and_losses(live, tiny, example)

    alpha, guess = outputs.attention[0, 2], outputs.local_context[0, 2].sigmoid()
    tags = torch.tensor([1.0] * 6 + [0.0] * 4)  # within three tokens of the third
    lcp = -(tags * guess.log() + (1 - tags) * (1 - guess).log()).mean()
    torch.testing.assert_close(parts["entropy"], tiny.entropy_weight * (alpha * alpha.log()).sum())
    torch.testing.assert_close(parts["local_context"], tiny.local_context_weight * lcp)
    torch.testing.assert_close(parts["polarity"], -outputs.term_polarity[0, 2].log_softmax(0)[2])


def test_a_category_is_learnt_where_it_is_likeliest(tiny):
    live = starting_model(tiny, gather(tiny))
    build = live.config.categories.index("build")
    both = (CategoryLabel("build", "positive"), CategoryLabel("build", "negative"))
    text = "The zip is great. The seam is awful. This is my zip."
    outputs, parts = outputs_and_losses(
        live,
        tiny,
        Example("the zip", domain="default"),
        Example(text, categories=both, domain="default", categories_checked={"build"}),
    )
    presence, window = outputs.presence[1:, 0, build].max(0)
    said = outputs.category_polarity[1 + window, build].log_softmax(0)
    torch.testing.assert_close(parts["polarity"], -(said[0] + said[2]) / 2)
    torch.testing.assert_close(parts["presence"], -0.5 * presence.sigmoid().log() / 2)


def test_a_student_that_is_its_teacher_has_nothing_to_learn(tiny):
    live = starting_model(tiny, gather(tiny))
    taught = label(live.analyzer(), ["the zip is great", "this is my seam. awful!"], "default")
    outputs, parts = outputs_and_losses(live, tiny, *taught)
    for name, logits in (("tags", outputs.tags), ("word_polarity", outputs.term_polarity)):
        (gradient,) = torch.autograd.grad(parts[name], logits)
        assert parts[name] > 0.1 and gradient.abs().max() < 1e-3


def test_neutral_odds_change_the_polarities_alone():
    words = packed(np.array([[(0.25, 0.5, 0.25)] * 2]))
    term = TermLabel(0, 3, "neutral", (0.25, 0.5, 0.25))
    scaled = with_neutral_odds(Example("zip", (term,), word_probabilities=words), 0.25)
    assert scaled.terms[0].probabilities == pytest.approx((0.4, 0.2, 0.4))
    assert np.allclose(by_word(scaled), [[(0.25, 0.5, 0.25), (0.4, 0.2, 0.4)]], atol=1e-3)


def test_variations_are_new_and_keep_to_their_domain():
    texts = ["the zip is bad, but the fit is fine", "the hood is warm and the seam is loose"]
    examples = [Example(text, domain="coats") for text in texts] + [Example("tea", domain="food")]
    made = make_variations(examples, 300, seed=1)
    assert made["food"] == [] and len(set(made["coats"])) == len(made["coats"]) > 20
    assert not set(texts) & set(made["coats"])
    assert "the hood is warm, but the fit is fine" in made["coats"]


def test_dev_and_test_sentences_are_kept_out_of_all_training_text(tiny, write):
    test = write("test.csv", "text,term,polarity\nThe ZIP is great!,zip,positive\n")
    corpus = gather(tiny.model_copy(update={"hold_out": [str(test)]}))
    trained, dev = (
        {e.text for e in examples} for examples in (corpus.train, corpus.dev["coats.csv"])
    )
    assert not trained & dev
    assert len(trained | dev) == 95 and "the zip is great" not in trained | dev
    raw = write("raw.txt", f"The zip is great. The hood is warm. {min(dev)}.")
    source = UnlabelledSource(path=str(raw), domain="default", sentences=9)
    assert choose_sentences(source, corpus, seed=1) == ["The hood is warm."]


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


def test_metrics(analyzer):
    text = "The food is great but the service is awful."
    terms = (TermLabel(4, 8, "positive"), TermLabel(26, 33, "neutral"), TermLabel(0, 3, None))
    metrics = evaluate(
        analyzer, [Example(text, terms, (CategoryLabel("odd", "neutral"),), all_terms_marked=True)]
    )
    assert metrics["term_accuracy"] == metrics["end_to_end_f1"] == 0.5
    assert metrics["term_macro_f1"] == pytest.approx(1 / 3)
    assert metrics["span_f1"] == pytest.approx(0.8)
    assert metrics["skipped_categories"] == {"odd": 1}


def test_fine_tuning_on_own_labels_from_the_command_line(labels, tmp_path):
    model = tmp_path / "model"
    settings = ["--set", "epochs=3", "--set", "batch_tokens=64", "--set", "head_learning_rate=0.01"]
    assert run("train", labels, "-o", model, *settings).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    (result,) = ray_absa.load(model).analyze(["the collar is awful"])
    assert (verdicts(result), verdicts(result, "category")) == (
        [("collar", "negative")],
        [("fit", "negative")],
    )
    outputs = {
        run(
            "evaluate",
            labels,
            "--model",
            model,
            "--json",
            env=os.environ | {"PYTHONHASHSEED": seed},
        ).stdout
        for seed in "12"
    }
    assert [json.loads(output)["end_to_end_f1"] for output in outputs] == [1]
    card = (model / "README.md").read_text()
    assert "coats.csv" in card and "non-commercial" in card
    assert "--overwrite" in run("train", labels, "-o", model).stderr
    assert "not a model folder" in run("train", labels, "-o", labels.parent, "--overwrite").stderr


def test_distilling_and_saving_keep_the_figures(tiny, write, tmp_path):
    raw = write(
        "raw.txt", "\n".join(f"a {term} is {word}." for term, word in product(TERMS, WORDS))
    )
    fit = tiny.model_dump(exclude={*DistillSpec.model_fields, "architecture"})
    spec = DistillSpec(
        data=tiny.data,
        device="cpu",
        teacher=fit | {"int8": False},
        student=fit,
        unlabelled=[{"path": str(raw), "domain": "default", "sentences": 16}],
        contrasts=10,
        labelled_repeats=1,
        polish={"neutral_odds": 0.5, "changes": {"epochs": 1}},
        narrowing={"feed_forward": 24},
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
        (result,) = analyzer.analyze([text], [["zip", "build"]])
        said = [opinion.probabilities for opinion in result.opinions]
        return np.log([chances["positive"] / chances["negative"] for chances in said])

    for folder, temperature in zip(folders, (0.5, 3), strict=True):
        config = ModelFolder.open(folder.path).config
        config.category_temperature = temperature
        config.write(Path(folder.path, "config.json"))
    each = [ray_absa.load(folder.path) for folder in folders]
    first, second = (log_odds(analyzer, "the zip is great") for analyzer in each)
    both = teachers.TeacherEnsemble(folders, log_odds, 1, "cpu")("the zip is great")
    assert all(first != second) and both == pytest.approx((first + second) / 2, abs=1e-3)
    assert each[0].config.provenance["settings"]["encoder"] == tiny.encoder


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_torch_loads_the_same_weights_as_the_graph(analyzer, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    other = (
        LiveModel.from_folder(ModelFolder.open()).analyzer()
        if device == "cpu"
        else ray_absa.load(device=device)
    )
    texts = ["The food is great but the service is awful.", "Superb screen."]
    for left, right in zip(other.analyze(texts), analyzer.analyze(texts), strict=True):
        for a, b in zip(left.opinions, right.opinions, strict=True):
            assert a.probabilities == pytest.approx(b.probabilities, abs=0.05)
