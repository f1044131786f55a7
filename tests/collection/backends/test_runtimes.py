import pickle

import huggingface_hub
import pytest
import torch

import graphcoref
from graphcoref.collection.resolver import Resolver
from graphcoref.collection.tasks import Tools
from graphcoref.errors import ConfigError, ModelError
from graphcoref.graphs.dependency.features.pretrained import Pretrained, Runtime, load_pretrained
from graphcoref.graphs.dependency.features.transformer import MINILM
from tests.collection.index.helpers import demo, resolver

SENTENCES = ["Acme bought Zenith on Friday for cash", "A quake hit Tarn at dawn today", "quake"]


def states(engine, sentences):
    encoder = load_pretrained(MINILM)
    pieces = [each.ids for each in encoder.tokenize([text.split() for text in sentences])]
    with Runtime(engine).active():
        found = dict(encoder.run(pieces, [2, -1]))
    return [found[index] for index in range(len(sentences))]


def test_the_onnx_graph_computes_what_transformers_does():
    torch.testing.assert_close(
        states("onnx", SENTENCES), states("torch", SENTENCES), atol=1e-4, rtol=1e-4
    )


def test_int8_states_are_close_to_float_ones():
    rounded, exact = (torch.cat(states(engine, SENTENCES)) for engine in ("onnx-int8", "torch"))
    assert not rounded.equal(exact)
    assert torch.cosine_similarity(rounded, exact).min() > 0.98


@pytest.mark.parametrize("engine", ["onnx", "onnx-int8"])
def test_states_do_not_depend_on_the_batch(engine):
    sentences = [f"the {word} was sold last week" for word in ("car", "bank", "9")]
    for sentence, together in zip(sentences, states(engine, sentences), strict=True):
        assert states(engine, [sentence])[0].equal(together)


def test_an_absent_gpu_is_reported_before_anything_is_loaded(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    with pytest.raises(ConfigError, match=r"not available.*--device cpu"):
        graphcoref.load("no such model", device="cuda")
    with pytest.raises(ConfigError, match="unknown device"):
        graphcoref.load(device="gpu")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_a_gpu_gives_the_states_of_the_cpu_on_the_cpu():
    encoder, pieces = load_pretrained(MINILM), [[101, 7592, 102]]
    with Runtime.choose(device="cuda", precision="int8").active():
        found = dict(encoder.run(pieces, [-1]))
    torch.testing.assert_close(found, dict(encoder.run(pieces, [-1])), atol=1e-3, rtol=1e-3)


def test_without_a_network_the_hub_is_asked_once_and_no_download_starts(monkeypatch):
    calls = []

    def unreachable(*arguments, **options):
        calls.append(options)
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    with pytest.raises(ModelError, match=r"could not be downloaded.*--encoder"):
        Pretrained("example/not-cached")
    assert [call["timeout"] <= 10 for call in calls] == [True]


def test_a_model_that_has_been_pickled_for_a_worker_resolves_alike():
    model = resolver()
    expected = model.resolve(demo()[:1]).to_dict()
    packed = pickle.dumps(Tools(model.model, model.parser, model.runtime))
    assert len(packed) < 30e6  # the encoder alone has 90 MB
    tools = pickle.loads(packed)
    copy = Resolver(tools.model, model.manifest, tools.parser, runtime=tools.runtime)
    assert copy.resolve(demo()[:1]).to_dict() == expected
