"""A faster route through Stanza's LSTMs on a CPU, with the same results.

Stanza packs its batches, and torch steps through a packed batch one small product at a time.
A plain padded batch runs in one fused kernel, several times faster.
"""

from typing import Any

from torch import nn
from torch.nn.utils.rnn import PackedSequence


def fuse_lstms(model: nn.Module) -> None:
    """Makes each LSTM of the model use the fused kernel on sequences of equal length."""
    for module in model.modules():
        if type(module) is nn.LSTM and module.batch_first:
            module.__class__ = _FusedLSTM


class _FusedLSTM(nn.LSTM):
    def forward(self, inputs: Any, hx: Any = None) -> Any:
        if not isinstance(inputs, PackedSequence) or inputs.sorted_indices is not None:
            return super().forward(inputs, hx)
        sizes = inputs.batch_sizes
        if sizes[0] != sizes[-1]:
            return super().forward(inputs, hx)
        by_step = inputs.data.reshape(len(sizes), int(sizes[0]), -1)
        outputs, state = super().forward(by_step.transpose(0, 1), hx)
        return PackedSequence(outputs.transpose(0, 1).flatten(0, 1), sizes), state
