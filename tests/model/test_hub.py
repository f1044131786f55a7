"""Models from the Hugging Face hub, which a folder stands in for."""

import shutil
from pathlib import Path

import huggingface_hub
import pytest

import graphcoref
from graphcoref.config import Config
from graphcoref.errors import ModelError
from graphcoref.model.manifest import Manifest
from graphcoref.model.model import Model
from graphcoref.model.storage import save_model

FIRST, SECOND = "a" * 40, "b" * 40


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """What the hub was asked for. Its one repository has two commits, each with a model."""
    for commit in (FIRST, SECOND):
        config = Config(name=commit[0], encoder={"features": ["pos"]}, scorer="same-lemma")
        save_model(Model(config), Manifest(config=config), tmp_path / "remote" / commit)
    requests = []

    def download(repository, file, *, revision):
        requests.append((repository, file, revision))
        folder = tmp_path / "cache" / "models--lab--coref" / "snapshots" / revision
        folder.mkdir(parents=True, exist_ok=True)
        return str(shutil.copy(tmp_path / "remote" / revision / file, folder))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda u, **_: requests.append(u))
    return requests


def test_the_pinned_revision_is_downloaded_once(asked):
    assert graphcoref.load(f"lab/coref@{FIRST}").manifest.name == "a"
    assert asked[1:] == [("lab/coref", f, FIRST) for f in ("manifest.json", "weights.safetensors")]
    assert graphcoref.load(f"lab/coref@{SECOND}").manifest.name == "b"
    asked.clear()
    assert graphcoref.load(f"lab/coref@{FIRST}").manifest.name == "a"
    assert asked == []


def test_a_download_that_stopped_halfway_is_finished(asked):
    weights = Path("remote", FIRST, "weights.safetensors")
    weights.rename("aside")
    with pytest.raises(ModelError, match=f"lab/coref@{FIRST}: .* Check the name and the revision"):
        graphcoref.load(f"lab/coref@{FIRST}")
    Path("aside").rename(weights)
    assert graphcoref.load(f"lab/coref@{FIRST}").manifest.name == "a"


@pytest.mark.parametrize(
    "name",
    ["mine", "runs/mine", "remote/mine@2", "./runs/mine@2", "a/b/c@2", "a/b@..", Path("a/b@2")],
)
def test_a_mistyped_path_is_not_looked_for_on_the_hub(name, asked):
    with pytest.raises(ModelError, match="no such model or folder") as caught:
        graphcoref.load(name)
    assert ("runs/mine@COMMIT" in str(caught.value)) == (name == "runs/mine")
    assert asked == []


def test_a_folder_wins_over_a_repository(asked):
    shutil.copytree(f"remote/{SECOND}", f"lab/coref@{FIRST}")
    assert (graphcoref.load(f"lab/coref@{FIRST}").manifest.name, asked) == ("b", [])
