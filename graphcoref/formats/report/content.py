"""A result as the page reads it: rows instead of objects, and offsets as JavaScript counts."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any

from graphcoref.data import Chain, Document, Result, Span
from graphcoref.data.accounts import disputes
from graphcoref.data.numbers import spell_figure
from graphcoref.formats.report.names import proper_names

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_HEADLINE = re.compile(r"\s*\S[^\r\n]{0,160}(?<![.\s])(?=[ \t]*(\r?\n[ \t]*){2,}\S)")

Offsets = Callable[[Iterable[Span]], list[int]]


def report_content(result: Result) -> dict[str, Any]:
    """Plain data. Rows refer to documents, chains, mentions and names by their place in a list."""
    rows = _Rows(result)
    return rows.chains() | rows.findings()


class _Rows:
    def __init__(self, result: Result) -> None:
        self.result = result
        self.document = {document.id: index for index, document in enumerate(result.documents)}
        self.chain = {chain.id: index for index, chain in enumerate(result.chains)}
        self.mention = {mention.id: index for index, mention in enumerate(result.mentions)}
        self.offsets = {document.id: _utf16_offsets(document.text) for document in result.documents}

    def chains(self) -> dict[str, Any]:
        """The articles, and the chains with what ties them together."""
        result, names = self.result, proper_names(self.result)
        name = {
            mention.id: at for at, mentions in enumerate(names.values()) for mention in mentions
        }
        return {
            "articles": [self._article(document) for document in result.documents],
            "chains": [_chain(chain) for chain in result.chains],
            "names": list(names),
            "mentions": [
                [
                    self.document[mention.document],
                    self.chain[mention.chain],
                    round(mention.confidence, 3),
                    name.get(mention.id, -1),
                    *self.offsets[mention.document](
                        mention.spans or [(mention.start, mention.end)]
                    ),
                ]
                for mention in result.mentions
            ],
            "arguments": [
                [self.mention[event], self.mention[entity], argument.role]
                for argument in result.arguments
                for event, entity in argument.evidence
            ],
            "links": [
                [*(self.mention[end] for end in link.mentions), round(link.score, 2)]
                for link in result.links
            ],
            "skipped": [[skipped.source, skipped.reason] for skipped in result.skipped],
        }

    def findings(self) -> dict[str, Any]:
        """What a result says beyond its chains. A mention that has no row here is stated."""
        result, mentions = self.result, list(enumerate(self.result.mentions))
        return {
            "statuses": [[at, m.status] for at, m in mentions if m.status not in (None, "stated")],
            "speakers": [[at, self.chain[m.speaker]] for at, m in mentions if m.speaker],
            "figures": [
                [self.mention[figure.mention], spell_figure(figure.value, figure.of, figure.bound)]
                for chain in result.chains
                for figure in chain.figures
            ],
            "claims": [
                [self.mention[account.mention.id], account.claim]
                for dispute in disputes(result)
                if dispute.about == "figures"
                for account in dispute.accounts
            ],
            "quotes": [
                [
                    self.document[quote.document],
                    self.chain[quote.speaker],
                    quote.direct,
                    *self.offsets[quote.document]([(quote.start, quote.end)]),
                ]
                for quote in result.quotes
                if quote.speaker
            ],
            "stories": [
                [
                    story.id,
                    story.name,
                    [self.document[document] for document in story.documents],
                    [self.chain[event] for event in story.events],
                ]
                for story in result.stories
            ],
        }

    def _article(self, document: Document) -> dict[str, Any]:
        offsets, headline = self.offsets[document.id], _HEADLINE.match(document.text)
        sentences = [(tokens[0][0], tokens[-1][1]) for tokens in document.sentences or ()]
        optional = {
            "date": document.date and document.date[:10],
            "copyOf": self.document.get(document.copy_of or "", -1) + 1,  # as the page numbers it
            **document.citation._asdict(),
        }
        return {
            "id": document.id,
            "text": document.text,
            "headlineEnd": offsets([headline.span()])[1] if headline else 0,
            "sentences": offsets(sentences),
            **{name: value for name, value in optional.items() if value},
        }


def _chain(chain: Chain) -> list[Any]:
    # The page shows these two cautions as tags, so a name need not end in them.
    name = chain.name.removesuffix(f" ({chain.status})").removesuffix(" (figures differ)")
    days = [day.isoformat() for day in chain.date or ()]
    return [chain.id, chain.kind, name, chain.type, chain.status, chain.importance, *days]


def _utf16_offsets(text: str) -> Offsets:
    """Flattens spans to start, end, start, end. In JavaScript, an emoji counts twice."""
    wide = [match.start() for match in _ASTRAL.finditer(text)]
    return lambda spans: [at + bisect_left(wide, at) for span in spans for at in span]
