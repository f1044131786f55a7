"""Trains the mention detector."""

import random
from collections.abc import Sequence

from torch import Tensor

from graphcoref.graphs import DGLGraph
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.model.networks import Model
from graphcoref.training.examples import Example, example_batches, stack_prepared
from graphcoref.training.loop import Trainer

STEP_TOKENS = 400


def train_detector(model: Model, examples: Sequence[Example], trainer: Trainer) -> None:
    """Fits the detector and its own copy of the features, unless it has nothing to learn."""
    network = model.detection
    if not list(network.detector.parameters()):
        return

    def batches() -> list[tuple[list[Example], DGLGraph]]:
        shuffled = random.Random(trainer.seed).sample(examples, len(examples))
        runs = example_batches(shuffled, tokens=STEP_TOKENS)
        return [(run, dependency_graph([example.document for example in run])) for run in runs]

    def loss(batch: tuple[list[Example], DGLGraph]) -> Tensor:
        run, graph = batch
        inputs = network.features(stack_prepared(run))
        return network.detector.loss([example.labelled for example in run], graph, inputs)

    trainer.fit("detector", network, model.config.training.detector, batches, loss)
