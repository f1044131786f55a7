import re
from collections import defaultdict
from functools import cache
from types import SimpleNamespace

from graphcoref.data import Chain, Document, LabelledDocument, Link, Mention, MentionSpan, Result
from graphcoref.formats.ecbplus import read_ecbplus

cached_ecbplus = cache(read_ecbplus)


def article(name, marked, **labels):
    """From a sentence a line; "word/x" is an event of chain x, and "word/X" an entity."""
    text, sentences, mentions, chains = "", [], [], []
    for line in marked.split("\n"):
        sentences.append([])
        for token in line.split():
            word, _, chain = token.partition("/")
            span = (len(text), len(text) + len(word))
            text += word + " "
            sentences[-1].append(span)
            if chain:
                kind = ("entity", "person") if chain.isupper() else ("event",)
                mentions.append(MentionSpan(*span, *kind))
                chains.append(chain)
    document = Document(
        name,
        text,
        meta={"url": name},
        sentences=tuple(map(tuple, sentences)),
        mentions=tuple(mentions),
        source=f"{name}.xml",
    )
    return LabelledDocument(document, tuple(chains), **labels)


class SameWord:
    """Links equal words. Where no mentions are given, words in -ed are events."""

    def __init__(self, *, train_topics=(), dev_topics=(), kinds=("event", "entity")):
        self.manifest = SimpleNamespace(
            name="same-word", train_topics=train_topics, dev_topics=dev_topics, kinds=kinds
        )
        self.calls = []

    def label(self, document, span):
        return document.text[span.start : span.end].lower()

    def resolve(self, documents, *, scope="collection"):
        self.calls.append((documents, scope))
        mentions, members = [], defaultdict(list)
        for document in documents:
            spans = document.mentions
            if spans is None:
                found = re.finditer(r"\w+ed\b", document.text)
                spans = [MentionSpan(*match.span(), "event") for match in found]
            for span in spans:
                home = document.id if scope == "document" else ""
                chain = f"{home}:{span.kind}:{self.label(document, span)}"
                place = (document.id, span.start, span.end, document.text[span.start : span.end])
                mentions.append(Mention(f"m{len(mentions)}", *place, span.kind, chain, 1.0))
                members[chain].append(mentions[-1])
        chains = [Chain(name, own[0].kind, own[0].text, own) for name, own in members.items()]
        links = [Link((own[0].id, m.id), 1.0) for own in members.values() for m in own[1:]]
        return Result(list(documents), mentions, chains, links=links)
