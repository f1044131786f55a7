"""Runs a model on documents that tell it nothing of their labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Protocol

from graphcoref.data import Argument, Chain, Document, Link, Result


class Manifest(Protocol):
    """What evaluation must know of a model."""

    @property
    def name(self) -> str: ...
    @property
    def train_topics(self) -> Sequence[str]: ...
    @property
    def dev_topics(self) -> Sequence[str]: ...
    @property
    def kinds(self) -> Sequence[str]: ...


class Resolver(Protocol):
    """Anything that can be evaluated."""

    @property
    def manifest(self) -> Manifest: ...

    def resolve(
        self, documents: Sequence[Document], /, *, scope: Literal["collection", "document"]
    ) -> Result: ...


def resolve_blind(
    resolver: Resolver, documents: Sequence[Document], *, cross_document: bool, prefix: str
) -> Result:
    """Resolves disguised documents, then puts their ids back and a prefix on all other ids."""
    disguised = [_disguise(document, f"d{number}") for number, document in enumerate(documents)]
    result = resolver.resolve(disguised, scope="collection" if cross_document else "document")
    originals = {blind.id: real for blind, real in zip(disguised, documents, strict=True)}
    return _rename(result, originals, prefix)


def pool(results: Sequence[Result]) -> Result:
    """One result from several that share no id."""
    return Result(
        documents=[document for result in results for document in result.documents],
        mentions=[mention for result in results for mention in result.mentions],
        chains=[chain for result in results for chain in result.chains],
        arguments=[argument for result in results for argument in result.arguments],
        links=[link for result in results for link in result.links],
        skipped=[skipped for result in results for skipped in result.skipped],
        model=results[0].model,
        stories=[story for result in results for story in result.stories],
        quotes=[quote for result in results for quote in result.quotes],
    )


def _disguise(document: Document, alias: str) -> Document:
    mentions = document.mentions and tuple(replace(span, type=None) for span in document.mentions)
    return replace(document, id=alias, meta={}, source="", mentions=mentions)


def _rename(result: Result, originals: dict[str, Document], prefix: str) -> Result:
    mentions = {
        mention.id: replace(
            mention,
            id=prefix + mention.id,
            chain=prefix + mention.chain,
            document=originals[mention.document].id,
            speaker=mention.speaker and prefix + mention.speaker,
        )
        for mention in result.mentions
    }
    chains: dict[str, Chain] = {
        chain.id: replace(
            chain,
            id=prefix + chain.id,
            mentions=[mentions[member.id] for member in chain.mentions],
            figures=tuple(replace(each, mention=prefix + each.mention) for each in chain.figures),
        )
        for chain in result.chains
    }

    def renamed(pair: tuple[str, str]) -> tuple[str, str]:
        return prefix + pair[0], prefix + pair[1]

    return replace(
        result,
        documents=[
            replace(
                document,
                id=originals[document.id].id,
                meta=originals[document.id].meta,
                story=document.story and prefix + document.story,
                copy_of=document.copy_of and originals[document.copy_of].id,
            )
            for document in result.documents
        ],
        mentions=list(mentions.values()),
        chains=list(chains.values()),
        arguments=[
            Argument(
                chains[argument.event.id],
                chains[argument.entity.id],
                argument.role,
                tuple(map(renamed, argument.evidence)),
            )
            for argument in result.arguments
        ],
        links=[Link(renamed(link.mentions), link.score) for link in result.links],
        stories=[
            replace(
                story,
                id=prefix + story.id,
                documents=tuple(originals[name].id for name in story.documents),
                events=tuple(prefix + event for event in story.events),
            )
            for story in result.stories
        ],
        quotes=[
            replace(
                quote,
                document=originals[quote.document].id,
                speaker=quote.speaker and prefix + quote.speaker,
            )
            for quote in result.quotes
        ],
    )
