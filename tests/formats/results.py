"""Results for tests: a small story written out, and a strategy for arbitrary ones."""

import re
from collections import defaultdict
from itertools import pairwise

from hypothesis import strategies as st

from graphcoref.data import (
    ENTITY_TYPES,
    Argument,
    Chain,
    Document,
    Link,
    Mention,
    Parse,
    Result,
    Skipped,
)


def marked(*texts, names=None):
    """A result from texts such as "{Acme:en1} {won:ev1}."; first mentions name chains."""
    documents, mentions = [], []
    for name, markup in zip("abcdef", texts, strict=False):
        text, starts, found = "", [], []
        for piece in re.split(r"(\{|:e[nv]\d+\})", markup):
            if piece == "{":
                starts.append(len(text))
            elif re.fullmatch(r":e[nv]\d+\}", piece):
                found.append((starts.pop(), len(text), piece[1:-1]))
            else:
                text += piece
        words = tuple(word.span() for word in re.finditer(r"\w+|\S", text))
        documents.append(Document(name, text, sentences=(words,) if words else ()))
        for start, end, chain in sorted(found):
            kind, label = ("event", None) if chain.startswith("ev") else ("entity", "organization")
            number = f"m{len(mentions) + 1}"
            mentions.append(
                Mention(number, name, start, end, text[start:end], kind, chain, 0.9, label)
            )
    return Result(documents, mentions, _chains(mentions, names or {}))


def story():
    """Mentions: m1 Acme, m2 bought, m3 Zenith; m4 Acme, m5 takeover, m6 closed; m7 deal."""
    base = marked(
        "{Acme:en1} {bought:ev1} {Zenith:en2}.",
        "{Acme:en1}'s {takeover:ev1} {closed:ev2}.",
        "A big {deal:ev1}",
    )
    chain = {each.id: each for each in base.chains}
    arguments = [
        Argument(chain["ev1"], chain["en1"], "agent", (("m2", "m1"), ("m5", "m4"))),
        Argument(chain["ev1"], chain["en2"], "patient", (("m2", "m3"),)),
    ]
    links = [Link(("m2", "m5"), 0.91), Link(("m7", "m5"), 0.62), Link(("m1", "m4"), 0.99)]
    skipped = [Skipped("scan.pdf", "no text")]
    return Result(
        base.documents, base.mentions, base.chains, arguments, links, skipped, {"name": "x"}
    )


def _chains(mentions, names):
    members = defaultdict(list)
    for mention in mentions:
        members[mention.chain].append(mention)
    return [
        Chain(name, group[0].kind, names.get(name, group[0].text), group, group[0].type)
        for name, group in members.items()
    ]


_SIGNS = st.characters(codec="utf-8") | st.sampled_from(
    " \t\r\n\\|=_#()-\"',\x00\x85\u2028\ufeff😀"
)
_TEXT = st.text(_SIGNS, min_size=1, max_size=4)


@st.composite
def _documents(draw, name):
    text, sentences, heads = draw(st.just("") | _TEXT), [], []
    for words in draw(st.lists(st.lists(_TEXT, min_size=1, max_size=5), min_size=1, max_size=3)):
        heads += [-1] + [len(heads)] * (len(words) - 1)
        sentences.append([])
        for word in words:
            sentences[-1].append((len(text), len(text) + len(word)))
            text += word + draw(st.sampled_from(["", " "]) | _TEXT)
    size = len(heads)
    relations = tuple("root" if head < 0 else "dep" for head in heads)
    parse = Parse(tuple(draw(_TEXT) for _ in heads), ("X",) * size, tuple(heads), relations)
    date = draw(st.sampled_from([None, "2024-05-01", "2024-01-02T08:30:00+02:00"]))
    meta = {"title": draw(_TEXT)}
    return Document(
        name, text, date, meta, tuple(map(tuple, sentences)), draw(st.sampled_from([parse, None]))
    )


@st.composite
def results(draw, *, whole_words=False):
    """Any Unicode; mentions that nest and, unless `whole_words`, cross, cut words or have gaps."""
    names = draw(st.lists(_TEXT, min_size=1, max_size=3, unique=True))
    documents = [draw(_documents(name)) for name in names]
    types = {f"en{number}": draw(st.sampled_from(ENTITY_TYPES)) for number in (1, 2)}
    mentions = []
    for document in documents:
        taken = []
        for _ in range(draw(st.integers(0, 6))):
            edges = st.sampled_from(document.tokens)
            tokens = sorted(draw(st.sets(edges, min_size=1, max_size=3)))
            start, end, spans = tokens[0][0], tokens[-1][1], ()
            chain = draw(st.sampled_from(["ev1", *types]))
            if not whole_words and len(tokens) > 1 and draw(st.booleans()):
                spans = tuple(tokens)
            elif not whole_words:
                start = draw(st.integers(start, tokens[0][1] - 1))
            crosses = any(
                a[0] < b[0] < a[1] < b[1]
                for other in taken
                for a, b in pairwise(sorted([other, (start, end)]))
            )
            if (start, end) not in taken and not (whole_words and crosses):
                taken.append((start, end))
                kind = "entity" if chain in types else "event"
                place = (document.id, start, end, document.text[start:end])
                mentions.append(
                    Mention(f"m{len(mentions)}", *place, kind, chain, 0.5, types.get(chain), spans)
                )
    return Result(documents, mentions, _chains(mentions, {}))
