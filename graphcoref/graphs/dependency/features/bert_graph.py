"""BERT's layers as an ONNX graph, in float32 or with 8-bit products."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

# Not 127: on processors without VNNI, the largest products would overflow their 16-bit sums.
LARGEST_WEIGHT = 100
STEP: np.ndarray = np.array(1 / 127, np.float32)
ZERO: np.ndarray = np.array(128, np.uint8)
# How much of a loud input channel's range moves into the weights, as in SmoothQuant.
SMOOTHING = 0.5
# So many channels of each feed-forward layer stay in float32, as in LLM.int8().
OUTLIERS = 32


class BertGraph:
    """A graph whose values go by name, and the session that runs it.

    `loudness` has the peak of each input channel of each linear map. Without it, all stays float.
    The input is normalised first if `weights` has the embeddings' norm.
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
        self._rounded: dict[str, tuple[str, str]] = {}
        self.linear_inputs: dict[str, str] = {}
        embeds = "embeddings.LayerNorm.weight" in weights
        self.layers = [self._norm("embeddings.LayerNorm", "input") if embeds else "input"]
        for layer in range(config["num_hidden_layers"]):
            self.layers.append(self._layer(f"encoder.layer.{layer}", self.layers[-1]))
        self._session = self._start(sorted({*self.layers, *self.linear_inputs.values()}))
        self._weights = {}  # but the session may go on reading the constants

    def run(self, embedded: np.ndarray, values: Sequence[str]) -> list[np.ndarray]:
        """The named values (inputs, length, any width) for embeddings (inputs, length, width)."""
        return self._session.run(values, {"input": embedded})

    def _start(self, outputs: Sequence[str]) -> Any:
        # Left to itself, ONNX Runtime reports its use to its makers.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from onnx import TensorProto, helper

        shape = ["inputs", "length", self._config["hidden_size"]]
        graph = helper.make_graph(
            [helper.make_node(*node[:3], **node[3]) for node in self._nodes],
            "encoder",
            [helper.make_tensor_value_info("input", TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            [_placeholder(array, name) for name, array in self._constants.items()],
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=versions)
        options = onnxruntime.SessionOptions()
        arrays = map(onnxruntime.OrtValue.ortvalue_from_numpy, self._constants.values())
        options.add_external_initializers(list(self._constants), list(arrays))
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
        rest = self._constant(bias)
        if weight.shape[1] > weight.shape[0]:
            loudest = np.sort((peaks * np.abs(weight).max(axis=0)).argsort()[-OUTLIERS:])
            picked = self._node("Gather", [inputs, self._constant(loudest)], axis=2)
            exact = self._node("MatMul", [picked, self._constant(weight.T[loudest])])
            rest, damping[loudest] = self._node("Add", [exact, rest]), np.inf
        if inputs not in self._rounded:  # queries, keys and values share theirs
            self._rounded[inputs] = self._round(inputs, damping)
        rounded, peak = self._rounded[inputs]
        weight = weight * np.nan_to_num(damping, posinf=0)
        scales = np.abs(weight).max(axis=1).clip(min=1e-12) / LARGEST_WEIGHT
        integers = self._constant(np.rint(weight.T / scales).astype(np.int8))
        operands = [rounded, integers, *(self._constant(each) for each in (STEP, scales, ZERO))]
        product = self._node("MatMulIntegerToFloat", operands, domain="com.microsoft")
        return self._node("Add", [self._node("Mul", [product, peak]), rest])

    def _round(self, inputs: str, damping: np.ndarray) -> tuple[str, str]:
        """Each piece's damped inputs in 8 bits, as shares of their peak, and that peak."""
        damped = self._node("Mul", [inputs, self._constant(1 / damping)])
        peak = self._node("ReduceMax", [self._node("Abs", [damped])], axes=[2])
        shares = self._node("Mul", [damped, self._node("Reciprocal", [peak])])
        return self._node("QuantizeLinear", [shares, *map(self._constant, (STEP, ZERO))]), peak

    def _parameters(self, name: str) -> list[np.ndarray]:
        parts = [self._weights[f"{name}.{part}"] for part in ("weight", "bias")]
        return [part.astype(np.float32, copy=False) for part in parts]

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants[name] = np.asarray(array, order="C")
        return name

    def _node(self, operator: str, inputs: Sequence[str], **attributes: Any) -> str:
        output = f"value{len(self._nodes)}"
        self._nodes.append((operator, inputs, [output], attributes))
        return output


def _placeholder(array: np.ndarray, name: str) -> Any:
    """Stands for an array that the session gets directly, which spares three copies of it."""
    from onnx import TensorProto, helper

    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = TensorProto(name=name, data_type=kind, dims=array.shape)
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="memory")
    return tensor
