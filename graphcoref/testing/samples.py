"""The small inputs that the checks run on. None of them needs a parser or an encoder."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from graphcoref.data import Document, LabelledDocument, Parse
from graphcoref.formats import as_documents
from graphcoref.graphs.candidate.columns.meaning import describe_meaning
from graphcoref.graphs.candidate.stories import Stories, TermWeights
from graphcoref.graphs.cluster.graph import ClusterGraph
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.features import TokenFeatures
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.model.linking import coreference_edges
from graphcoref.model.reading import mention_batch
from graphcoref.testing.corpus import toy_corpus

INPUT_WIDTH, WIDTH = 24, 12

# Its graph has no edges.
ONE_WORD = Document(
    "word",
    "Sold",
    sentences=(((0, 4),),),
    parse=Parse(("sell",), ("VERB",), (-1,), ("root",)),
    mentions=(),
)


class RandomVectors(TokenFeatures):
    """A fixed random vector for each word."""

    width = INPUT_WIDTH

    def prepare(self, documents: Sequence[Document]) -> Tensor:
        """Vectors (tokens, width)."""
        seeds = [zlib.crc32(word.encode()) for document in documents for word in document.words]
        rows = [np.random.default_rng(seed).normal(size=self.width) for seed in seeds]
        return torch.from_numpy(np.array(rows)).float()

    def views(self, prepared: Tensor) -> list[Tensor]:
        """The vectors themselves."""
        return [prepared]


def labelled_documents() -> list[LabelledDocument]:
    """Four articles on two stories, with a document of one word among them."""
    records = toy_corpus(topics=1)
    labelled = [
        LabelledDocument(document, tuple(mention["chain"] for mention in record["mentions"]))
        for record, document in zip(records, as_documents(records), strict=True)
    ]
    return [labelled[0], LabelledDocument(ONE_WORD, ()), *labelled[1:]]


@dataclass(frozen=True)
class Collection:
    """Documents at every stage of the pipeline."""

    batch: MentionBatch
    inputs: Tensor  # (tokens, INPUT_WIDTH)
    chains: Tensor  # (mentions,) the number of each gold chain
    pairs: np.ndarray  # (pairs, 2) all pairs of one kind
    stories: Stories

    @staticmethod
    def of(labelled: Sequence[LabelledDocument]) -> "Collection":
        """Describes the documents' mentions as the pipeline would."""
        documents, feature = [item.document for item in labelled], RandomVectors()
        batch = mention_batch(documents, dependency_graph(documents))
        inputs = feature.prepare(documents)
        columns = describe_meaning(batch, feature, inputs, leaning=True)
        table = replace(batch.table.with_columns(columns), terms=TermWeights()(documents))
        batch = replace(batch, table=table)
        _, chains = np.unique([c for item in labelled for c in item.chains], return_inverse=True)
        pairs = np.argwhere(np.triu(table["kind"][:, None] == table["kind"], k=1))
        return Collection(batch, inputs, torch.from_numpy(chains), pairs, Stories(table.terms))

    def without_pairs(self) -> "Collection":
        """The same mentions, with nothing to compare."""
        return replace(self, pairs=self.pairs[:0])

    def cluster_graph(self) -> ClusterGraph:
        """The first state: a pair scores above 0.8 if it corefers, and below 0.2 if not."""
        same = torch.eq(*self.chains[self.pairs].T)
        scores = 0.8 * same + 0.19 * (torch.arange(len(same)) * 0.618 % 1) + 0.005
        edges = coreference_edges(self.batch.table, self.pairs, scores, self.stories)
        return ClusterGraph.of_mentions(self.batch.table, edges)
