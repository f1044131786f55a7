"""The networks of a model, built from its config."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref import registry
from graphcoref.config import Component, Config, build
from graphcoref.config.building import parameters_of
from graphcoref.config.schema import EVIDENCE
from graphcoref.data import KINDS, Document
from graphcoref.graphs.candidate.evidence import EvidenceColumns
from graphcoref.graphs.candidate.graph import unique_pairs
from graphcoref.graphs.candidate.retrieval import Retrieval
from graphcoref.graphs.candidate.scorers import PairScorer
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.features import TokenFeatures
from graphcoref.graphs.dependency.features.tuned import TunedLayers, can_tune
from graphcoref.graphs.dependency.graph import RELATIONS
from graphcoref.graphs.dependency.mentions import MentionDetector
from graphcoref.graphs.layers import LayerStack
from graphcoref.graphs.table import MentionTable


class Features(nn.Module):
    """A list of token features, side by side. `where` is their section of the config."""

    def __init__(self, settings: Sequence[Component], *, where: str = "encoder") -> None:
        super().__init__()
        self.settings = tuple(settings)
        self.each: list[TokenFeatures] = [
            build(registry.features, feature, where=f"{where}.features[{index}]")
            for index, feature in enumerate(settings)
        ]
        self.parts = nn.ModuleList(self.each)
        self.width = sum(feature.width for feature in self.each)

    def prepare(self, documents: Sequence[Document]) -> list[Tensor]:
        """Each feature's fixed part."""
        return [feature.prepare(documents) for feature in self.each]

    def forward(self, prepared: Sequence[Tensor]) -> Tensor:
        """Inputs (tokens, width)."""
        return torch.cat([part(rows) for part, rows in zip(self.each, prepared, strict=True)], 1)


class DetectionNetwork(nn.Module):
    """What is trained to find mentions: the features, any tuned layers, and the detector."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        own = config.article.features if config.article else ()
        self.features = Features(own, where="article") if own else Features(config.encoder.features)
        self.width, self.tuned = self.features.width, nn.ModuleDict()
        for index, feature in enumerate(self.features.each):
            if config.article and config.article.tuning_rank and can_tune(feature):
                self.tuned[str(index)] = tuned = TunedLayers(
                    feature, rank=config.article.tuning_rank
                )
                self.width += tuned.width
        self.detector: MentionDetector = build(
            registry.detectors, config.detector, where="detector", input_width=self.width
        )

    def vectors(self, prepared: Sequence[Tensor]) -> Tensor:
        """The first feature alone (tokens, its width), from which frames are read."""
        return self.features.each[0](prepared[-len(self.features.each)])

    def inputs(self, documents: Sequence[Document], prepared: Sequence[Tensor]) -> Tensor:
        """What the detector and the first pass read (tokens, width)."""
        prepared = prepared[-len(self.features.each) :]  # see `Model.features`
        tuned = [layers(documents, prepared[int(index)]) for index, layers in self.tuned.items()]
        return torch.cat([self.features(prepared), *tuned], dim=1)


class PairNetwork(nn.Module):
    """What finds and scores candidate pairs. The features, the encoder and the scorer learn."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.kinds = [KINDS.index(kind) for kind in config.kinds]
        self.features = Features(config.encoder.features)
        width = self.features.width
        self.encoder = LayerStack(
            config.encoder, input_width=width, relations=len(RELATIONS), where="encoder"
        )
        self.retrieval: Retrieval = build(
            registry.retrieval, config.retrieval, where="retrieval", settings=config.candidates
        )
        self.scorer, self.evidence = build_scorer(
            config.scorer, config.evidence, input_width=width, width=self.encoder.width
        )

    def embed(self, batch: MentionBatch, prepared: Sequence[Tensor]) -> dict[str, Tensor]:
        """The scorer's rows for each mention of the batch."""
        inputs = self.features(prepared[: len(self.features.each)])  # see `Model.features`
        return self.scorer.embed(batch, inputs, self.encoder(batch.graph, inputs))

    def retrieve(self, table: MentionTable, stories: Stories | None) -> np.ndarray:
        """The pairs (pairs, 2) worth scoring, of the kinds that the model resolves."""
        pairs = unique_pairs(self.retrieval(table, stories), len(table))
        return pairs[np.isin(table["kind"][pairs[:, 0]], self.kinds)]


def build_scorer(
    scorer: Component, groups: Sequence[Component], *, where: str = "", **widths: int
) -> tuple[PairScorer, EvidenceColumns]:
    """A scorer with the evidence that it reads. `where` is their section of the config."""
    factory = registry.scorers.get(scorer.name, where=f"{where}scorer")
    if "evidence_width" not in parameters_of(factory):
        groups = EVIDENCE
    evidence = EvidenceColumns(groups, where=f"{where}evidence")
    widths["evidence_width"] = len(evidence.columns)
    built: PairScorer = build(registry.scorers, scorer, where=f"{where}scorer", **widths)
    return built, evidence if built.reads_evidence else EvidenceColumns([], where="")
