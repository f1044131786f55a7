"""Forward passes through the compact pack's Stanza networks, for sentences of equal length."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX_SIZE
from torch import Tensor

from graphcoref.parsers.decoding import best_heads

Rows = Sequence[Sequence[str]]


@torch.inference_mode()
def predict_tags(tagger: Any, words: Rows) -> list[list[str]]:
    """The UPOS tag of each word."""
    # A word's vector does not depend on its context, so each spelling is read once.
    forms = sorted({word for row in words for word in row}, key=lambda word: (-len(word), word))
    lengths = [len(form) for form in forms]
    characters = np.zeros((len(forms), lengths[0]), dtype=np.int64)
    for row, form in zip(characters, forms, strict=True):
        row[: len(form)] = tagger.vocab["char"].map(form)
    spelled = tagger.charmodel(
        torch.from_numpy(characters), None, list(range(len(forms))), [len(forms)], lengths
    )
    known = tagger.word_emb(_ids(tagger.vocab["word"], [forms])[0])
    vectors = torch.cat([known, tagger.trans_char(spelled.data)], dim=1)
    place = {form: index for index, form in enumerate(forms)}
    inputs = vectors[torch.tensor([[place[word] for word in row] for row in words])]
    states = _read(tagger, "taggerlstm", inputs)
    best = tagger.upos_clf(tagger.upos_hid(states).relu()).argmax(dim=-1)
    return [tagger.vocab["upos"].unmap(row) for row in best.tolist()]


@torch.inference_mode()
def predict_trees(
    parser: Any, *, words: Rows, lemmas: Rows, tags: Rows
) -> tuple[list[list[int]], list[list[str]]]:
    """Each word's head (-1 at the root) and relation."""
    inputs = [
        getattr(parser, f"{name}_emb")(
            torch.nn.functional.pad(_ids(parser.vocab[name], rows), (1, 0), value=ROOT_ID)
        )
        for name, rows in (("word", words), ("lemma", lemmas), ("upos", tags))
    ]
    states = _read(parser, "parserlstm", torch.cat(inputs, dim=-1))
    arcs = parser.unlabeled(states, states).squeeze(3)  # (sentences, dependents, heads)
    arcs.diagonal(dim1=1, dim2=2).fill_(-torch.inf)
    heads = torch.tensor([best_heads(scores) for scores in arcs.log_softmax(dim=2).numpy()])
    # Stanza labels every possible arc; only the chosen ones are needed.
    governors = states[torch.arange(len(states))[:, None], heads]
    pairs = (side.flatten(0, 1)[:, None] for side in (states[:, 1:], governors))
    labels = parser.deprel(*pairs).argmax(dim=-1).view_as(heads) + VOCAB_PREFIX_SIZE
    return (heads - 1).tolist(), [parser.vocab["deprel"].unmap(row) for row in labels.tolist()]


def _ids(vocab: Any, rows: Rows) -> Tensor:
    """Maps rows of strings to ids (rows, length)."""
    return torch.tensor([vocab.map(row) for row in rows])


def _read(model: Any, name: str, inputs: Tensor) -> Tensor:
    """Runs the named BiLSTM: (sentences, length, width) to (sentences, length, hidden)."""
    count, length, _ = inputs.shape
    start = [getattr(model, f"{name}_{x}_init").repeat(1, count, 1) for x in "hc"]
    packed, _ = getattr(model, name)(inputs, [length] * count, hx=start)
    return packed.data.view(length, count, -1).transpose(0, 1)
