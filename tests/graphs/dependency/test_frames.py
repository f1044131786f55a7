from dataclasses import replace

import numpy as np
import pytest
import torch

from graphcoref.config import Component, Stack
from graphcoref.config.schema import Schedule
from graphcoref.evaluation.corpora.frames import Frame, FramedDocument
from graphcoref.graphs.dependency.frames.network import FrameNetwork
from graphcoref.graphs.dependency.frames.paths import STEPS, find_paths
from graphcoref.graphs.dependency.graph import RELATIONS, dependency_graph
from graphcoref.training.frames import FrameExample, train_frames
from graphcoref.training.loop import Trainer
from tests.trees import mention, parsed

WIDTH = 8
SMALL = Stack(width=16, layers=(Component(name="treelstm"), Component(name="topdown")))
FAILED = (
    "Acme/PROPN/2/nsubj failed/VERB/0/root/fail to/PART/4/mark buy/VERB/2/xcomp Zenith/PROPN/4/obj"
)
# The path rules would make an agent of this subject.
MELTED = "ice/NOUN/2/nsubj melted/VERB/0/root/melt on/ADP/4/case Monday/PROPN/2/obl"


def example(notation, trigger, roles, status):
    document = parsed(notation)
    event = mention(document, trigger, "event")
    entities = [
        mention(document, word, type="time" if word == "Monday" else None) for word in roles
    ]
    arguments = tuple(
        ((m.start, m.end), role) for m, role in zip(entities, roles.values(), strict=True)
    )
    document = replace(document, mentions=(event, *entities))
    vectors = torch.randn(len(document.tokens), WIDTH, generator=torch.Generator().manual_seed(0))
    return FrameExample(
        FramedDocument(document, {event: Frame(arguments, (status,))}, "news"), vectors
    )


EXAMPLES = [
    example(FAILED, "buy", {"Acme": "agent", "Zenith": "patient"}, "negated"),
    example(MELTED, "melted", {"ice": "patient", "Monday": "other"}, "stated"),
]


def fitted(folder):
    torch.manual_seed(0)
    network = FrameNetwork(SMALL, input_width=WIDTH)
    train_frames(network, EXAMPLES, Trainer(folder, 0), Schedule(epochs=20, learning_rate=0.01))
    return network


def read(network, documents):
    vectors = {each.framed.document.text: each.vectors for each in EXAMPLES}
    rows = torch.cat([vectors[document.text] for document in documents])
    return network(documents, dependency_graph(documents), rows)


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    return fitted(tmp_path_factory.mktemp("checkpoints"))


def test_the_network_learns_roles_that_the_rules_miss_and_each_status(network):
    frames = read(network, [each.framed.document for each in EXAMPLES])
    assert frames.roles == [
        [(0, 1, "agent"), (0, 2, "patient")],
        [(0, 1, "patient"), (0, 2, "time")],
    ]
    assert [[each.status for each in document.mentions] for document in frames.documents] == [
        ["negated", None, None],
        ["stated", None, None],
    ]


@pytest.mark.parametrize("kept", [slice(0), slice(1, None)], ids=["no mentions", "no events"])
def test_a_document_without_events_has_no_roles_and_disturbs_no_other(network, kept):
    first, second = (each.framed.document for each in EXAMPLES)
    first = replace(first, mentions=first.mentions[kept])
    assert read(network, [first]).roles == [[]]
    assert read(network, [first, second]).roles == [[], [(0, 1, "patient"), (0, 2, "time")]]


def test_training_is_repeatable(network, tmp_path):
    torch.testing.assert_close(fitted(tmp_path).state_dict(), network.state_dict())


def test_a_path_rises_to_the_common_head_and_stays_in_its_sentence():
    graph = dependency_graph([parsed(FAILED), parsed(MELTED)])
    paths = find_paths(graph, np.array([3]), proposed=np.array([], dtype=int))
    assert (paths.ends.tolist(), paths.tops.tolist()) == ([0, 4], [1, 3])
    relations = [
        [RELATIONS[step - 1] for step in row if step] for row in paths.traits[:, : 2 * STEPS]
    ]
    assert relations == [["xcomp", "nsubj"], ["obj"]]
