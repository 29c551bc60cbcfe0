"""The papers' models, against their equations and one checklist."""

import json

import numpy as np
import pytest
import torch

import ray_absa
from helpers import run, scored_rows
from ray_absa.datasets.vectors import read_vectors
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.pairs import padded
from ray_absa.inference.torch_runtime import tensors
from ray_absa.text.document import Document
from ray_absa.training.corpus import gather
from ray_absa.training.export import export
from ray_absa.training.live import LiveModel
from ray_absa.training.pairs import pair_loss, starting_pair_model
from ray_absa.training.spec import train_spec
from ray_absa.training.train import train

pytestmark = pytest.mark.usefixtures("no_public_data")

TEXT = "the zip is great but my collar is awful"
ZIP = (4, 7)
ATLX = [{"architecture": "at-lstm"}, {"architecture": "atlx", "form": "published"}]
ATLX += [{"architecture": "atlx", "variant": variant} for variant in range(5)]
LCA = [{"architecture": name} for name in ("lstm", "lca-lstm", "lca-mhsa")]
LCA += [{"architecture": name} for name in ("bert-spc", "lcf-bert", "lca-bert")]
ABLATED = [{"architecture": "lca-bert", switch: False} for switch in ("lce", "lcp", "cdm", "spc")]


def named(settings):
    return "-".join(
        f"{value}" if key == "architecture" else f"{key}={value}" for key, value in settings.items()
    )


@pytest.fixture
def spec_of(labels, tiny_vectors, tiny_encoder):
    base = {"data": [str(labels)], "vectors": tiny_vectors, "encoder": tiny_encoder}
    base |= {"width": 8, "heads": 2, "local_radius": 2, "precision": "float32", "device": "cpu"}
    return lambda settings: train_spec(base | settings)


def untrained(spec):
    """With weights large enough for every term of an equation to matter."""
    live = starting_pair_model(spec, gather(spec))
    for name, parameter in live.network.named_parameters():
        if not name.startswith(("encoder", "vectors")):
            torch.nn.init.normal_(parameter, std=1.5 * parameter.shape[-1] ** -0.5)
    live.network.eval()
    return live


def inputs_for(live, target):
    return tensors(padded(live.analyzer().pairs(Document(TEXT), [target])[target]), "cpu")


def lstm_states(weights, xs):
    h = c = torch.zeros(weights["lstm.weight_hh_l0"].shape[1])
    states = []
    for x in xs:
        gates = weights["lstm.weight_ih_l0"] @ x + weights["lstm.weight_hh_l0"] @ h
        i, f, g, o = (gates + weights["lstm.bias_ih_l0"] + weights["lstm.bias_hh_l0"]).chunk(4)
        c = f.sigmoid() * c + i.sigmoid() * g.tanh()
        h = o.sigmoid() * c.tanh()
        states.append(h)
    return torch.stack(states)


@pytest.mark.parametrize("settings", ATLX, ids=named)
def test_atlx_follows_its_equations(spec_of, settings):
    spec = spec_of(settings)
    live = untrained(spec)
    weights = live.network.state_dict()
    w = {name.removesuffix(".weight"): value for name, value in weights.items()}
    words = TEXT.split()
    vector = lambda word: w["vectors"][live.tokenizer.token_to_id(word)]  # noqa: E731

    H, v_a = lstm_states(weights, map(vector, words)).T, vector("fit")
    if spec.form == "published":  # equation 1 in full, with any W_v and w
        repeated = (torch.randn(12, 12) @ v_a)[:, None].expand(-1, len(words))
        M, scorer = torch.cat([w["w_h"] @ H, repeated]), torch.cat([w["w"][0], torch.randn(12)])
    else:
        M, scorer = w["w_h"] @ H + (w["w_v"] @ v_a)[:, None], w["w"][0]
    if spec.architecture == "atlx":
        V = torch.tensor([[live.lexicon.means().get((word, ""), 0.0) for word in words]] * 3)
        L = w["w_l"] @ V
    if spec.variant == 2:
        M, scorer = torch.cat([M, w["w_v2"] @ L]), torch.cat([scorer, w["w_lexical"][0]])
    alpha = (scorer @ M.tanh()).softmax(0)
    parts = [w["w_p"] @ H @ alpha, w["w_x"] @ H[:, -1]]
    if spec.architecture == "atlx":
        parts.append(w["w_o"] @ L @ (w["w_v1"][: len(words)] if spec.variant == 1 else alpha))
    h = (torch.cat(parts) if spec.variant == 3 else sum(parts)).tanh()
    if spec.variant == 4:
        both = torch.stack([parts[0] + parts[1], parts[2]], 1).tanh()
        h = both @ (w["w_b"][0] @ both).softmax(0)
    logits = w["polarity"] @ h + w["polarity.bias"]

    inputs = inputs_for(live, "fit")
    outputs = live.network(**inputs)
    torch.testing.assert_close(outputs.polarity[0], logits)
    entropy = -(alpha * alpha.log()).sum()
    omegas = {"none": 0, "std": alpha.std(correction=0)}
    for name, omega in (
        omegas | {"negative-entropy": -entropy, "positive-entropy": entropy}
    ).items():
        regularised = spec.model_copy(update={"regulariser": name, "regulariser_weight": 0.3})
        loss = pair_loss(regularised, outputs, inputs, torch.tensor([2]))
        torch.testing.assert_close(loss, -logits.log_softmax(0)[2] + 0.3 * omega)


@pytest.mark.parametrize("settings", LCA + ABLATED, ids=named)
def test_lca_follows_its_equations(spec_of, settings):
    spec = spec_of(settings)
    live = untrained(spec)
    w, name = live.network.state_dict(), spec.architecture
    full = name.startswith("lca-")

    def linear(layer, x):
        return x @ w[f"{layer}.weight"].T + w[f"{layer}.bias"]

    def mhsa(layer, x):
        heads = zip(
            *(part.chunk(2, 1) for part in linear(f"{layer}.project", x).chunk(3, 1)), strict=True
        )
        joined = [(q @ k.T / k.shape[1] ** 0.5).softmax(1) @ v for q, k, v in heads]
        return linear(f"{layer}.output", torch.cat(joined, 1)).tanh()

    def encode(tokens):
        ids = torch.tensor([live.tokenizer.token_to_id(token) or 1 for token in tokens])
        if "bert" not in name:
            return w["encoder.weight"][ids]
        types = (torch.arange(len(ids)) >= len(alone)).long()
        return live.network.encoder(ids[None], token_type_ids=types[None])[0][0]

    alone = ["[CLS]", *TEXT.split(), "[SEP]"]
    whole = [*alone, "zip", "[SEP]"] if spec.spc else alone
    T = torch.tensor([float(abs(i - 2) <= 2) for i in range(len(whole))])
    fused = mhsa("global_attention", encode(whole)) if name == "lca-mhsa" else encode(whole)
    if full and spec.lce:
        fused = fused * w["context_embedding"][T.long()]
    if full or name == "lcf-bert":
        local = (
            mhsa("first_local_attention", encode(alone)) if name == "lca-mhsa" else encode(alone)
        )
        local = local * T[: len(alone), None] if spec.cdm else local
        local = local if name == "lca-lstm" else mhsa("local_attention", local)
        local = torch.cat([local, torch.zeros(len(whole) - len(alone), local.shape[1])])
        fused = linear("fuse", torch.cat([local, fused], 1))
    final = mhsa("last_attention", fused) if name == "lcf-bert" else fused
    summary = lstm_states(w, final)[-1] if "lstm" in name else linear("pool", final[0]).tanh()
    logits = linear("polarity", summary)
    loss = -logits.log_softmax(0)[0]
    if full and spec.lcp:
        tags = linear("tagger", fused).log_softmax(1)
        loss = 0.5 * loss - 0.5 * torch.stack([tags[i, int(T[i])] for i in range(1, 10)]).mean()

    inputs = inputs_for(live, ZIP)
    outputs = live.network(**inputs)
    torch.testing.assert_close(outputs.polarity[0], logits)
    torch.testing.assert_close(pair_loss(spec, outputs, inputs, torch.tensor([0])), loss)


def chances(analyzer, texts, aspects):
    results = analyzer.analyze(texts, [aspects] * len(texts))
    return np.array([list(opinion.probabilities.values()) for opinion in results[0].opinions])


@pytest.mark.parametrize("settings", ATLX + LCA, ids=named)
def test_the_checklist(spec_of, settings, tmp_path):
    spec = spec_of(settings | {"aspects": "categories"})
    live = untrained(spec)
    inputs = inputs_for(live, ZIP)
    pair_loss(spec, live.network(**inputs), inputs, torch.tensor([0])).backward()
    trained = {n: p.grad for n, p in live.network.named_parameters() if p.requires_grad}
    assert [n for n, grad in trained.items() if grad is None or not grad.to_dense().any()] == []

    live.network.zero_grad()
    export(live, tmp_path, calibration=None)
    stored, aspects = ray_absa.load(tmp_path, device="cpu"), ["zip", "fit"]
    alone = chances(live.analyzer(), [TEXT], aspects)
    for analyzer in (
        live.analyzer(),
        stored,
        LiveModel.from_folder(ModelFolder.open(tmp_path)).analyzer(),
    ):
        together = chances(analyzer, [TEXT, "my zip " + "is great " * 35], aspects)
        assert together == pytest.approx(alone, abs=1e-4)
    (long,) = stored.analyze(["is " * 600 + "the zip isn't"], [aspects])
    assert [opinion.start for opinion in long.opinions] == [1804, None]
    assert "needs them given" in stored.analyze([TEXT])[0].error
    (explanation,) = stored.explain(TEXT, ["zip"])
    assert explanation.words == TEXT.split()
    assert (explanation.local_context is not None) == spec.architecture.startswith("lca-")


@pytest.mark.parametrize(("form", "differs"), [("published", False), ("aspect-aware", True)])
def test_only_the_default_form_uses_the_aspect(spec_of, form, differs):
    live = untrained(spec_of({"architecture": "atlx", "form": form}))
    fit, build = chances(live.analyzer(), [TEXT], ["fit", "build"])
    assert (abs(fit - build).max() > 1e-3) == differs and (differs or (fit == build).all())


def test_a_trained_model_predicts_and_scores(spec_of, write, tmp_path):
    model = train(spec_of({"architecture": "atlx", "patience": None, "epochs": 20}), tmp_path / "m")
    shown = run(
        "predict", "the collar is awful", "--model", model, "--aspect", "fit", "--explain", "--json"
    )
    printed = json.loads(shown.stdout)
    assert printed["opinions"][0]["polarity"] == "negative"
    assert sum(printed["explanations"][0]["attention"]) == pytest.approx(1, abs=1e-3)
    assert printed["explanations"][0]["lexicon"][3] < 0
    dump = write("a.csv", "text,ask\nmy zip is lovely,build\n")
    with pytest.raises(ray_absa.InputError, match="--aspects-column"):
        ray_absa.score(dump, tmp_path / "out", model=model)
    ray_absa.score(dump, tmp_path / "out", model=model, aspects_column="ask")
    assert scored_rows(tmp_path / "out")[0]["opinions"][0]["polarity"] == "positive"


def test_further_pretraining_makes_an_encoder(spec_of, tiny_encoder, write, tmp_path):
    raw = write(
        "raw.txt", "\n".join(f"the zip is great {a} {b}." for a in "abcdefgh" for b in "ijklmnop")
    )
    fields = {"architecture": "masked-language-model", "encoder": tiny_encoder, "device": "cpu"}
    fields["unlabelled"] = [{"path": str(raw), "sentences": 60}]
    encoder = train(train_spec(fields), tmp_path / "adapted")
    before, after = (
        untrained(spec_of({"architecture": "lca-bert", "encoder": name})).network.encoder
        for name in (tiny_encoder, encoder)
    )
    change = (
        before.embeddings.word_embeddings.weight - after.embeddings.word_embeddings.weight
    ).abs()
    assert 0 < change.max() < 0.01


@pytest.mark.parametrize("header", ["", "3 2\n"])
def test_vectors_in_glove_and_word2vec_form(write, header):
    table = read_vectors(str(write("v.txt", header + "tea 1 2 \n. . . 3 4\ncake 5 6\n")))
    assert (table.index_to_key, table["cake"].tolist()) == (["tea", "cake"], [5, 6])
    with pytest.raises(ray_absa.InputError, match="not a GloVe or word2vec file"):
        read_vectors(str(write("w.txt", "not some vectors")))
