"""What the thesis counts in the training topics themselves: Table 5.4 and Figure 5.3."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from graphcoref.data import KINDS
from graphcoref.evaluation.groups import group_by
from graphcoref.papers.scorers.paths import partners
from graphcoref.papers.tables.pair_experiment import PairExperiment
from graphcoref.papers.tables.pair_tables import SCOPE_NAMES
from graphcoref.papers.tables.table import Row, Table
from graphcoref.training.episodes import Episode

LABEL = "`tanner-pairs`, train; gold mentions, gold sub-topics"
WINDOW = 5
TABLE_5_4 = {
    "P(events corefer)": (11, 17),
    "P(entities corefer)": (30, 33),
    "P(events corefer, if entities do)": (24, 34),
    "P(entities corefer, if events do)": (65, 68),
}


def symbiosis(experiment: PairExperiment) -> list[Table]:
    """Table 5.4."""
    counts = np.zeros((2, 2, 2))
    for episode in _training_episodes(experiment):
        np.add.at(counts, tuple(partnered_pairs(episode).T), 1)
    total, both = counts.sum(axis=(1, 2)), counts[:, 1, 1]
    events, entities = counts[:, 1].sum(axis=1), counts[:, :, 1].sum(axis=1)
    shares = [(events, total), (entities, total), (both, entities), (both, events)]
    rows = [
        Row(name, [(100 * part / whole.clip(min=1)).tolist()], published)
        for (name, published), (part, whole) in zip(TABLE_5_4.items(), shares, strict=True)
    ]
    title = "Table 5.4: pairs of events with entities below them, in percent"
    return [Table(title, LABEL, SCOPE_NAMES, rows)]


def partnered_pairs(episode: Episode) -> np.ndarray:
    """For each pair of events (pairs, 3): its scope, if they corefer, and if any partners do."""
    table, chains = episode.data.table, episode.data.chains
    below = defaultdict(set)
    for mention, partner in partners(episode.batch):
        if table["kind"][mention] == KINDS.index("event"):
            below[mention].add(chains[partner])
    documents = table["document"]
    rows = [
        (documents[a] != documents[b], chains[a] == chains[b], bool(below[a] & below[b]))
        for a, b in combinations(below, 2)
    ]
    return np.array(rows, dtype=int).reshape(-1, 3)


def distortion(experiment: PairExperiment) -> list[Table]:
    """Figure 5.3."""
    moves = Counter(
        move for episode in _training_episodes(experiment) for move in word_moves(episode)
    )
    total, distances = max(moves.total(), 1), range(2 * WINDOW + 1)
    shared = total - moves[None]
    rows = [
        Row("Context words found in both", [[100 * shared / total]], (26,)),
        Row("Of those, in the same place", [[100 * moves[0] / max(shared, 1)]]),
    ]

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        axes.bar(distances, [moves[distance] for distance in distances])
        axes.set(xticks=distances, xlabel="Difference in place", ylabel="Shared context words")
        axes.set_title("How far the context words of coreferent events move")

    return [Table("Figure 5.3: lexical distortion", LABEL, ("Percent",), rows, draw=draw)]


def word_moves(episode: Episode) -> Iterator[int | None]:
    """For each context word of each coreferent pair of events: how far it lies from its twin.

    None stands for a word that the other context lacks.
    """
    batch = episode.batch
    words = [word.lower() for document in batch.documents for word in document.words]
    ends = (batch.tokens("first"), batch.tokens("last"), *batch.sentence_bounds)
    contexts = []
    for first, last, opening, closing in zip(*(each.tolist() for each in ends), strict=True):
        before = [(words[t], t - first) for t in range(max(first - WINDOW, opening), first)]
        after = [(words[t], t - last) for t in range(last + 1, min(last + WINDOW, closing) + 1)]
        contexts.append(before + after)
    events = np.flatnonzero(batch.table["kind"] == KINDS.index("event")).tolist()
    for chain in group_by(events, episode.data.chains.item):
        for pair in combinations(chain, 2):
            for one, other in (pair, pair[::-1]):
                for word, place in contexts[one]:
                    twins = (abs(place - at) for twin, at in contexts[other] if twin == word)
                    yield min(twins, default=None)


def _training_episodes(experiment: PairExperiment) -> list[Episode]:
    return experiment.episodes("train", experiment.cache.config("same-lemma-any"))
