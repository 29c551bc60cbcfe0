import json
import os
from dataclasses import replace

import numpy as np
import pytest
import torch

import ray_absa
from fitting import fitted, outputs_and_losses, step_of
from helpers import run, verdicts
from ray_absa.evaluation.metrics import evaluate
from ray_absa.inference.category_vectors import SHARPNESS
from ray_absa.inference.folder import ModelFolder
from ray_absa.labels import CategoryLabel, Example, PhraseLabel, TermLabel
from ray_absa.models.dropout import ByteDropout
from ray_absa.training import loop
from ray_absa.training.collator import Collator
from ray_absa.training.corpus import gather
from ray_absa.training.live import LiveModel
from ray_absa.training.objective import category_losses
from ray_absa.training.passages import plan_epoch
from ray_absa.training.spec import OnePassSpec, UnlabelledSource
from ray_absa.training.start import starting_model
from ray_absa.training.unlabelled import choose_sentences

pytestmark = pytest.mark.usefixtures("no_public_data")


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


def test_the_best_epoch_on_dev_is_kept():
    model = torch.nn.Linear(1, 1)
    scores, seen = iter([0.1, 0.9, 0.5]), []

    def dev_score():
        seen.append(model.bias.item())
        return next(scores)

    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    options = {"schedule": loop.Schedule(0, patience=1), "context": loop.WorkerContext()}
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
    corpus = gather(tiny)
    corpus.train[0] = replace(corpus.train[0], all_phrases_marked=True)
    live, _ = starting_model(tiny, corpus)

    def reached(**labels):
        live.network.zero_grad()
        example = Example("the zip is great", domain="default", **labels)
        sum(outputs_and_losses(live, tiny, example)[1].values()).backward()
        gradients = {
            name: p.grad for name, p in live.network.named_parameters() if p.grad is not None
        }
        return {name.split(".")[0] for name, gradient in gradients.items() if gradient.any()}

    term, build = (TermLabel(4, 7, "positive"),), (CategoryLabel("build", "positive"),)
    phrase = (PhraseLabel(11, 16, "positive", ((4, 7),)),)
    assert reached() == set()
    assert not {"tagger", "topic", "phrase_tagger", "link"} & reached(terms=term)
    assert not {"tagger", "topic"} & reached(categories=build)
    assert "polarity" not in reached(terms=(TermLabel(4, 7, None),), all_terms_marked=True)
    everything = reached(
        terms=term,
        phrases=phrase,
        categories=build,
        all_terms_marked=True,
        all_phrases_marked=True,
        categories_checked=frozenset(["build", "fit"]),
    )
    # With one domain, there is nothing for that head to learn.
    heads = {name.split(".")[0] for name, _ in live.network.named_parameters()}
    assert everything == heads - {"domain"}


def test_a_source_that_marks_only_judged_terms_allows_mere_mentions(tiny):
    live, _ = starting_model(tiny, gather(tiny))

    def tag_loss(polarity, mentions_marked):
        with torch.no_grad():
            for layer, bias in (
                (live.network.tagger, [0, 9, 0]),
                (live.network.polarity, polarity),
            ):
                layer.weight.zero_()
                layer.bias.copy_(torch.tensor(bias))
        example = Example(
            "zip", domain="default", all_terms_marked=True, mentions_marked=mentions_marked
        )
        return outputs_and_losses(live, tiny, example)[1]["tags"].item()

    neutral, positive = [0, 9, 0], [0, 0, 9]
    assert (
        tag_loss(neutral, False) < 3 < 30 < min(tag_loss(positive, False), tag_loss(neutral, True))
    )


@pytest.mark.parametrize("seed", range(3))
def test_an_epoch_shows_each_example_as_often_as_asked(seed):
    random = np.random.default_rng(seed)
    examples = [Example("a", domain=str(n % 3)) for n in range(600)]
    lengths, repeats = random.integers(3, 120, 600), np.tile([0, 1, 2, 0.5], 150)
    passages = [p for step in plan_epoch(examples, lengths, repeats, 256, 64, random) for p in step]
    shown = np.bincount([number for passage in passages for number in passage], minlength=600)
    assert (np.abs(shown - repeats) < 1).all() and 50 < shown[3::4].sum() < 100
    joined = [passage for passage in passages if len(passage) > 1]
    assert joined and all((lengths[passage] - 2).sum() <= 64 for passage in joined)
    assert all(len({examples[number].domain for number in passage}) == 1 for passage in joined)


def test_skipping_the_padding_changes_no_state(tiny):
    live, _ = starting_model(tiny, gather(tiny))
    texts = ["the zip is great but my seam is poor " * 5, "my zip", "its collar is awful"]
    arrays = step_of(live, *(Example(text, domain="default") for text in texts)).arrays
    ids, mask = torch.from_numpy(arrays["token_ids"]), torch.from_numpy(arrays["mask"])
    _, states = live.network.eval().encode(ids, mask)
    expected = live.network.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
    torch.testing.assert_close(states[mask == 1], expected[mask == 1])


def test_dropout_keeps_the_mean():
    torch.manual_seed(0)
    dropped = ByteDropout(0.1)(torch.ones(300, 301))
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.005)
    assert dropped.mean() == pytest.approx(1, abs=0.005)


def test_the_regularisers_follow_the_papers(tiny):
    live, _ = starting_model(tiny, gather(tiny))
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
    live, _ = starting_model(tiny, gather(tiny))
    both = (CategoryLabel("build", "positive"), CategoryLabel("build", "negative"))
    labels = {"domain": "default", "categories_checked": frozenset(["build"])}
    step = step_of(
        live, Example("the zip", domain="default"), Example("my zip is", categories=both, **labels)
    )
    # The first two words are another text's, so the best of the last three counts.
    scores, polarity = torch.tensor([[1.0], [1.0], [-0.9], [0.1], [-0.9]]), torch.randn(5, 3)
    parts = category_losses(scores, polarity, step.categories[0], threshold=0)
    said = polarity[3].log_softmax(0)
    torch.testing.assert_close(parts["category_polarity"], -0.5 * (said[0] + said[2]) / 2)
    presence = torch.tensor(SHARPNESS * 0.1).sigmoid()
    torch.testing.assert_close(parts["presence"], -0.25 * presence.log())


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


def test_metrics(analyzer):
    text = "The food is great but the service is awful."
    terms = (TermLabel(4, 8, "positive"), TermLabel(26, 33, "neutral"), TermLabel(0, 3, None))
    examples = [Example(text, terms, (CategoryLabel("odd", "neutral"),), all_terms_marked=True)]
    metrics = evaluate(analyzer, examples)
    assert metrics["term_accuracy"] == metrics["end_to_end_f1"] == 0.5
    assert metrics["term_macro_f1"] == pytest.approx(1 / 3)
    assert metrics["span_f1"] == pytest.approx(0.8)
    assert metrics["category_count"] == 1
    chosen = analyzer.with_categories("restaurant")
    assert evaluate(chosen, examples)["skipped_categories"] == {"odd": 1}


def test_fine_tuning_on_own_labels_from_the_command_line(labels, tmp_path):
    model = tmp_path / "model"
    settings = ["--set", "epochs=3", "--set", "batch_tokens=64", "--set", "head_learning_rate=0.01"]
    settings += ["--set", "threads=1"]  # several would wait on each other on a busy machine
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
    (output,) = outputs
    assert json.loads(output)["end_to_end_f1"] > 0.97
    card = (model / "README.md").read_text()
    assert "coats.csv" in card and "non-commercial" in card
    assert "--overwrite" in run("train", labels, "-o", model).stderr
    assert "not a model folder" in run("train", labels, "-o", labels.parent, "--overwrite").stderr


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


def test_a_share_of_the_starting_weights_is_mixed_back(tiny, tmp_path):
    tiny = tiny.model_copy(update={"epochs": 1})
    start, _ = starting_model(tiny, gather(tiny))
    trained = fitted(tiny, tmp_path / "a.pt")
    mixed = fitted(tiny.model_copy(update={"starting_share": 0.25}), tmp_path / "b.pt")
    before, after, got = (live.network.tagger.weight for live in (start, trained, mixed))
    assert not torch.equal(before, after)
    torch.testing.assert_close(got, 0.25 * before + 0.75 * after)
