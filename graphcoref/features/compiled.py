"""A BERT encoder on ONNX Runtime: quick to start and, with 8-bit weights, quick to run."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

# Not 127: on processors without VNNI, the largest products would overflow their 16-bit sums.
LARGEST_WEIGHT = 100
# How much of a loud input channel's range moves into the weights, as in SmoothQuant.
SMOOTHING = 0.4
# The channels are loud in any text, so this little is enough to find them.
CALIBRATION = (
    "Police said on Monday that 12 people were hurt, and two died, when a bus left the road.",
    "\"We don't know why she sold it,\" Mr. Okafor told Acme's board in Lima (in 2019).",
    *("bought", "New York", "it"),
)


def can_compile(config: dict[str, Any]) -> bool:
    """Whether an encoder's config.json describes a plain BERT."""
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


class CompiledBert:
    """Encodes one input at a time. Several threads may call it at once.

    Activations are rounded to 8 bits on a scale that their batch sets. Alone in its batch, a
    sentence gets the same states in any collection.
    """

    def __init__(self, folder: Path, config: dict[str, Any], tokenizer: Any) -> None:
        self._config = config
        self._calibration = [tokenizer.encode(text).ids for text in CALIBRATION]
        self._weights = {
            name.removeprefix("bert.").replace("gamma", "weight").replace("beta", "bias"): array
            for name, array in load_file(folder / "model.safetensors").items()
        }
        self._words, places, segments = (
            self._weights[f"embeddings.{name}_embeddings.weight"].astype(np.float32, copy=False)
            for name in ("word", "position", "token_type")
        )
        self._places = places + segments[0]
        self._exact = _Network(config, self._weights, loudness=None)

    def __call__(self, pieces: Sequence[int], layers: Sequence[int], *, int8: bool) -> np.ndarray:
        """The states (pieces, layers × width) of one input."""
        network = self._quantised if int8 else self._exact
        return np.hstack(network.run(self._embed(pieces), [network.layers[at] for at in layers]))

    @cached_property
    def _quantised(self) -> "_Network":
        names, values = zip(*self._exact.linear_inputs.items(), strict=True)
        runs = [self._exact.run(self._embed(pieces), values) for pieces in self._calibration]
        peaks = [np.abs(np.vstack(rows)).max(axis=0) for rows in zip(*runs, strict=True)]
        return _Network(self._config, self._weights, loudness=dict(zip(names, peaks, strict=True)))

    def _embed(self, pieces: Sequence[int]) -> np.ndarray:
        return self._words[list(pieces)] + self._places[: len(pieces)]


class _Network:
    """BERT's layers as an ONNX graph, whose values go by name.

    `loudness` has the peak of each input channel of each linear map. Without it, all stays float.
    """

    def __init__(
        self,
        config: dict[str, Any],
        weights: dict[str, np.ndarray],
        *,
        loudness: dict[str, np.ndarray] | None,
    ) -> None:
        self._config, self._weights, self._loudness = config, weights, loudness
        self._nodes: list[tuple[str, Sequence[str], list[str], dict[str, Any]]] = []
        self._constants: dict[str, np.ndarray] = {}
        self.linear_inputs: dict[str, str] = {}
        self.layers = [self._norm("embeddings.LayerNorm", "input")]
        for layer in range(config["num_hidden_layers"]):
            self.layers.append(self._layer(f"encoder.layer.{layer}", self.layers[-1]))
        self._session = self._start(sorted({*self.layers, *self.linear_inputs.values()}))

    def run(self, embedded: np.ndarray, values: Sequence[str]) -> list[np.ndarray]:
        """The named values (pieces, any width) for an input (pieces, width)."""
        return [batch[0] for batch in self._session.run(values, {"input": embedded[None]})]

    def _start(self, outputs: Sequence[str]) -> Any:
        # Left to itself, ONNX Runtime reports its use to its makers.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from onnx import TensorProto, helper, numpy_helper

        shape = [1, "pieces", self._config["hidden_size"]]
        graph = helper.make_graph(
            [helper.make_node(*node[:3], **node[3]) for node in self._nodes],
            "encoder",
            [helper.make_tensor_value_info("input", TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            [numpy_helper.from_array(array, name) for name, array in self._constants.items()],
        )
        self._constants.clear()
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=versions)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def _layer(self, name: str, states: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        heard = self._node(
            "MultiHeadAttention",
            [self._linear(part, states) for part in parts],
            domain="com.microsoft",
            num_heads=self._config["num_attention_heads"],
        )
        mixed = self._residual(f"{name}.attention.output", heard, states)
        wide = self._linear(f"{name}.intermediate.dense", mixed)
        wide = self._node("Gelu", [wide], domain="com.microsoft")
        return self._residual(f"{name}.output", wide, mixed)

    def _residual(self, name: str, inputs: str, skipped: str) -> str:
        total = self._node("Add", [self._linear(f"{name}.dense", inputs), skipped])
        return self._norm(f"{name}.LayerNorm", total)

    def _norm(self, name: str, inputs: str) -> str:
        affine = [self._constant(array) for array in self._parameters(name)]
        epsilon = self._config.get("layer_norm_eps", 1e-12)
        return self._node("LayerNormalization", [inputs, *affine], epsilon=epsilon)

    def _linear(self, name: str, inputs: str) -> str:
        weight, bias = self._parameters(name)
        if self._loudness is None:
            self.linear_inputs[name] = inputs
            product = self._node("MatMul", [inputs, self._constant(weight.T)])
            return self._node("Add", [product, self._constant(bias)])
        peaks = self._loudness[name]
        damping = peaks.clip(min=max(float(np.median(peaks)), 1e-6)) ** SMOOTHING
        # Coarse steps, so that a machine's rounding errors do not choose other weights.
        damping = np.exp2(np.rint(np.log2(damping) * 4) / 4)
        weight = weight * damping
        scales = np.abs(weight).max(axis=1).clip(min=1e-12) / LARGEST_WEIGHT
        operands = [
            self._node("Mul", [inputs, self._constant(1 / damping)]),
            self._constant(np.rint(weight.T / scales).astype(np.int8)),
            self._constant(scales),
            "",  # no zero point
            self._constant(bias),
        ]
        return self._node("DynamicQuantizeMatMul", operands, domain="com.microsoft")

    def _parameters(self, name: str) -> list[np.ndarray]:
        parts = [self._weights[f"{name}.{part}"] for part in ("weight", "bias")]
        return [part.astype(np.float32, copy=False) for part in parts]

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants[name] = array
        return name

    def _node(self, operator: str, inputs: Sequence[str], **attributes: Any) -> str:
        output = f"value{len(self._nodes)}"
        self._nodes.append((operator, inputs, [output], attributes))
        return output
