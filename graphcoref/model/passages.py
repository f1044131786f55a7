"""Cuts documents down to the sentences that are needed, in pieces of bounded size."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from graphcoref.data import Document, MentionSpan, Parse

Item = TypeVar("Item")


def mention_order(mention: MentionSpan) -> tuple[object, ...]:
    """The sort key that puts a document's mentions in the order of their rows in a table."""
    return mention.start, mention.end, mention.kind, mention.spans


def sentences_with_mentions(document: Document) -> list[int]:
    """The indices of the sentences that a given mention touches, or is nearest to."""
    last = len(document.tokens) - 1
    needed: set[int] = set()
    for mention in document.mentions or ():
        tokens = document.tokens_between(mention.start, mention.end)
        ends = min(tokens.start, last), min(max(tokens.start, tokens.stop - 1), last)
        needed.update(range(document.sentence_of(ends[0]), document.sentence_of(ends[1]) + 1))
    return sorted(needed)


def keep_sentences(document: Document, indices: Sequence[int]) -> Document:
    """The same text and offsets, with only some sentences tokenised and parsed."""
    sentences, parse, starts = document.sentences or (), document.parse, document.sentence_starts
    if len(indices) == len(sentences):
        return document
    if parse is not None:
        tokens = [token for index in indices for token in range(starts[index], starts[index + 1])]
        place = {token: new for new, token in enumerate(tokens)}
        parse = Parse(
            lemmas=tuple(parse.lemmas[token] for token in tokens),
            tags=tuple(parse.tags[token] for token in tokens),
            heads=tuple(place.get(parse.heads[token], -1) for token in tokens),
            relations=tuple(parse.relations[token] for token in tokens),
        )
    return replace(document, sentences=tuple(sentences[index] for index in indices), parse=parse)


def passages(document: Document, *, tokens: int) -> Iterator[Document]:
    """Runs of whole sentences of about `tokens` tokens, each with its share of given mentions."""
    sentences = document.sentences or ()
    needed = (
        range(len(sentences)) if document.mentions is None else sentences_with_mentions(document)
    )
    runs = list(batches(((index, len(sentences[index])) for index in needed), limit=tokens))
    openings = [sentences[run[0]][0][0] for run in runs[1:]]
    shares: list[list[MentionSpan]] = [[] for _ in runs]
    for mention in sorted(document.mentions or (), key=mention_order):
        shares[bisect_right(openings, mention.start)].append(mention)
    for run, share in zip(runs, shares, strict=True):
        passage = keep_sentences(document, run)
        yield passage if document.mentions is None else replace(passage, mentions=tuple(share))


def batches(sized: Iterable[tuple[Item, int]], *, limit: int) -> Iterator[list[Item]]:
    """Runs of items whose sizes add up to at most `limit`; a larger item goes alone."""
    batch: list[Item] = []
    total = 0
    for item, size in sized:
        if batch and total + size > limit:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch
