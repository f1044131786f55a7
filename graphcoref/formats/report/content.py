"""A result as the page reads it: rows instead of objects, and offsets as JavaScript counts."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any

from graphcoref.data import Document, Result, Span

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_HEADLINE = re.compile(r"\s*\S[^\r\n]{0,160}(?<![.\s])(?=[ \t]*(\r?\n[ \t]*){2,}\S)")

Offsets = Callable[[Iterable[Span]], list[int]]


def report_content(result: Result) -> dict[str, Any]:
    """Plain data. Rows refer to documents, chains and mentions by their place in the lists."""
    documents = {document.id: index for index, document in enumerate(result.documents)}
    chains = {chain.id: index for index, chain in enumerate(result.chains)}
    mentions = {mention.id: index for index, mention in enumerate(result.mentions)}
    offsets = {document.id: _utf16_offsets(document.text) for document in result.documents}
    return {
        "articles": [_article(document, offsets[document.id]) for document in result.documents],
        "chains": [[chain.id, chain.kind, chain.name, chain.type] for chain in result.chains],
        "mentions": [
            [
                documents[mention.document],
                chains[mention.chain],
                round(mention.confidence, 3),
                *offsets[mention.document](mention.spans or [(mention.start, mention.end)]),
            ]
            for mention in result.mentions
        ],
        "arguments": [
            [mentions[event], mentions[entity], argument.role]
            for argument in result.arguments
            for event, entity in argument.evidence
        ],
        "links": [
            [*(mentions[name] for name in link.mentions), round(link.score, 2)]
            for link in result.links
        ],
        "skipped": [[skipped.source, skipped.reason] for skipped in result.skipped],
    }


def _article(document: Document, offsets: Offsets) -> dict[str, Any]:
    headline = _HEADLINE.match(document.text)
    return {
        "id": document.id,
        "text": document.text,
        "date": document.date and document.date[:10],
        "headlineEnd": offsets([headline.span()])[1] if headline else 0,
        "sentences": offsets((tokens[0][0], tokens[-1][1]) for tokens in document.sentences or ()),
        **{name: value for name, value in document.citation._asdict().items() if value},
    }


def _utf16_offsets(text: str) -> Offsets:
    """Flattens spans to start, end, start, end. In JavaScript, an emoji counts twice."""
    wide = [match.start() for match in _ASTRAL.finditer(text)]
    return lambda spans: [at + bisect_left(wide, at) for span in spans for at in span]
