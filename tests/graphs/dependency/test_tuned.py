import pytest
import torch

from graphcoref.data import Document
from graphcoref.graphs.dependency.features.pretrained import Runtime, load_pretrained
from graphcoref.graphs.dependency.features.transformer import MINILM, Transformer, window_starts
from graphcoref.graphs.dependency.features.tuned import TunedLayers, can_tune


def document(*lengths):
    sentences, at = [], 0
    for length in lengths:
        sentences.append(tuple((2 * (at + n), 2 * (at + n) + 1) for n in range(length)))
        at += length
    return Document(
        "d", "".join("abcdefg"[n % 7] + " " for n in range(at)), sentences=tuple(sentences)
    )


@pytest.mark.parametrize(
    ("lengths", "words", "starts"),
    [
        ((4, 4, 4, 4), 0, [0, 4, 8, 12, 16]),
        ((4, 4, 4, 4), 12, [0, 8, 16]),
        ((4, 4), 12, [0, 8]),
        ((40, 2), 12, [0, 40, 42]),
        ((), 12, [0]),
    ],
)
def test_windows_are_whole_sentences_in_about_equal_shares(lengths, words, starts):
    assert window_starts(document(*lengths), words=words) == starts


MPNET = pytest.param("sentence-transformers/all-mpnet-base-v2", marks=pytest.mark.slow)


@pytest.mark.parametrize("name", [MINILM, MPNET])
def test_untrained_layers_give_the_transformers_own_top_states(name):
    feature, text = Transformer(model=name, layers=(2, 3), context=64), document(15, 16)
    whole = load_pretrained(name)
    [encoding] = whole.tokenize([text.words])
    [(_, states)] = whole.run([encoding.ids], [3, -1])
    middle, top = states.chunk(2, dim=1)
    tuned = TunedLayers(feature, rank=2).eval()
    tuned.marks.data = middle[[0, -1]]
    torch.testing.assert_close(tuned([text], feature.prepare([text])), top[1:-1], atol=0.01, rtol=0)


@torch.no_grad()
def test_compiled_layers_give_the_tuned_states_and_follow_further_training():
    feature, text = Transformer(model=MINILM, layers=(4,), context=16), document(15, 16)
    tuned, prepared = TunedLayers(feature, rank=2), feature.prepare([text])
    tuned.start()

    def states(engine):
        with Runtime(engine).active():
            return tuned([text], prepared)

    for seed in range(2):
        torch.manual_seed(seed)
        for weights in tuned.train().changes.parameters():
            weights.normal_(std=0.05)
        tuned.eval()
        torch.testing.assert_close(states("onnx"), states("torch"), atol=1e-3, rtol=0)
    assert not states("onnx-int8").equal(states("onnx"))
    assert torch.cosine_similarity(states("onnx-int8"), states("onnx")).min() > 0.98


def test_only_the_changes_are_stored_and_only_unread_layers_are_tuned():
    tuned = TunedLayers(Transformer(model=MINILM, layers=(3,), context=64), rank=2)
    assert sum(map(torch.numel, tuned.state_dict().values())) < 60_000
    assert not can_tune(Transformer(model=MINILM, layers=(6,), context=64))
    assert not can_tune(Transformer(model=MINILM, layers=(3,)))
