"""Results from texts whose mentions and chains are marked by hand, so that no model is involved."""

import re
from dataclasses import replace
from functools import cache

import numpy as np

from graphcoref.data import ENTITY_TYPES, ROLES, Document, MentionSpan
from graphcoref.findings.assembly import assemble
from graphcoref.model.outcome import Linking
from graphcoref.parsers import load_parser

MARK = re.compile(r"\[(.+?)\|(\w+)(?::(\w+))?\]")


@cache
def parser():
    return load_parser()


def article(markup, name, date):
    """A mark is [words|chain:type] for an entity, and [words|chain] or [words|chain:status]."""
    text, spans, chains, reached = "", [], [], 0
    for mark in MARK.finditer(markup):
        words, chain, label = mark.groups()
        text += markup[reached : mark.start()]
        place, reached = (len(text), len(text) + len(words)), mark.end()
        entity = label in ENTITY_TYPES
        spans.append(
            MentionSpan(*place, "entity", label)
            if entity
            else MentionSpan(*place, "event", status=label)
        )
        chains.append(chain)
        text += words
    [parsed] = parser().parse([Document(name, text + markup[reached:], date)])
    return replace(parsed, mentions=tuple(spans)), chains


def assembled(*texts, dates=None, roles=(), **options):
    """`roles` holds (event row, entity row, role)."""
    ids = "abcdefgh"[: len(texts)]
    documents, chains = zip(*map(article, texts, ids, dates or [None] * len(texts)), strict=True)
    labels = np.unique([chain for own in chains for chain in own], return_inverse=True)[1]
    linking = replace(Linking.empty(), labels=labels, confidence=np.ones(len(labels)))
    arguments = np.array([(*pair, ROLES.index(role)) for *pair, role in roles], dtype=int)
    return assemble(documents, arguments.reshape(-1, 3), linking, order=ids, model="x", **options)


def event(*texts, **options):
    [only] = assembled(*texts, **options).events
    return only
