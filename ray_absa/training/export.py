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

from ray_absa.inference.encoding import Encoder, Ints
from ray_absa.inference.folder import CONFIG, GRAPH, LEXICON, TOKENIZER, WEIGHTS
from ray_absa.inference.runtime import INPUTS, OUTPUTS
from ray_absa.inference.torch_runtime import tensors
from ray_absa.models.quantised import quantise
from ray_absa.text.document import Document
from ray_absa.training.start import LiveModel

_LARGEST_INLINE_TENSOR = 4096  # bytes


class _ScoringOutputs(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, token_ids: Tensor, mask: Tensor, lexicon: Tensor) -> list[Tensor]:
        outputs = self.network(token_ids, mask, lexicon)
        return [getattr(outputs, name) for name in OUTPUTS]


def export(live: LiveModel, folder: Path, *, calibration: Sequence[str] | None) -> None:
    """Write all but the card. With `calibration` texts, the weights are stored in int8."""
    config = live.config.model_copy(update={"int8": calibration is not None})
    live = LiveModel(config, live.tokenizer, live.lexicon, copy.deepcopy(live.network).cpu().eval())
    if calibration is not None:
        documents = [Document(text) for text in calibration]
        quantise(live.network, lambda: live.analyzer().read(documents))

    folder.mkdir(parents=True, exist_ok=True)
    weights = save({name: value.contiguous() for name, value in live.network.state_dict().items()})
    (folder / WEIGHTS).write_bytes(weights)
    graph = _traced(live)
    _point_into(graph, weights)
    (folder / GRAPH).write_bytes(graph.SerializeToString())
    live.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    live.lexicon.write(folder / LEXICON)
    config.write(folder / CONFIG)


def _traced(live: LiveModel) -> onnx.ModelProto:
    encoded = Encoder(live.config, live.tokenizer, live.lexicon)([Document("A b c d e.\nF g.")])
    windows: Ints = encoded.lengths.argsort()
    axes = {0: torch.export.Dim("batch"), 1: torch.export.Dim("length", max=256)}
    live.network.encoder.set_attn_implementation("eager")  # type: ignore[operator]
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    for library in ("onnxscript", "onnx_ir"):
        logging.getLogger(library).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _ScoringOutputs(live.network).eval(),
            tuple(tensors(encoded.batch(windows), torch.device("cpu"))),
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_shapes=[axes] * len(INPUTS),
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
        if entry and len(tensor.raw_data) > _LARGEST_INLINE_TENSOR:
            start, end = entry["data_offsets"]
            onnx.external_data_helper.set_external_data(
                tensor, WEIGHTS, offset=header_end + start, length=end - start
            )
            tensor.ClearField("raw_data")
