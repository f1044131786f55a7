from copy import copy
from functools import cache

import graphcoref
from graphcoref.files import PACKAGE
from graphcoref.formats import MentionKey, read_documents

ARTICLES = PACKAGE / "demo" / "articles"


@cache
def _loaded():
    return graphcoref.load()


def resolver(limits=None):
    """The default model, with limits of its own."""
    fresh = copy(_loaded())
    fresh.limits = limits or fresh.limits
    return fresh


def demo():
    return read_documents(ARTICLES).documents


def key(mention):
    return MentionKey(mention.document, mention.start, mention.end)


def chains(result):
    """The partition, with mentions named by their places."""
    return {frozenset(map(key, chain.mentions)) for chain in result.chains}


def chain_of(result):
    return {key(mention): mention.chain for mention in result.mentions}
