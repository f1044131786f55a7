"""The components of a model, built from its config."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from graphcoref import registry
from graphcoref.config import Config, build
from graphcoref.data import KINDS, Document
from graphcoref.graphs.candidate.evidence.stories import TermWeights
from graphcoref.graphs.candidate.scorers import PairScorer
from graphcoref.graphs.cluster.clusterers import Clusterer
from graphcoref.graphs.cluster.confidence import Calibrator
from graphcoref.graphs.cluster.policies import MergePolicy
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.features import TokenFeatures
from graphcoref.graphs.dependency.graph import RELATIONS
from graphcoref.graphs.dependency.mentions import MentionDetector
from graphcoref.graphs.layers import LayerStack


class Features(nn.Module):
    """All of a config's token features, side by side."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.each: list[TokenFeatures] = [
            build(registry.features, feature, where=f"encoder.features[{index}]")
            for index, feature in enumerate(config.encoder.features)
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
    """What is trained to find mentions."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.features = Features(config)
        self.detector: MentionDetector = build(
            registry.detectors, config.detector, where="detector", input_width=self.features.width
        )


class PairNetwork(nn.Module):
    """What is trained to score pairs: the features, the encoder's layers and the scorer."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.features = Features(config)
        widths = {"input_width": self.features.width}
        self.encoder = LayerStack(
            config.encoder, relations=len(RELATIONS), where="encoder", **widths
        )
        self.scorer: PairScorer = build(
            registry.scorers, config.scorer, where="scorer", width=self.encoder.width, **widths
        )

    def embed(self, batch: MentionBatch, prepared: Sequence[Tensor]) -> dict[str, Tensor]:
        """The scorer's rows for each mention of the batch."""
        inputs = self.features(prepared)
        return self.scorer.embed(batch, inputs, self.encoder(batch.graph, inputs))


class Model(nn.Module):
    """Everything that is stored in a model's weights."""

    thresholds: Tensor  # (kinds,) the merge probability at which contraction stops

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.terms = TermWeights()
        self.detection = DetectionNetwork(config)
        self.pairs = PairNetwork(config)
        self.policy: MergePolicy = build(registry.policies, config.policy, where="policy")
        self.clusterer: Clusterer = build(registry.clusterers, config.clusterer, where="clusterer")
        self.calibrator = Calibrator()
        chosen = {str(kind): value for kind, value in config.thresholds.items()}
        self.register_buffer("thresholds", torch.tensor([chosen.get(kind, 0.5) for kind in KINDS]))
