"""The contracts of the two interfaces that read documents: TokenFeatures and MentionDetector."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch

from graphcoref import registry
from graphcoref.data import KINDS, Document, MentionSpan
from graphcoref.errors import InputError
from graphcoref.graphs.dependency.features import TokenFeatures
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.dependency.mentions import MentionDetector
from graphcoref.testing.rules import Subject
from graphcoref.testing.samples import INPUT_WIDTH, RandomVectors, labelled_documents


@torch.random.fork_rng(devices=[])
def check_features(name: str, /, **options: Any) -> None:
    """Checks that a feature gives each token one vector, whatever else is in the batch."""
    subject = Subject(registry.features, name, options, interface=TokenFeatures)
    feature, documents = subject.component, [item.document for item in labelled_documents()]
    tokens = sum(len(document.tokens) for document in documents)
    with subject.given("a batch of documents"):
        prepared = feature.prepare(documents)
        subject.require(len(prepared) == tokens, "`prepare` must give a row for each token")
        subject.require(not prepared.requires_grad, "`prepare` must not depend on parameters")
        subject.require_shape(feature(prepared), (tokens, feature.width))
        for view in feature.views(prepared):
            subject.require_shape(view, (tokens, view.shape[-1]))
        if (phrases := feature.embed_phrases(["Acme", "the takeover"])) is not None:
            subject.require_shape(phrases, (2, phrases.shape[-1]))
        subject.require_gradients(lambda: feature(prepared))
        subject.require_reloads(lambda feature: feature(feature.prepare(documents)))
    with subject.given("single documents, one of them a single word"):
        # Training joins prepared rows like this. The tolerance allows for half precision.
        singles = feature(torch.cat([feature.prepare([document]) for document in documents]))
        rule = "a document must give the same vectors alone as in a batch"
        subject.require_close(feature(prepared), singles, rule, tolerance=5e-3)


@torch.random.fork_rng(devices=[])
def check_detector(name: str, /, **options: Any) -> None:
    """Checks that a detector keeps given mentions, and finds valid ones or says that it cannot."""
    subject = Subject(
        registry.detectors, name, options, interface=MentionDetector, input_width=INPUT_WIDTH
    )
    detector, labelled = subject.component, labelled_documents()
    documents = [item.document for item in labelled]
    with subject.given("documents with mentions"):
        given = [_places(document.mentions or ()) for document in documents]
        returned = list(map(_places, _detect(detector, documents)))
        subject.require(returned == given, "it must return given mentions unchanged")
        graph, inputs = dependency_graph(documents), RandomVectors().prepare(documents)
        subject.require_gradients(lambda: detector.loss(labelled, graph, inputs))

    bare = [replace(document, mentions=None) for document in documents]
    with subject.given("documents without mentions, one of them a single word"):
        try:
            found = _detect(detector, bare)
        except InputError:
            return
        subject.require(len(found) == len(bare), "it must return a list for each document")
        for document, mentions in zip(bare, found, strict=True):
            places = _places(mentions)
            for start, end, kind in places:
                subject.require(0 <= start < end <= len(document.text), "a span is out of bounds")
                subject.require(kind in KINDS, f'"{kind}" is no kind of mention')
            subject.require(len(set(places)) == len(places), "it finds a mention twice")
            rule = "a document must give the same mentions alone as in a batch"
            subject.require(_detect(detector, [document]) == [mentions], rule)
        subject.require_reloads(
            lambda detector: [[m.start, m.end] for each in _detect(detector, bare) for m in each]
        )


def _detect(detector: MentionDetector, documents: Sequence[Document]) -> list[list[MentionSpan]]:
    return detector(documents, dependency_graph(documents), RandomVectors().prepare(documents))


def _places(mentions: Sequence[MentionSpan]) -> list[tuple[int, int, str]]:
    return [(mention.start, mention.end, mention.kind) for mention in mentions]
