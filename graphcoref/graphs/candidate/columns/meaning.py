"""What a frozen encoder says about a mention, as unit vectors in the mention table."""

from typing import TYPE_CHECKING

import numpy as np
from torch import Tensor
from torch.nn.functional import normalize

from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.legacy.gender import gender_leaning
from graphcoref.parsers.heads import parse_of

if TYPE_CHECKING:
    from graphcoref.graphs.dependency.features import TokenFeatures

VECTORS = ("phrase", "shallow", "span", "window", "sentence")
WINDOW = 4


def describe_meaning(
    batch: MentionBatch, feature: "TokenFeatures", prepared: Tensor, *, leaning: bool
) -> dict[str, np.ndarray]:
    """The VECTORS columns (mentions, width); none if the feature offers no views.

    `leaning` adds the `gender` of a model with no first pass to take it from.
    """
    views = feature.views(prepared)
    if not views:
        return {}
    shallow, middle, deep = (views[index].float() for index in (0, len(views) // 2, -1))
    first, last = batch.tokens("first"), batch.tokens("last")
    vectors = {
        "shallow": batch.span_mean(shallow),
        "span": batch.span_mean(middle),
        "window": batch.mean_between(shallow, first - WINDOW, last + WINDOW),
        "sentence": batch.mean_between(deep, *batch.sentence_bounds),
    }
    texts = _texts(batch)
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    alone = feature.embed_phrases(list(rows))
    vectors["phrase"] = vectors["shallow"] if alone is None else alone[[rows[t] for t in texts]]
    columns = {name: normalize(vector, dim=1) for name, vector in vectors.items()}
    if leaning:
        columns["gender"] = gender_leaning(columns["phrase"], feature.embed_phrases)
    return {name: column.half().numpy() for name, column in columns.items()}


def _texts(batch: MentionBatch) -> list[str]:
    """The words of each mention, without a leading "in the" or the like."""
    phrases = []
    columns = (batch.table[name].tolist() for name in ("document", "first", "last", "head"))
    for index, first, last, head in zip(*columns, strict=True):
        document = batch.documents[index]
        parse = parse_of(document)
        while first < head and parse.tags[first] in ("ADP", "DET"):
            first += 1
        phrases.append(" ".join(document.words[first : last + 1]).lower())
    return phrases
