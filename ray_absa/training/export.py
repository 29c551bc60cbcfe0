"""Write a model folder."""

import copy
import json
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from safetensors.torch import save
from torch import Tensor, nn

from ray_absa.evaluation.metrics import judge_given
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.folder import CONFIG, GRAPH, LEXICON, TOKENIZER, WEIGHTS
from ray_absa.inference.pairs import PairEncoder, padded
from ray_absa.inference.runtime import Inputs
from ray_absa.inference.torch_runtime import present, tensors
from ray_absa.labels import Example
from ray_absa.models.quantised import quantise
from ray_absa.text.document import Document
from ray_absa.training.live import LiveModel

_LARGEST_INLINE_TENSOR = 4096  # bytes


class _Prefixed(nn.Module):
    """In the graph, a parameter may not have the name of an output."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
        return tuple(present(self.network(*inputs)).values())


def export(live: LiveModel, folder: Path, *, calibration: Sequence[Example] | None) -> None:
    """Write all but the card. With `calibration` texts, the weights are stored in int8."""
    config = live.config.model_copy(update={"int8": calibration is not None})
    live = LiveModel(config, live.tokenizer, live.lexicon, copy.deepcopy(live.network).cpu().eval())
    if calibration is not None:
        quantise(live.network, lambda: judge_given(live.analyzer(), calibration))

    folder.mkdir(parents=True, exist_ok=True)
    weights = save({name: value.contiguous() for name, value in live.network.state_dict().items()})
    (folder / WEIGHTS).write_bytes(weights)
    graph = _traced(live)
    _point_into(graph, weights)
    (folder / GRAPH).write_bytes(graph.SerializeToString())
    live.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    (folder / LEXICON).write_bytes(live.lexicon.to_csv().encode())
    config.write(folder / CONFIG)


def _sample_inputs(live: LiveModel) -> Inputs:
    """Return a batch of two rows, since the exporter would take a size of one as fixed."""
    document = Document("A b c d e. F g.")
    if isinstance(live.config, OnePassConfig):
        encoded = Encoder(live.config, live.tokenizer, live.lexicon)([document, Document("H i.")])
        return encoded.batch().inputs
    encode = PairEncoder(live.config, live.tokenizer, live.lexicon)
    return padded([pair for (pair,) in encode(document, document.spaced_words(), [(0, 1), (2, 5)])])


def _traced(live: LiveModel) -> onnx.ModelProto:
    inputs = tensors(_sample_inputs(live), torch.device("cpu"))
    axes = {0: torch.export.Dim("batch"), 1: torch.export.Dim.DYNAMIC}
    if live.config.encoder:
        live.network.encoder.set_attn_implementation("eager")  # type: ignore[operator, union-attr]
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    for library in ("onnxscript", "onnx_ir"):
        logging.getLogger(library).setLevel(logging.ERROR)
    # Torch swaps in an LSTM of any length to export, but keeps the fixed one from its last export.
    torch.ops.aten.lstm.input._dispatch_cache.clear()
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _Prefixed(live.network).eval(),
            (tuple(inputs.values()),),
            input_names=list(inputs),
            output_names=list(present(live.network(**inputs))),
            dynamic_shapes=((axes,) * len(inputs),),
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    graph: onnx.ModelProto = program.model_proto
    # The exporter notes a stack trace, with the trainer's own paths, on everything.
    body = graph.graph
    for part in (body, *body.node, *body.input, *body.output, *body.value_info, *body.initializer):
        part.ClearField("metadata_props")
    return graph


def _point_into(graph: onnx.ModelProto, weights: bytes) -> None:
    """Replace the graph's large tensors by their places in the safetensors file."""
    header_end = 8 + int.from_bytes(weights[:8], "little")
    header = json.loads(weights[8:header_end])
    for tensor in graph.graph.initializer:
        entry = header.get(tensor.name.removeprefix("network."))
        start, end = entry["data_offsets"] if entry else (0, 0)
        stored = weights[header_end + start : header_end + end]
        if len(stored) > _LARGEST_INLINE_TENSOR and stored == tensor.raw_data:
            onnx.external_data_helper.set_external_data(
                tensor, WEIGHTS, offset=header_end + start, length=end - start
            )
            tensor.ClearField("raw_data")
