"""What each of our own forward passes saves, against its library's, on 15 articles of news dev.

Each variant runs in a fresh process. Start-up is all that comes before the articles.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.measuring import in_fresh_process, prefixed


def transformers_bert() -> AbstractContextManager[Any]:
    from graphcoref.graphs.dependency.features.pretrained import Runtime

    return patch.object(Runtime, "choose", lambda **_: Runtime("torch"))


def stanzas_pipeline() -> AbstractContextManager[Any]:
    from graphcoref.parsers.compact import COMPACT_PACK
    from graphcoref.parsers.stanza_parser import StanzaParser

    patch("graphcoref.parsers.fused_lstm.fuse_lstms").start()
    return patch("graphcoref.parsers.load_parser", lambda _: StanzaParser(folder=COMPACT_PACK))


def onnx_runtimes_quantiser() -> AbstractContextManager[Any]:
    """Our float32 graph, put through `quantize_dynamic`."""
    import onnx
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    from graphcoref.graphs.dependency.features import bert_graph
    from graphcoref.graphs.dependency.features.compiled import CompiledLayers

    start = onnxruntime.InferenceSession

    def session(model: bytes, *options: Any, **more: Any) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            path, floats = Path(folder, "int8.onnx"), {"DefaultTensorType": onnx.TensorProto.FLOAT}
            graph = onnx.load_from_string(model)
            quantize_dynamic(graph, path, per_channel=True, reduce_range=True, extra_options=floats)
            return start(path, *options, **more)

    def no_loudness(_: CompiledLayers) -> None:
        """Called just before an int8 graph is built, which then stays float until its session."""
        patch("onnxruntime.InferenceSession", session).start()
        # The quantiser needs the weights inside the graph.
        patch.object(bert_graph, "_placeholder", onnx.numpy_helper.from_array).start()
        patch("onnxruntime.SessionOptions.add_external_initializers").start()

    return patch.object(CompiledLayers, "_loudness", no_loudness)


VARIANTS: dict[str, tuple[Callable[[], AbstractContextManager[Any]], str]] = {
    "ours": (nullcontext, "float32"),
    "transformers' BERT": (transformers_bert, "float32"),
    "Stanza's pipeline": (stanzas_pipeline, "float32"),
    "our int8": (nullcontext, "int8"),
    "ONNX Runtime's int8": (onnx_runtimes_quantiser, "int8"),
}


def measure(name: str) -> tuple[dict[str, float], set[tuple[object, ...]]]:
    """The seconds, and each mention with the first of its chain."""
    import graphcoref
    from benchmarks.peer import news

    variant, precision = VARIANTS[name]
    with variant():
        resolver = graphcoref.load(precision=precision)
        resolver.resolve(["Acme closed its plant on Monday."])
        ready = time.process_time()
        result = resolver.resolve(news("dev")[:15])
    places = [[(m.document, m.start, m.end) for m in chain.mentions] for chain in result.chains]
    spent = {"start-up": ready, "run": time.process_time() - ready}
    return spent, {(place, min(chain)) for chain in places for place in chain}


def run() -> dict[str, float]:
    (ours, links), *others = (in_fresh_process(measure, name) for name in VARIANTS)
    figures = prefixed("ours, seconds", ours)
    for name, (spent, found) in zip(list(VARIANTS)[1:], others, strict=True):
        ratios = {f"{stage}, times ours": spent[stage] / ours[stage] for stage in ours}
        figures |= prefixed(name, ratios | {"share of links kept": len(links & found) / len(links)})
    return figures
