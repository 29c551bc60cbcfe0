import copy

import numpy as np
import onnx
import pytest
import torch

import ray_absa
from fitting import fitted
from ray_absa.distillation.narrowing import _WithEndMarker, fit_narrow
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.folder import GRAPH, ModelFolder
from ray_absa.inference.torch_runtime import tensors
from ray_absa.models.narrowed import narrow, prune_heads, use_relu
from ray_absa.storage.storage_path import StoragePath
from ray_absa.text.document import Document
from ray_absa.training.corpus import gather
from ray_absa.training.export import export
from ray_absa.training.identity import fingerprint
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.spec import NarrowingSpec, Shape
from ray_absa.training.start import starting_model

pytestmark = pytest.mark.usefixtures("no_public_data")

FASTEST = {"attention_heads": 1, "relu": True, "drops_end_marker": True}


@pytest.fixture
def frozen(tiny):
    return starting_model(tiny.model_copy(update={"frozen_layers": 1}), gather(tiny))[0]


@pytest.mark.parametrize("seed", range(3))
def test_narrowing_hands_a_units_work_to_those_that_can_do_it(frozen, seed):
    encoder = frozen.network.encoder.eval()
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


@pytest.mark.parametrize("seed", range(3))
def test_pruning_hands_a_heads_work_to_its_twin(frozen, seed):
    encoder = frozen.network.encoder.eval()
    (layer,) = encoder.encoder.layer
    own = layer.attention.self
    torch.manual_seed(seed)
    for linear in (own.query, own.key, own.value):
        one_head = torch.randn(own.attention_head_size, 64) / 6
        linear.weight.copy_(one_head.repeat(own.num_attention_heads, 1))
    layer.attention.output.dense.weight.normal_(std=0.2)
    seen, unseen = torch.randint(20, (2, 30, 12))
    before = encoder(unseen)[0].detach()

    prune_heads(encoder, 1, lambda: encoder(seen))
    assert own.query.weight.shape == (own.attention_head_size, 64)
    assert torch.allclose(encoder(unseen)[0], before, atol=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_the_refit_for_relu_does_better_than_a_plain_swap(frozen, seed):
    encoder = frozen.network.encoder.eval()
    (layer,) = encoder.encoder.layer
    torch.manual_seed(seed)
    layer.intermediate.dense.weight.normal_(std=1 / 8)
    layer.output.dense.weight.normal_(std=0.2)
    seen, unseen = torch.randint(20, (2, 100, 12))
    before, swapped = encoder(unseen)[0].detach(), copy.deepcopy(encoder)
    swapped.encoder.layer[0].intermediate.intermediate_act_fn = torch.nn.ReLU()

    use_relu(encoder, lambda: encoder(seen))
    refitted, plain = ((each(unseen)[0] - before).square().mean() for each in (encoder, swapped))
    assert 0 < refitted < plain / 2


def test_a_teacher_gets_back_the_end_marker_that_its_student_drops(frozen):
    documents = [Document("the zip is great, and this is my seam."), Document("awful")]
    student = copy.deepcopy(frozen)
    student.narrow(Shape(drops_end_marker=True), documents)
    closed, opened = (
        Encoder(live.config, live.tokenizer, live.lexicon)(documents).batch()
        for live in (frozen, student)
    )
    end = frozen.config.special_tokens.end
    assert end not in opened.token_ids
    assert (closed.mask.sum(1) - opened.mask.sum(1)).tolist() == [1, 1]

    network, cpu = frozen.network.eval(), torch.device("cpu")
    wanted = network(**tensors(closed.inputs, cpu)).tags[closed.rows, closed.columns]
    found = _WithEndMarker(network, end)(**tensors(opened.inputs, cpu)).tags
    assert torch.allclose(found[opened.rows, opened.columns], wanted, atol=1e-5)


def test_narrowing_learns_the_mean_of_the_models_that_it_is_given(tiny, tmp_path):
    corpus, cpu = gather(tiny), torch.device("cpu")
    first, second = (
        fitted(tiny.model_copy(update={"seed": seed}), tmp_path / f"{seed}.pt") for seed in (1, 2)
    )
    export(second, tmp_path / "second", calibration=corpus.train)
    documents = [Document(example.text) for example in corpus.train]
    batch = Encoder(first.config, first.tokenizer, first.lexicon)(documents).batch()

    def logits(live):
        outputs = live.network.eval()(**tensors(batch.inputs, cpu))
        return outputs.term_polarity[batch.rows, batch.columns].detach()

    def context(name):
        return WorkerContext(StoragePath.of(tmp_path / name))

    alone = NarrowingSpec(**tiny.model_dump())
    both = alone.model_copy(update={"averaged_with": [str(tmp_path / "second")]})
    mean = (logits(first) + logits(second)) / 2
    without, averaged = (
        logits(fit_narrow(spec, corpus, corpus.train, context(name), first))
        for spec, name in ((alone, "alone.pt"), (both, "both.pt"))
    )
    assert (averaged - mean).square().mean() < (without - mean).square().mean() / 2

    before = fingerprint(both, corpus.train)
    export(first, tmp_path / "second", calibration=corpus.train)
    assert fingerprint(both, corpus.train) != before


def test_the_fastest_shape_is_the_same_in_torch_in_int8_and_opened_again(tiny, tmp_path):
    spec = tiny.model_copy(update=FASTEST)
    live, examples = fitted(spec, tmp_path / "fit.pt"), gather(spec).train
    export(live, tmp_path / "model", calibration=examples)
    graph = onnx.load(tmp_path / "model" / GRAPH, load_external_data=False).graph
    assert {node.op_type for node in graph.node} & {"QGemm", "Relu", "Gelu"} == {"QGemm"}

    texts = [example.text for example in examples]
    stored = ray_absa.load(tmp_path / "model", device="cpu")
    reopened = LiveModel.from_folder(ModelFolder.open(tmp_path / "model")).analyzer()
    wanted, *others = (
        [list(o.probabilities.values()) for r in judge.analyze(texts) for o in r.opinions]
        for judge in (live.analyzer(), stored, reopened)
    )
    assert len(wanted) >= len(texts)
    for found in others:
        np.testing.assert_allclose(found, wanted, atol=0.05)
    (explanation,) = stored.explain("the zip is great", ["zip"])
    assert explanation.words == ["the", "zip", "is", "great"] and len(explanation.attention) == 4
