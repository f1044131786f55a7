"""Turns a partition of mentions into a result in memory: chains, links, and their findings."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphcoref.data import Document, Result
from graphcoref.findings.parts import Linked, Parts
from graphcoref.model.outcome import Linking


def assemble(
    documents: Sequence[Document], arguments: np.ndarray, linking: Linking, **options: Any
) -> Result:
    """The arguments are the fields of `Linked`."""
    parts = Parts(Linked(documents, arguments, linking, **options))
    mentions = list(map(parts.mention, range(len(linking.labels))))
    chains = list(map(parts.chain, range(len(parts.layout.members))))
    for mention, label in zip(mentions, parts.layout.labels.tolist(), strict=True):
        chains[label].mentions.append(mention)
    return Result(
        documents=list(map(parts.document, parts.document_order.tolist())),
        mentions=mentions,
        chains=chains,
        arguments=[parts.argument(number, parts.chain) for number in range(len(parts.roles))],
        links=list(map(parts.link, range(len(parts.links)))),
        model={"name": parts.linked.model},
        stories=parts.stories,
        quotes=list(map(parts.quote, parts.quote_order.tolist())),
    )
