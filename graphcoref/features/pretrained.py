"""Finds, loads and runs a frozen transformer. All models of a process share one copy."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphcoref.errors import ModelError

BATCH_PIECES = 2048
FILES = ["config.json", "model.safetensors", "tokenizer.json"]


class Pretrained:
    """A transformer with its tokenizer, by its name on the Hugging Face hub or from a folder."""

    def __init__(self, name: str) -> None:
        import transformers
        from tokenizers import Tokenizer

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        folder = _fetch(name)
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.network = transformers.AutoModel.from_pretrained(folder).eval()
        except Exception as error:  # the two libraries raise many kinds, some of them bare
            raise ModelError(
                f"{folder}: cannot load the encoder ({str(error).splitlines()[0]}). "
                f"The folder needs whole copies of {', '.join(FILES)}."
            ) from error
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.width: int = self.network.config.hidden_size
        self.depth: int = self.network.config.num_hidden_layers
        self._padding: int = self.network.config.pad_token_id or 0

    def __deepcopy__(self, memo: dict[int, Any]) -> "Pretrained":
        return self

    def tokenize(self, texts: Sequence[Sequence[str]]) -> list[Any]:
        """The word pieces of each list of words, with `ids` and `word_ids`."""
        # Byte-level tokenizers know a word's start by the space before it; others ignore it.
        spaced = [[f" {word}" for word in words] for words in texts]
        return self.tokenizer.encode_batch(spaced, is_pretokenized=True)

    @torch.no_grad()
    def run(
        self, pieces: Sequence[Sequence[int]], layers: Sequence[int]
    ) -> Iterator[tuple[int, Tensor]]:
        """Yields each input's index and states (pieces, layers × width), in batches by length."""
        order = sorted(range(len(pieces)), key=lambda index: -len(pieces[index]))
        while order:
            longest = len(pieces[order[0]])
            batch = order[: max(1, BATCH_PIECES // longest)]
            order = order[len(batch) :]
            lengths = np.array([len(pieces[index]) for index in batch])
            real = np.arange(longest) < lengths[:, None]
            ids = np.full(real.shape, self._padding)
            ids[real] = np.concatenate([pieces[index] for index in batch])
            hidden = self.network(
                input_ids=torch.from_numpy(ids),
                attention_mask=torch.from_numpy(real),
                output_hidden_states=True,
            ).hidden_states
            states = torch.cat([hidden[layer] for layer in layers], dim=2)
            for row, index in enumerate(batch):
                yield index, states[row, : lengths[row]]


@cache
def load_pretrained(name: str) -> Pretrained:
    """The process's one copy of an encoder."""
    return Pretrained(name)


def _fetch(name: str) -> Path:
    """The encoder's folder. The network is asked only for files that are not in the cache."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(name, file) for file in FILES]
        if not all(isinstance(path, str) for path in paths):
            paths = [hf_hub_download(name, file) for file in FILES]
    except Exception as error:  # a bad name, no network, a refusal: the remedy is the same
        raise ModelError(
            f'the encoder "{name}" is not a folder, is not cached and could not be downloaded '
            f"({type(error).__name__}). Run once with a network connection, or copy its "
            f"{', '.join(FILES)} from huggingface.co to a folder and pass that as --encoder."
        ) from error
    return Path(str(paths[0])).parent
