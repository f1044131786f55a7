"""Scores learned roles against the path rules, and status: `python -m benchmarks.frames`.

Beside the network of `default`, it trains one without TreeLSTMs; a second run starts from its
checkpoint. Trees are the compact parser's.

Roles: the events are the corpus's verbs and nouns, and the entities those that `default` detects.
The corpus's arguments are tied to those entities just as predicted ones are, so a time or a place
is known by its type on both sides. Intervals are 95%, from a paired bootstrap over documents.

Status: the event mentions of the labelled news are given. Their labels are model-labelled.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

import graphcoref
from benchmarks.articles import DATA
from graphcoref.collection.resolver import Resolver
from graphcoref.data import ROLES, STATUSES, Document
from graphcoref.evaluation.corpora.frames import FramedDocument
from graphcoref.evaluation.corpora.propbank import read_propbank
from graphcoref.evaluation.corpora.qanom import read_qanom
from graphcoref.evaluation.corpora.statuses import with_statuses
from graphcoref.files import cache_folder
from graphcoref.formats import read_documents
from graphcoref.graphs.dependency.frames.network import FrameNetwork, Frames, Roles
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.dependency.roles.finding import find_roles
from graphcoref.training.cache import CachingParser
from graphcoref.training.frames import (
    FrameExample,
    frame_examples,
    train_frames,
)
from graphcoref.training.loop import Trainer
from graphcoref.training.splits import load_splits

RESAMPLES = 2000


def examples_of(corpus: Sequence[FramedDocument], resolver: Resolver) -> list[FrameExample]:
    """The documents, parsed and encoded as the resolver's model would."""
    features = resolver.model.detection.features
    parser = CachingParser(resolver.parser)
    return frame_examples(corpus, parser, features.each[0], features.settings[0])


def without_layers(resolver: Resolver) -> FrameNetwork:
    """A network trained as the model's was, but with no messages along the tree."""
    config, seed = resolver.manifest.config, resolver.manifest.seed
    settings = config.training.model_copy(update={"extra": ("news", "frames")})
    examples = examples_of(load_splits(DATA / "ecbplus", settings).frames, resolver)
    stack = config.frames.model_copy(update={"layers": ()})
    torch.manual_seed(seed)
    network = FrameNetwork(stack, input_width=examples[0].vectors.shape[1])
    trainer = Trainer(cache_folder() / "checkpoints", seed).with_cache_key(stack)
    train_frames(network, examples, trainer, settings.frames)
    return network


@torch.no_grad()
def with_entities(example: FrameExample, resolver: Resolver) -> FrameExample:
    """The example with the entity mentions that the model detects, after its own events."""
    detection, document = resolver.model.detection, example.framed.document
    bare = [replace(document, mentions=None)]
    prepared = [example.vectors, *(part.prepare(bare) for part in detection.features.each[1:])]
    (found,) = detection.detector(bare, dependency_graph(bare), detection.inputs(bare, prepared))
    mentions = (*example.framed.frames, *(each for each in found if each.kind == "entity"))
    framed = replace(example.framed, document=replace(document, mentions=mentions))
    return replace(example, framed=framed)


def predict(network: FrameNetwork, examples: Sequence[FrameExample]) -> Frames:
    """The network's frames for the examples' mentions."""
    documents = [example.framed.document for example in examples]
    vectors = torch.cat([example.vectors for example in examples])
    return network(documents, dependency_graph(documents), vectors)


def role_counts(examples: Sequence[FrameExample], predicted: Sequence[Roles]) -> np.ndarray:
    """The right, predicted and labelled triples (documents, ROLES, 3)."""
    counts = np.zeros((len(examples), len(ROLES), 3))
    for row, example, found in zip(counts, examples, predicted, strict=True):
        document = example.framed.document
        slots = dict(enumerate(frame.slots(document) for frame in example.framed.frames.values()))
        labelled = find_roles(document, document.mentions, slots)
        for column, triples in enumerate([{*found} & {*labelled}, found, labelled]):
            np.add.at(row[:, column], [ROLES.index(role) for *_, role in triples], 1)
    return counts


def scores(counts: np.ndarray) -> np.ndarray:
    """Maps right, predicted and labelled (..., 3) to precision, recall and F1 (3, ...)."""
    right, predicted, labelled = np.moveaxis(counts, -1, 0)
    return 100 * right / np.maximum([predicted, labelled, (predicted + labelled) / 2], 1)


def report_roles(examples: Sequence[FrameExample], networks: dict[str, FrameNetwork]) -> None:
    """Prints each system's scores, and by how much the first one's F1 is above it."""
    systems = {name: predict(network, examples).roles for name, network in networks.items()}
    documents = [example.framed.document for example in examples]
    systems["path rules"] = [find_roles(document, document.mentions) for document in documents]
    counts = np.stack([role_counts(examples, roles) for roles in systems.values()])
    draws = np.random.default_rng(0).integers(len(examples), size=(RESAMPLES, len(examples)))
    resampled = scores(counts.sum(axis=2)[:, draws].sum(axis=2))[2]
    print(f"{len(examples)} documents, {counts[0, ..., 2].sum():.0f} roles")
    print(f"{'':12}", *(f"{name:>9}" for name in (*ROLES, "precision", "recall", "F1")), " loss")
    for name, own, f1 in zip(systems, counts.sum(axis=1), resampled, strict=True):
        figures = (*scores(own)[2], *scores(own.sum(axis=0)))
        interval = np.percentile(resampled[0] - f1, [2.5, 97.5]).round(1)
        print(f"{name:12}", *(f"{figure:9.1f}" for figure in figures), "", interval)


def report_status(examples: Sequence[FrameExample], documents: Sequence[Document]) -> None:
    """Prints, for each labelled status, what it was called and how well it was found."""
    confusion = np.zeros((len(STATUSES), len(STATUSES)), dtype=int)
    for example, document in zip(examples, documents, strict=True):
        for given, found in zip(example.framed.document.mentions, document.mentions, strict=True):
            if frame := example.framed.frames.get(given):
                confusion[STATUSES.index(frame.statuses[0]), STATUSES.index(found.status)] += 1
    counts = np.column_stack([confusion.diagonal(), confusion.sum(axis=0), confusion.sum(axis=1)])
    print(f"{'labelled':12}", *(f"{name:>9}" for name in (*STATUSES, "precision", "recall", "F1")))
    for name, called, figures in zip(STATUSES, confusion, scores(counts).T, strict=True):
        print(f"{name:12}", *(f"{n:9}" for n in called), *(f"{x:9.1f}" for x in figures))
    print(f"accuracy {confusion.trace() / confusion.sum():.1%} of {confusion.sum()}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.frames", description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    resolver, split = graphcoref.load(), parser.parse_args().split
    networks = {"learned": resolver.model.frames, "no TreeLSTM": without_layers(resolver)}

    corpora = {
        "PropBank": read_propbank(DATA / "propbank", DATA / f"ud/en_ewt-ud-{split}.conllu.gz"),
        "QANom": read_qanom(DATA / f"qanom/{split}.csv.gz"),
    }
    for name, corpus in corpora.items():
        print(f"\nRoles on {name} {split}: F1 by role, then all roles")
        report_roles([with_entities(e, resolver) for e in examples_of(corpus, resolver)], networks)
    articles = read_documents(DATA / f"news/{split}.jsonl.gz").documents
    news = examples_of(with_statuses(articles, f"news-{split}"), resolver)
    for name, network in networks.items():
        print(f"\nStatus on news {split}, {name}")
        report_status(news, predict(network, news).documents)


if __name__ == "__main__":
    main()
