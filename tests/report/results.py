"""Results written out by hand, with all that the report can show."""

import re
from dataclasses import replace
from datetime import date
from itertools import pairwise

from graphcoref.data import Argument, Chain, Days, Figure, Link, Parse, Quote, Result, Story
from tests.formats.results import marked

_NO_NAMES = {"A", "An", "He", "She", "The", "We"}


def written(articles, roles=(), names=None):
    """From (id, outlet, date, marked text). Neighbours in a chain are linked; entities are people.

    A role (event, entity, role) holds in each article that mentions both.
    """
    documents, mentions = [], []
    for name, source, day, text in articles:
        one = marked(text)
        documents.append(_parsed(replace(one.documents[0], id=name, date=day), source))
        for each in one.mentions:
            label = each.type and "person"
            mentions.append(replace(each, id=f"m{len(mentions) + 1}", document=name, type=label))
    chains = {}
    for mention in mentions:
        name = (names or {}).get(mention.chain, mention.text)
        chains.setdefault(mention.chain, Chain(mention.chain, mention.kind, name, [], mention.type))
        chains[mention.chain].mentions.append(mention)

    def evidence(event, entity):
        firsts = [{m.document: m.id for m in each.mentions[::-1]} for each in (event, entity)]
        return tuple((firsts[0][name], firsts[1][name]) for name in firsts[0] if name in firsts[1])

    ends = [(chains[event], chains[entity], role) for event, entity, role in roles]
    arguments = [Argument(v, n, role, evidence(v, n)) for v, n, role in ends]
    links = [Link((a.id, b.id), 0.8) for c in chains.values() for a, b in pairwise(c.mentions)]
    return Result(documents, mentions, list(chains.values()), arguments, links)


def _parsed(document, source):
    words = document.words
    tags = tuple("PROPN" if word.istitle() and word not in _NO_NAMES else "X" for word in words)
    parse = Parse(tuple(words), tags, (-1,) * len(words), ("root",) * len(words))
    ends = [0, *(at + 1 for at, word in enumerate(words) if word == ".")]
    sentences = tuple(tuple(document.tokens[start:end]) for start, end in pairwise(ends))
    return replace(document, meta={"source": source}, sentences=sentences, parse=parse)


def change(result, document, text, **changes):
    """Changes an article's first mention with that text."""
    old = find(result, document, text)
    for owner in (result, *result.chains):
        owner.mentions = [replace(m, **changes) if m is old else m for m in owner.mentions]
    return result


def find(result, document, text):
    return next(m for m in result.mentions if (m.document, m.text) == (document, text))


def newsroom():
    """A fire, with two tolls and a denial; and a king who shares a chain with his son."""
    result = written(
        [
            (
                *("a", "Reuters", "2024-03-04"),
                "A {fire:ev1} {killed:ev2} 12 people. {Karin Møller:en1} {blamed:ev3} "
                "{Tarn Holdings:en2}. “We warned them twice”, {she:en1} said.",
            ),
            (
                *("b", "Evening Post", "2024-03-05"),
                "The {mayor:en1} {visited:ev4} after the {blaze:ev1}, which {killed:ev2} 9 people. "
                "{Tarn Holdings:en2} did not {lock:ev5} the doors.",
            ),
            (
                *("c", "Reuters", "2024-03-07"),
                "🔥 {Nimbus Group:en3} {locked:ev5} the doors before the {fire:ev1}. "
                "An {inquiry:ev6} will open in April.",
            ),
            (
                *("d", "Evening Post", "2024-06-01"),
                "{King Aldo:en4} {abdicated:ev7}. {He:en4} is ill.",
            ),
            (
                *("e", "Daily Courier", "2024-06-02"),
                "{Prince Remy:en4} {spoke:ev8} after the {abdication:ev7}, and {he:en4} wept.",
            ),
        ],
        roles=[
            ("ev3", "en1", "agent"),
            ("ev3", "en2", "patient"),
            ("ev4", "en1", "agent"),
            ("ev5", "en2", "agent"),
            ("ev5", "en3", "agent"),
            ("ev7", "en4", "agent"),
            ("ev8", "en4", "agent"),
        ],
        names={"ev3": "Karin Møller blamed Tarn Holdings", "ev5": "doors locked (disputed)"},
    )
    for mention in result.mentions:
        if mention.kind == "event":
            status = {"lock": "negated", "inquiry": "planned"}.get(mention.text, "stated")
            change(result, mention.document, mention.text, status=status)
    for rank, event in enumerate(sorted(result.events, key=lambda event: event.id)):
        event.importance = 1 - rank / 10
        event.status = {"ev5": "disputed", "ev6": "planned"}.get(event.id, "stated")
    chains = {chain.id: chain for chain in result.chains}
    chains["ev1"].date = Days(date(2024, 3, 3), date(2024, 3, 3))
    chains["ev4"].date = Days(date(2024, 3, 5), date(2024, 3, 5))
    chains["ev6"].date = Days(date(2024, 4, 1), date(2024, 4, 30))
    tolls = {"a": 12, "b": 9}
    chains["ev2"].figures = tuple(
        Figure(tolls[each.document], "people", each.id) for each in chains["ev2"].mentions
    )
    result.quotes = [Quote("a", *re.search("“.*”", result.documents[0].text).span(), "en1", True)]
    result.stories = [
        Story("st1", "Fire at the mill", ("a", "b", "c"), tuple(f"ev{n}" for n in range(1, 7))),
        Story("st2", "The king steps down", ("d", "e"), ("ev7", "ev8")),
    ]
    return result


def busy_person():
    """Ana Lund, who takes part in 108 events over 36 articles, each with a thing of its own."""
    articles = [
        (
            *(f"d{day}", "Reuters", "2024-03-04"),
            " ".join(
                f"{{Ana Lund:en999}} {{did{n}:ev{n}}} it for {{thing{n}:en{n}}}. {'So on. ' * 60}"
                for n in range(3 * day, 3 * day + 3)
            ),
        )
        for day in range(36)
    ]
    return written(articles, [(f"ev{n}", "en999", "agent") for n in range(108)])
