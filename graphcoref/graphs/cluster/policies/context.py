"""What two clusters have in common, beyond the scores of their mention pairs."""

from collections.abc import Iterator

import numpy as np
import torch
from scipy import sparse

from graphcoref.data import ENTITY_TYPES, KINDS, ROLES
from graphcoref.graphs import dgl
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.forms import Form
from graphcoref.graphs.candidate.columns.traits import TRAITS, mention_traits
from graphcoref.graphs.candidate.columns.words import THIRD_PERSON
from graphcoref.graphs.candidate.cosines import cosine, dot, unit
from graphcoref.graphs.cluster.edges import highest
from graphcoref.graphs.cluster.graph import ClusterGraph, Sums
from graphcoref.graphs.table import MentionTable

MEANINGS = ("phrase", "span", "sentence")
WORDS = ("words", "names", "amounts", "sentence_names", "sentence_dates")
COUNTED = ("lemmas", "sentences")
COMPARED = (*WORDS, "pronouns", "types")
PARTNERS = (*ROLES[:-1], "partners")
NODE_COLUMNS = (*TRAITS, "size", "kind", "best_edge", "spread", "is_document")
EDGE_COLUMNS = (
    *("story", "share_within", "mean_within", "mean_across", "over_weaker", "over_stronger"),
    *(*MEANINGS, "documents", *COUNTED),
    *(f"{name}_{measure}" for name in COMPARED for measure in ("alike", "clash")),
    "likely_neighbours",
    *(f"{name}_{measure}" for name in PARTNERS for measure in ("alike", "clash", "likely")),
    "shared_partners",
)


def mention_sums(table: MentionTable) -> Sums:
    """A row for each mention under each name; a cluster's row is the sum of its mentions'."""
    sentences = table["document"] * (1 << 32) + table["sentence_at"]
    # A pronoun's type is a guess, and an event has none.
    typed = (table["kind"] == KINDS.index("entity")) & (table["pronoun"] == 0)
    types = (table["type"][:, None] == np.arange(len(ENTITY_TYPES))) & typed[:, None]
    # After a first pass, a pronoun has found its chain, and its words are no evidence for another.
    heard = table["form"] == Form.NOUN if "form" in table.columns else np.ones(len(table), bool)
    hearing = sparse.diags_array(heard.astype(np.float32), format="csr")
    return {
        "types": sparse.csr_array(types, dtype=np.float32),
        "traits": mention_traits(table),
        "lemmas": hearing @ _one_hot(table["lemma"]),
        "pronouns": sparse.csr_array(table["pronoun"][:, None] == THIRD_PERSON, dtype=np.float32),
        "sentences": hearing @ _one_hot(sentences),
        **{name: hearing @ bags.as_matrix(table[name]) for name in WORDS},
        **{name: hearing @ table[name].astype(np.float32) for name in MEANINGS},
    }


def node_features(graph: ClusterGraph) -> np.ndarray:
    """Rows (clusters + documents, NODE_COLUMNS). A document's row only says that it is one."""
    clusters = [
        graph.sums["traits"] / graph.sizes[:, None],
        np.log(graph.sizes.clip(max=50)) / 2,
        graph.kinds,
        _best_edges(graph),
        np.diff(graph.documents.indptr) / graph.sizes,
    ]
    features = np.zeros((len(graph) + graph.table.document_count, len(NODE_COLUMNS)), np.float32)
    features[: len(graph), :-1] = np.column_stack(clusters)
    features[len(graph) :, -1] = 1
    return features


def edge_features(graph: ClusterGraph, chosen: np.ndarray) -> list[np.ndarray]:
    """The EDGE_COLUMNS, each with an item for each chosen edge."""
    pairs, mean = graph.edges.pairs[chosen], graph.edges.mean[chosen]
    count, total, story, within, total_within = graph.edges.totals[chosen].T
    rivals, likely = _best_edges(graph)[pairs], _likely_same(graph)
    found = {
        "story": story / count,
        "share_within": within / count,
        "mean_within": total_within / within.clip(min=1),
        "mean_across": (total - total_within) / (count - within).clip(min=1),
        "over_weaker": mean - np.minimum(*rivals.T),
        "over_stronger": mean - np.maximum(*rivals.T),
        "documents": cosine(graph.documents, pairs),
        **{name: cosine(graph.sums[name], pairs) for name in COUNTED},
        "likely_neighbours": cosine(likely, pairs),
        **dict(_shared_partners(graph, pairs, likely)),
    }
    edges = dgl.graph(tuple(torch.from_numpy(pairs).unbind(dim=1)), num_nodes=len(graph))
    for name in MEANINGS:
        centres = torch.nn.functional.normalize(torch.from_numpy(graph.sums[name]), dim=1)
        found[name] = dgl.ops.u_dot_v(edges, centres, centres).flatten().numpy()
    for name in COMPARED:
        found |= _agreement(name, graph.sums[name], pairs)
    return [found[name] for name in EDGE_COLUMNS]


def _shared_partners(
    graph: ClusterGraph, pairs: np.ndarray, likely: sparse.csr_array
) -> Iterator[tuple[str, np.ndarray]]:
    """Whether two events have the same arguments, or two entities the same events.

    "The same" is a cluster already merged, or in the soft form one that is likely to be.
    """
    ends, roles = graph.arguments[:, :2], graph.arguments[:, 2]
    for name in PARTNERS:
        own = roles == ROLES.index(name) if name in ROLES else roles >= 0
        partners = _symmetric(ends[own], np.ones(own.sum()), len(graph))
        yield from _agreement(name, partners, pairs).items()
        scaled = unit(partners)
        yield f"{name}_likely", dot(scaled @ likely, scaled, pairs).clip(max=1.5)
    yield "shared_partners", np.log1p(dot(partners, partners, pairs)).clip(max=4) / 2


def _likely_same(graph: ClusterGraph) -> sparse.csr_array:
    strong = graph.edges.mean >= 0.1
    others = _symmetric(graph.edges.pairs[strong], graph.edges.mean[strong], len(graph))
    return others + sparse.eye_array(len(graph), dtype=np.float32, format="csr")


def _best_edges(graph: ClusterGraph) -> np.ndarray:
    return highest(graph.edges.pairs.ravel(), graph.edges.mean.repeat(2), len(graph))


def _agreement(name: str, rows: sparse.csr_array, pairs: np.ndarray) -> dict[str, np.ndarray]:
    """The cosine of two rows, and how far they clash: zero unless both have something to say."""
    alike, both = cosine(rows, pairs), np.logical_and(*(np.diff(rows.indptr) > 0)[pairs.T])
    return {f"{name}_alike": alike, f"{name}_clash": both * (1 - alike) ** 2}


def _symmetric(pairs: np.ndarray, values: np.ndarray, size: int) -> sparse.csr_array:
    cells = (np.tile(values, 2), tuple(np.vstack([pairs, pairs[:, ::-1]]).T))
    return sparse.csr_array(cells, shape=(size, size), dtype=np.float32)


def _one_hot(keys: np.ndarray) -> sparse.csr_array:
    distinct, columns = np.unique(keys, return_inverse=True)
    cells = (np.ones(len(keys), np.float32), (np.arange(len(keys)), columns))
    return sparse.csr_array(cells, shape=(len(keys), len(distinct)))
