import copy
import json

import pytest
import torch

from graphcoref.errors import ConfigError, ModelError
from graphcoref.graphs.dependency.features.transformer import MINILM, Transformer
from graphcoref.model.storage import PROBE


def test_running_only_the_lower_layers_gives_the_same_states():
    whole, lower = Transformer(layers=(1, 3)), Transformer(layers=(1, 3), phrases=MINILM)
    torch.testing.assert_close(lower.prepare([PROBE]), whole.prepare([PROBE]))
    assert [len(f.pretrained.network.encoder.layer) for f in (whole, lower)] == [6, 3]


@pytest.mark.parametrize("phrases", [None, MINILM])
def test_a_layer_that_the_encoder_lacks_is_refused(phrases):
    with pytest.raises(ConfigError, match="from 0 to 6"):
        Transformer(layers=(7,), phrases=phrases)


def test_an_encoder_stored_in_half_precision_runs_in_float32(tmp_path):
    whole = Transformer()
    copy.deepcopy(whole.pretrained.network).half().save_pretrained(tmp_path)
    whole.pretrained.tokenizer.save(str(tmp_path / "tokenizer.json"))
    halved = Transformer(model=str(tmp_path))
    torch.testing.assert_close(halved.prepare([PROBE]), whole.prepare([PROBE]), atol=0.02, rtol=0)


def test_an_encoder_that_brings_its_own_code_is_refused_without_a_question(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("builtins.input", lambda question: asked.append(question) or "n")
    Transformer().pretrained.tokenizer.save(str(tmp_path / "tokenizer.json"))
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(ModelError, match="custom code"):
        Transformer(model=str(tmp_path))
    assert not asked
