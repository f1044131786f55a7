"""The first pass on the cluster graph: each article's mentions contract to its own chains."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphcoref.graphs.candidate.columns.antecedents import stored_antecedents
from graphcoref.graphs.candidate.columns.words import Pronoun
from graphcoref.graphs.cluster.clusterers import Step
from graphcoref.graphs.cluster.clusterers.contraction import Contraction
from graphcoref.graphs.cluster.conflicts import conflict_sums, keep_events_apart
from graphcoref.graphs.cluster.edges import CoreferenceEdges, highest
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.cluster.names import keep_names_apart, name_sums
from graphcoref.graphs.cluster.owners import owners_and_owned
from graphcoref.graphs.table import MentionTable, ranks

KEPT = 10  # the likeliest antecedents of each mention are stored...
LEAST = 0.005  # ...down to this probability
# Names that clash are one only if the text says so ("also known as"): so close, and so surely.
ALIAS_GAP, ALIAS = 50, 0.7


@dataclass(frozen=True)
class Antecedents:
    """The probability that each mention takes each of its candidates. The rest is for "none"."""

    pairs: np.ndarray  # (pairs, 2) an antecedent, and the mention that would take it
    probabilities: np.ndarray  # (pairs,)

    @staticmethod
    def of(table: MentionTable) -> "Antecedents":
        """Those in a table's columns, as far as the table has the antecedents' rows."""
        return Antecedents(*stored_antecedents(table))

    def columns(self, table: MentionTable) -> dict[str, np.ndarray]:
        """For a table of whole documents: `antecedents` (mentions, KEPT), as distances in rows."""
        order = np.flatnonzero(self.probabilities >= LEAST)
        order = order[(-self.probabilities[order]).argsort(kind="stable")]
        slots = ranks(self.pairs[order, 1])
        order, slots = order[slots < KEPT], slots[slots < KEPT]
        antecedents, rows = self.pairs[order].T
        distances, scores = (np.zeros((len(table), KEPT), kind) for kind in (np.int32, np.float32))
        distances[rows, slots], scores[rows, slots] = antecedents - rows, self.probabilities[order]
        number = ranks(table["document"])
        return {"number": number, "antecedents": distances, "antecedent_scores": scores}

    def edges(self) -> CoreferenceEdges:
        """The same pairs as edges between single mentions."""
        pairs = np.sort(self.pairs, axis=1)
        order = np.lexsort(pairs.T[::-1])
        return CoreferenceEdges.of_pairs(pairs[order], self.probabilities[order])

    def pooled(self, labels: np.ndarray) -> "Antecedents":
        """The same, but a mention's best antecedent in its chain has the whole chain's sum."""
        rows, inside = self.pairs[:, 1], np.equal(*labels[self.pairs].T)
        sums = np.bincount(rows, self.probabilities * inside, len(labels)).clip(max=1)
        best = (-self.probabilities * inside).argsort(kind="stable")
        best = best[(ranks(rows[best]) == 0) & inside[best]]
        probabilities = self.probabilities.copy()
        probabilities[best] = sums[rows[best]]
        return Antecedents(self.pairs, probabilities)

    def votes(self, graph: ClusterGraph) -> np.ndarray:
        """For each edge (edges,), its strongest vote.

        A mention votes for one cluster: the one that holds most of its probability, with that sum.
        """
        antecedents, rows = self.pairs.T
        cells, owners = np.unique(
            rows * len(graph) + graph.labels[antecedents], return_inverse=True
        )
        voters, chosen = np.divmod(cells, len(graph))
        sums = np.bincount(owners, self.probabilities).astype(np.float32).clip(max=1)
        best = (-sums).argsort(kind="stable")
        best = best[(ranks(voters[best]) == 0) & (graph.labels[voters[best]] != chosen[best])]
        ends = np.sort([graph.labels[voters[best]], chosen[best]], axis=0).T
        edges = np.searchsorted(graph.edges.pairs @ [len(graph), 1], ends @ [len(graph), 1])
        return highest(edges, sums[best], len(graph.edges))


def article_steps(
    table: MentionTable, thresholds: np.ndarray, *, joined: np.ndarray, barred: np.ndarray
) -> Iterator[Step]:
    """Every state from single mentions, with the `joined` pairs made one, to articles' chains."""
    antecedents = Antecedents.of(table)
    pairs = antecedents.pairs
    close = table["start"][pairs[:, 1]] - table["end"][pairs[:, 0]] <= ALIAS_GAP
    beside = close & np.equal(*table["sentence_at"][pairs].T) & table["named"][pairs].all(axis=1)
    names_beside = Antecedents(pairs[beside], antecedents.probabilities[beside])

    def policy(graph: ClusterGraph) -> np.ndarray:
        one_gender = graph.sums["gender"][graph.edges.pairs].prod(axis=1) >= 0
        aliases = names_beside.votes(graph) >= ALIAS
        votes = keep_events_apart(graph, antecedents.votes(graph) * one_gender)
        return keep_names_apart(graph, votes, aliases=aliases)

    sums = name_sums(table["name"] * table["named"][:, None]) | conflict_sums(table)
    sums["gender"] = (table["pronoun"] == Pronoun.HE) * 1.0 - (table["pronoun"] == Pronoun.SHE)
    barred = np.vstack([barred, owners_and_owned(table)])
    first = ClusterGraph.of_mentions(table, antecedents.edges(), barred=barred, sums=sums)
    return Contraction(pace=0.1, growth=4).steps(first.contract(joined), policy, thresholds)
