"""The fast routes through Stanza give what the plain ones give."""

import numpy as np
import pytest
import torch
from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root
from torch.nn.utils.rnn import pack_padded_sequence

from graphcoref.parsers.decoding import best_heads
from graphcoref.parsers.fused_lstm import fuse_lstms


def test_the_decoder_finds_stanzas_tree():
    generator = np.random.default_rng(0)
    for size in generator.integers(2, 10, 200):
        scores = np.log(generator.dirichlet(np.ones(size), size))
        np.fill_diagonal(scores, -np.inf)
        assert best_heads(scores) == chuliu_edmonds_one_root(scores)[1:].tolist()


@pytest.mark.parametrize("lengths", [[4, 4, 4], [4, 3, 1]])
def test_the_fused_lstm_equals_torchs(lengths):
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(5, 6, batch_first=True, bidirectional=True)
    inputs = pack_padded_sequence(torch.randn(3, 4, 5), lengths, batch_first=True)
    expected, expected_state = lstm(inputs)
    fuse_lstms(lstm)
    outputs, state = lstm(inputs)
    torch.testing.assert_close((outputs.data, state), (expected.data, expected_state))
