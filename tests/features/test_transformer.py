import pytest
import torch

from graphcoref.errors import ConfigError
from graphcoref.features.transformer import MINILM, Transformer
from graphcoref.storage import PROBE


def test_running_only_the_lower_layers_gives_the_same_states():
    whole, lower = Transformer(layers=(1, 3)), Transformer(layers=(1, 3), phrases=MINILM)
    torch.testing.assert_close(lower.prepare([PROBE]), whole.prepare([PROBE]))
    assert [len(f.pretrained.network.encoder.layer) for f in (whole, lower)] == [6, 3]


@pytest.mark.parametrize("phrases", [None, MINILM])
def test_a_layer_that_the_encoder_lacks_is_refused(phrases):
    with pytest.raises(ConfigError, match="from 0 to 6"):
        Transformer(layers=(7,), phrases=phrases)
