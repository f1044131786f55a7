"""Finds an encoder's files, and reads its weights however they are stored."""

import json
from pathlib import Path

import safetensors.torch
from torch import Tensor

from graphcoref.errors import ModelError

FILES = ["config.json", "model.safetensors", "tokenizer.json"]
SHARDS = "model.safetensors.index.json"  # stands in for the weights, and names their files
HUB_SECONDS = 10
# The commits that the shipped models were trained on. Other names mean their latest commit.
REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}
# Other spellings of BERT's names.
SPELLINGS = {
    "gamma": "weight",
    "beta": "bias",
    "attention.attn.q.": "attention.self.query.",
    "attention.attn.k.": "attention.self.key.",
    "attention.attn.v.": "attention.self.value.",
    "attention.attn.o.": "attention.output.dense.",
    "attention.LayerNorm": "attention.output.LayerNorm",
}


def find_encoder(name: str) -> Path:
    """The folder of that name, or else that of a repository: OWNER/NAME, or OWNER/NAME@REVISION."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub.errors import EntryNotFoundError

    repository, _, revision = name.partition("@")
    try:
        return _cached(repository, revision) or _download(repository, revision)
    except EntryNotFoundError as error:
        raise ModelError(
            f'the encoder "{name}" lacks one of {", ".join(FILES)}. Load it with transformers, '
            "store it and its tokenizer with save_pretrained, and name that folder."
        ) from error
    except Exception as error:  # a bad name, no network, a refusal: the remedy is the same
        raise ModelError(
            f'the encoder "{name}" is not a folder, is not cached and could not be downloaded '
            f"({type(error).__name__}). Run once with a network connection, or copy its "
            f"{', '.join(FILES)} from huggingface.co to a folder and pass that as --encoder."
        ) from error


def weight_files(folder: Path) -> list[Path]:
    """The one safetensors file of an encoder, or all its shards; none if it is stored otherwise."""
    if (folder / FILES[1]).is_file() or not (folder / SHARDS).is_file():
        return list(folder.glob(FILES[1]))
    shards = json.loads((folder / SHARDS).read_bytes())["weight_map"].values()
    return [folder / shard for shard in sorted(set(shards))]


def read_weights(folder: Path, family: str) -> dict[str, Tensor]:
    """The weights in float32, under BERT's names. The files are mapped, and read as needed."""
    weights = {}
    for path in weight_files(folder):
        for name, tensor in safetensors.torch.load_file(path).items():
            for other, usual in SPELLINGS.items():
                name = name.replace(other, usual)
            weights[name.removeprefix(f"{family}.")] = tensor.float()
    return weights


def _cached(repository: str, revision: str) -> Path | None:
    """A whole copy in the hub's cache. An unpinned one will do, since loading probes it."""
    from huggingface_hub import try_to_load_from_cache

    for commit in [revision] if revision else [REVISIONS.get(repository), None]:
        config = try_to_load_from_cache(repository, FILES[0], revision=commit)
        if isinstance(config, str):
            folder = Path(config).parent
            weights = weight_files(folder)
            if weights and all(map(Path.is_file, [folder / FILES[2], *weights])):
                return folder
    return None


def _download(repository: str, revision: str) -> Path:
    import huggingface_hub as hub

    commit = revision or REVISIONS.get(repository)

    def fetch(file: str) -> Path:
        return Path(hub.hf_hub_download(repository, file, revision=commit))

    # A download retries for a long time; this asks once.
    url = hub.hf_hub_url(repository, FILES[0], revision=commit)
    hub.get_hf_file_metadata(url, timeout=HUB_SECONDS)
    folder = fetch(FILES[0]).parent
    fetch(FILES[2])
    try:
        fetch(FILES[1])
    except hub.errors.EntryNotFoundError:
        fetch(SHARDS)
        for shard in weight_files(folder):
            fetch(shard.name)
    return folder
