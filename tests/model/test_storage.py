import json
import shutil

import pytest

import graphcoref
from graphcoref import registry
from graphcoref.config import load_config
from graphcoref.errors import ModelError
from graphcoref.files import WEIGHTS
from graphcoref.graphs.dependency.features import pretrained
from graphcoref.graphs.dependency.features.transformer import Transformer
from graphcoref.model.storage import load_model, save_model


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(WEIGHTS / "default", tmp_path / "model")


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_saving_a_loaded_model_changes_no_weight(tmp_path):
    model, manifest = load_model("default")
    save_model(model, manifest, tmp_path)
    again = load_model(tmp_path)[0].state_dict()
    assert all(tensor.equal(again[name]) for name, tensor in model.state_dict().items())


@pytest.mark.parametrize("name", ["weights.safetensors", "manifest.json"])
@pytest.mark.parametrize("damage", ["truncate", "delete"])
def test_a_damaged_folder_is_refused_with_the_remedy(folder, name, damage):
    if damage == "delete":
        (folder / name).unlink()
    else:
        (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ModelError, match="Copy the model's folder again"):
        graphcoref.load(folder)


def test_a_changed_config_is_refused(folder):
    edit_manifest(folder, lambda manifest: manifest["config"]["encoder"].update(residual=False))
    with pytest.raises(ModelError, match="changed"):
        graphcoref.load(folder)


def test_a_model_of_a_later_format_asks_for_an_upgrade(folder):
    edit_manifest(folder, lambda manifest: manifest.update(version=99))
    with pytest.raises(ModelError, match="Upgrade graphcoref"):
        graphcoref.load(folder)


def test_a_misspelt_model_gets_a_suggestion():
    with pytest.raises(ModelError, match='Did you mean "default"'):
        graphcoref.load("defualt")


@pytest.mark.parametrize("factor", [0.0, 1.5, float("nan")])
def test_an_encoder_whose_output_has_changed_is_noticed_at_load(monkeypatch, factor):
    prepare = Transformer.prepare
    monkeypatch.setattr(Transformer, "prepare", lambda *given: prepare(*given) * factor)
    with pytest.raises(ModelError, match="no longer gives the vectors"):
        graphcoref.load()


def test_the_encoder_may_come_from_a_folder(tmp_path):
    copy = shutil.copytree(
        pretrained.find_encoder(load_config("default").encoder.features[0].model),
        tmp_path / "encoder",
    )
    result = graphcoref.load(encoder=str(copy)).resolve(["Police arrested Ana Ruiz."])
    assert "arrested" in [mention.text for mention in result.mentions]


def test_an_encoder_folder_without_its_files_is_refused(tmp_path):
    with pytest.raises(ModelError, match="cannot load the encoder"):
        graphcoref.load(encoder=str(tmp_path))


def test_a_stored_model_names_every_option_and_column(tmp_path):
    save_model(*load_model("default"), tmp_path)
    stored = json.loads((tmp_path / "manifest.json").read_text())
    assert stored["config"]["scorer"]["row_width"] == 32  # which configs/default.yaml leaves out
    assert {"story.walk", "profiles.name_clash"} <= set(stored["inputs"]["scorer"])


def test_a_model_is_refused_if_a_column_that_it_reads_has_another_name(monkeypatch):
    story = registry.evidence.get("story")
    monkeypatch.setattr(story, "columns", ("stroll", *story.columns[1:]))
    with pytest.raises(ModelError, match=r'"story\.walk" where there now is "story\.stroll"'):
        graphcoref.load()
