"""Sentences as one batched DGL graph, with an edge from each token to its head."""

from collections.abc import Sequence

import numpy as np
import torch

from graphcoref.data import Document
from graphcoref.graphs.library import DGLGraph, dgl
from graphcoref.parsers.heads import parse_of

# fmt: off
TAGS = (
    "X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON",
    "PROPN", "PUNCT", "SCONJ", "SYM", "VERB",
)
RELATIONS = (
    "dep", "acl", "acl:relcl", "advcl", "advmod", "amod", "appos", "aux", "aux:pass", "case",
    "cc", "ccomp", "compound", "compound:prt", "conj", "cop", "csubj", "det", "discourse", "expl",
    "fixed", "flat", "iobj", "list", "mark", "nmod", "nmod:poss", "nsubj", "nsubj:pass", "nummod",
    "obj", "obl", "obl:agent", "parataxis", "punct", "root", "vocative", "xcomp",
)
# fmt: on

_TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}
_RELATION_IDS = {relation: index for index, relation in enumerate(RELATIONS)}


def relation_id(relation: str) -> int:
    """The index in RELATIONS; an unlisted subtype counts as its main type."""
    return _RELATION_IDS.get(relation) or _RELATION_IDS.get(relation.partition(":")[0], 0)


def dependency_graph(documents: Sequence[Document]) -> DGLGraph:
    """One node a token, in reading order; one graph of the batch a sentence.

    Nodes carry `tag` and `relation` (to their head), edges carry `relation`.
    """
    heads: list[int] = []
    tags: list[int] = []
    relations: list[int] = []
    for document in documents:
        parse, offset = parse_of(document), len(heads)
        heads += [head + offset if head >= 0 else -1 for head in parse.heads]
        tags += [_TAG_IDS.get(tag, 0) for tag in parse.tags]
        relations += map(relation_id, parse.relations)

    head_of = torch.tensor(heads, dtype=torch.long)
    dependents = (head_of >= 0).nonzero().flatten()
    graph = dgl.graph((dependents, head_of[dependents]), num_nodes=len(heads))
    graph.ndata["tag"] = torch.tensor(tags, dtype=torch.long)
    graph.ndata["relation"] = torch.tensor(relations, dtype=torch.long)
    graph.edata["relation"] = graph.ndata["relation"][dependents]

    lengths = [len(sentence) for document in documents for sentence in document.sentences or ()]
    sentence_of = np.repeat(np.arange(len(lengths)), lengths)
    edge_counts = np.bincount(sentence_of[dependents.numpy()], minlength=len(lengths))
    graph.set_batch_num_nodes(torch.tensor(lengths, dtype=torch.long))
    graph.set_batch_num_edges(torch.from_numpy(edge_counts))
    return graph
