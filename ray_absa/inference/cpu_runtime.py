"""The exported graph on ONNX Runtime."""

import os
from collections.abc import Sequence

# Read when the library loads; without it, ONNX Runtime reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from ray_absa.errors import InputError
from ray_absa.inference.devices import available_cores
from ray_absa.inference.encoding import Floats
from ray_absa.inference.folder import GRAPH, WEIGHTS, ModelFolder
from ray_absa.inference.runtime import Inputs

# These fused kernels are slower than the separate ones that they replace.
_SLOW_FUSIONS = ["SkipLayerNormFusion", "BiasGeluFusion"]
_WITHOUT_A_COPY = "session.use_external_initializer_file_buffers_directly"


class CpuRuntime:
    """Each thread runs whole batches, which scales better than splitting one."""

    device = "cpu"
    batch_tokens = 256  # keeps the activations in the core's own cache

    def __init__(self, folder: ModelFolder, threads: int | None) -> None:
        self._arguments = folder, threads
        self.threads = threads or available_cores()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it would keep a plan for every shape ever seen
        # From memory, because the loader refuses the links that uv and model caches install.
        weights = self._weights = folder.weights()  # the session points into it
        options.add_session_config_entry(_WITHOUT_A_COPY, "1")
        options.add_external_initializers_from_files_in_memory([WEIGHTS], [weights], [len(weights)])
        try:
            self._session = onnxruntime.InferenceSession(
                (folder.path / GRAPH).read_bytes(),
                options,
                providers=["CPUExecutionProvider"],
                disabled_optimizers=_SLOW_FUSIONS,
                enable_fallback=False,
            )
        except Exception as error:  # its errors share no narrower base
            raise InputError(
                f"The graph or weights in {folder.path} are damaged: {error}"
            ) from error

    def __reduce__(self) -> tuple[object, ...]:
        """A session cannot be pickled, so the copy opens the folder again."""
        return CpuRuntime, self._arguments

    def __call__(self, inputs: Inputs, outputs: Sequence[str]) -> list[Floats]:
        """Return the graph's outputs with these names."""
        return list(self._session.run(outputs, inputs))
