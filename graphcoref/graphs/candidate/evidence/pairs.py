"""Compares the two mentions of each edge of the candidate graph."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from graphcoref.data import ENTITY_TYPES
from graphcoref.errors import ConfigError
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.evidence import bags
from graphcoref.graphs.candidate.evidence.cosines import cosine
from graphcoref.graphs.candidate.evidence.meaning import VECTORS
from graphcoref.graphs.candidate.evidence.stories import Stories
from graphcoref.graphs.candidate.evidence.synonyms import sense_vectors
from graphcoref.graphs.candidate.evidence.wording import BAGS, SENTENCE_BAGS
from graphcoref.graphs.candidate.evidence.words import PRONOUN_GROUPS
from graphcoref.graphs.candidate.graph import pairs_of
from graphcoref.graphs.dependency.batch import partner_means
from graphcoref.graphs.dependency.graph import RELATIONS, TAGS
from graphcoref.graphs.table import MentionTable

WIDTH = 122


def compare(graph: DGLGraph, table: MentionTable, stories: Stories) -> Tensor:
    """Evidence (edges, WIDTH) that reads the same from either end of an edge."""
    if VECTORS[0] not in table.columns:
        raise ConfigError(
            "this scorer compares frozen vectors: put a transformer first in features."
        )
    pairs = pairs_of(graph)
    documents = table["document"][pairs]
    rows = [
        *stories.similarities[documents[:, 0], documents[:, 1]].T,
        *_cosines(graph, table),
        *(row for name in BAGS + SENTENCE_BAGS for row in bags.overlap(table[name], pairs)),
        np.sqrt(cosine(sense_vectors(table["senses"]), pairs)),
        *_agreements(table, pairs),
        *_positions(table, pairs),
    ]
    traits = mention_traits(table)
    one, other = traits[pairs[:, 0]], traits[pairs[:, 1]]
    return torch.from_numpy(np.hstack([np.array(rows, np.float32).T, one + other, one * other]))


def mention_traits(table: MentionTable) -> np.ndarray:
    """What sort of mention each row is (mentions, traits)."""
    traits = [
        *(table["type"] == index for index in range(len(ENTITY_TYPES) - 1)),
        *(table["tag"] == TAGS.index(tag) for tag in ("PROPN", "NOUN", "VERB")),
        *(_has_relation(table, *names) for names in [("root",), ("nsubj", "nsubj:pass")]),
        _has_relation(table, "compound", "amod"),
        table["pronoun"] > 0,
        table["pronoun"] == len(PRONOUN_GROUPS) - 1,
        table["plural"],
        table["gender"] * (table["type"] == ENTITY_TYPES.index("person")),
        np.log1p(table["last"] - table["first"]),
        np.exp(-table["sentence_at"] / 300),
    ]
    return np.array(traits, dtype=np.float32).T


def _has_relation(table: MentionTable, *names: str) -> np.ndarray:
    return np.isin(table["relation"], [RELATIONS.index(name) for name in names])


def _cosines(graph: DGLGraph, table: MentionTable) -> Iterator[np.ndarray]:
    def along_edges(vectors: Tensor) -> np.ndarray:
        unit = torch.nn.functional.normalize(vectors, dim=-1)
        return dgl.ops.u_dot_v(graph, unit, unit).squeeze(-1).numpy()

    for name in VECTORS:
        yield along_edges(torch.from_numpy(table[name]).float())
    partners = partner_means(table, torch.from_numpy(table["span"]).float())
    yield along_edges(partners.sum(dim=1))
    yield from along_edges(partners).T


def _agreements(table: MentionTable, pairs: np.ndarray) -> Iterator[ArrayLike]:
    for name in ("lemma", "text", "governor", "type", "tag", "relation"):
        yield np.equal(*table[name][pairs].T)
    yield (table["initials"][pairs] == table["text"][pairs[:, ::-1]]).any(axis=1)
    pronouns = table["pronoun"][pairs]
    yield (pronouns[:, 0] > 0) & np.equal(*pronouns.T)
    yield np.isin(pronouns, (1, 2, 3, 4)).all(axis=1) & np.not_equal(*pronouns.T)
    # Agreement is the network's to learn: which pronoun meets a singular or a plural noun.
    singular, plural = np.isin(pronouns, (1, 2, 3, 5)), np.isin(pronouns, (4, 6))
    plural_noun = table["plural"][pairs[:, ::-1]] > 0
    yield (singular & plural_noun).any(axis=1)
    yield (plural & plural_noun).any(axis=1)
    yield (np.isin(pronouns, (1, 2, 5, 7)) & (table["type"][pairs[:, ::-1]] == 0)).any(axis=1)
    yield np.isin(pronouns, (5, 6, 7)).any(axis=1)


def _positions(table: MentionTable, pairs: np.ndarray) -> Iterator[ArrayLike]:
    earlier, later = pairs.T
    together = np.equal(*table["document"][pairs].T)
    same_sentence = together & np.equal(*table["sentence_at"][pairs].T)
    gap = (table["start"][later] - table["end"][earlier]).clip(min=0)
    governs = same_sentence[:, None] & (
        table["governor_at"][pairs] == table["head_at"][pairs[:, ::-1]]
    )
    yield from (together, same_sentence, governs.any(axis=1))
    yield from (together * np.exp(-gap / reach) for reach in (5, 60, 400))
    yield together * (table["pronoun"][later] > 0)
    yield (
        together
        * (table["pronoun"][later] > 0)
        * _has_relation(table, "nsubj", "nsubj:pass")[earlier]
    )
    yield same_sentence & np.equal(*table["governor_at"][pairs].T)
    for names in [("appos", "flat"), ("nsubj",), ("conj",)]:
        yield (governs & _has_relation(table, *names)[pairs]).any(axis=1)
