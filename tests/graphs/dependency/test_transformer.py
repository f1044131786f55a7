import copy
import json
import shutil
from pathlib import Path

import huggingface_hub
import pytest
import torch

from graphcoref.errors import ConfigError, ModelError
from graphcoref.graphs.dependency.features.encoder_files import find_encoder, weight_files
from graphcoref.graphs.dependency.features.pretrained import Runtime
from graphcoref.graphs.dependency.features.transformer import MINILM, Transformer
from graphcoref.graphs.dependency.features.tuned import can_tune
from graphcoref.model.storage import PROBE


def test_running_only_the_lower_layers_gives_the_same_states():
    whole, lower = Transformer(layers=(1, 3)), Transformer(layers=(1, 3), phrases=MINILM)
    torch.testing.assert_close(lower.prepare([PROBE]), whole.prepare([PROBE]))
    assert [len(f.pretrained.network.encoder.layer) for f in (whole, lower)] == [6, 3]


@pytest.mark.parametrize("phrases", [None, MINILM])
def test_a_layer_that_the_encoder_lacks_is_refused(phrases):
    with pytest.raises(ConfigError, match="from 0 to 6"):
        Transformer(layers=(7,), phrases=phrases)


def store(folder, dtype=torch.float32, shard="1GB"):
    encoder = Transformer().pretrained
    copy.deepcopy(encoder.network).to(dtype).save_pretrained(folder, max_shard_size=shard)
    encoder.tokenizer.save(str(folder / "tokenizer.json"))
    return str(folder)


@pytest.mark.parametrize("engine", ["torch", "onnx"])
@pytest.mark.parametrize(
    ("dtype", "shard", "slack"),
    [(torch.half, "1GB", 0.02), (torch.bfloat16, "1GB", 0.1), (torch.float32, "30MB", 0.002)],
)
def test_halved_or_sharded_weights_run_and_can_be_tuned(tmp_path, dtype, shard, slack, engine):
    options = {"layers": (1,), "context": 64}
    stored = Transformer(model=store(tmp_path, dtype, shard), **options)
    with Runtime(engine).active():
        found, expected = (each.prepare([PROBE]) for each in (stored, Transformer(**options)))
    torch.testing.assert_close(found, expected, atol=slack, rtol=0)
    assert can_tune(stored)


def test_a_missing_shard_is_named(tmp_path):
    store(tmp_path, shard="30MB")
    (shard := min(tmp_path.glob("model-*"))).unlink()
    with Runtime("onnx").active(), pytest.raises(ModelError, match=shard.name):
        Transformer(model=str(tmp_path)).prepare([PROBE])


def test_a_repository_is_fetched_at_its_revision_with_its_shards(tmp_path, monkeypatch):
    source, target, asked = Path(store(tmp_path / "hub", shard="30MB")), tmp_path / "cache", set()
    target.mkdir()

    def download(repository, file, revision):
        asked.add((repository, revision))
        if not (source / file).exists():
            raise huggingface_hub.errors.EntryNotFoundError(file)
        return shutil.copy(source / file, target)

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert find_encoder("example/sharded@v2") == target
    assert asked == {("example/sharded", "v2")}
    assert len(weight_files(target)) > 1 and all(map(Path.is_file, weight_files(target)))
    (source / "model.safetensors.index.json").unlink()
    with pytest.raises(ModelError, match="lacks one of"):
        find_encoder("example/sharded@v2")


def test_an_encoder_that_brings_its_own_code_is_refused_without_a_question(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("builtins.input", lambda question: asked.append(question) or "n")
    Transformer().pretrained.tokenizer.save(str(tmp_path / "tokenizer.json"))
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(ModelError, match="custom code"):
        Transformer(model=str(tmp_path))
    assert not asked


def test_static_phrases_are_their_pieces_in_any_order_and_any_batch():
    feature = Transformer(static_phrases=True)
    phrases = ["red car", "car red", "automobile", "senate", ""]
    vectors = feature.embed_phrases(phrases)
    torch.testing.assert_close(vectors[0], vectors[1])
    assert vectors[2].equal(feature.embed_phrases(["automobile"])[0])
    near, far = torch.cosine_similarity(vectors[:1], vectors[2:4])
    assert near > far + 0.2
    assert not vectors[4].any()
