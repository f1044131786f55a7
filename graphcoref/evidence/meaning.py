"""What a frozen encoder says about a mention, as unit vectors in the mention table."""

import numpy as np
import torch
from torch import Tensor

from graphcoref.features import TokenFeatures
from graphcoref.graphs.batch import MentionBatch

VECTORS = ("phrase", "shallow", "span", "window", "sentence")
WINDOW = 4


def describe_meaning(
    batch: MentionBatch, feature: TokenFeatures, prepared: Tensor
) -> dict[str, np.ndarray]:
    """The VECTORS columns (mentions, width); none if the feature offers no views."""
    views = feature.views(prepared)
    if not views:
        return {}
    shallow, deep = views[0].float(), views[-1].float()
    first, last = batch.tokens("first"), batch.tokens("last")
    vectors = {
        "shallow": batch.span_mean(shallow),
        "span": batch.span_mean(deep),
        "window": batch.mean_between(shallow, first - WINDOW, last + WINDOW),
        "sentence": batch.mean_between(deep, *batch.sentence_bounds),
    }
    places = zip(*(batch.table[name] for name in ("document", "first", "last")), strict=True)
    texts = [" ".join(batch.documents[at].words[start : stop + 1]) for at, start, stop in places]
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    phrases = feature.embed_phrases(list(rows))
    vectors["phrase"] = vectors["shallow"] if phrases is None else phrases[[rows[t] for t in texts]]
    return {
        name: torch.nn.functional.normalize(vector, dim=1).half().numpy()
        for name, vector in vectors.items()
    }
