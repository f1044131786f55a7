from dataclasses import replace

import numpy as np

from graphcoref.collection.constraints import CollectionConstraints
from graphcoref.collection.partition import Partition
from graphcoref.collection.revision import revise
from graphcoref.model.outcome import Linking


def revised(stored, found, constraints=None):
    """Each mention has a document of its own, and those beyond the stored ones are new."""

    def linking(labels):
        return replace(Linking.empty(), labels=np.array(labels), confidence=np.ones(len(labels)))

    rows = np.arange(len(found))
    start = linking([*stored, *rows[len(stored) :]])
    partition = Partition.obeying(start, constraints or CollectionConstraints())
    return revise(partition, [(rows, linking(found))], rows, fresh=len(stored)).labels.tolist()


def test_one_document_alone_does_not_take_a_mention_from_its_chain():
    assert revised([0, 0, 0], [0, 0, 1, 0]) == [0, 0, 0, 0]


def test_a_second_article_on_another_story_does():
    assert revised([0, 0, 0], [0, 0, 1, 1]) == [0, 0, 1, 1]


def test_a_must_link_holds_even_then():
    assert revised([0, 0, 0], [0, 0, 1, 1], CollectionConstraints(np.array([[0, 2]])))[2] == 0


def test_a_new_article_can_merge_two_chains():
    assert revised([0, 1], [0, 0, 0]) == [0, 0, 0]
