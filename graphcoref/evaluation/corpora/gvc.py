"""The Gun Violence Corpus (Vossen et al. 2018), whose stories are all alike."""

from dataclasses import replace
from pathlib import Path

from graphcoref.data import LabelledDocument
from graphcoref.evaluation.corpus import load_corpus
from graphcoref.evaluation.groups import group_by

TOPIC_ARTICLES = 40


def read_gvc(path: Path) -> list[LabelledDocument]:
    """One split. It has no topics, so incidents that are near in time are made into one."""
    corpus = sorted(load_corpus(path), key=lambda item: item.document.date or "")
    labelled: list[LabelledDocument] = []
    for incident in group_by(corpus, lambda item: item.subtopic):
        topic = f"~gvc-{len(labelled) // TOPIC_ARTICLES}"
        labelled += [replace(item, topic=topic, corpus="gvc") for item in incident]
    return labelled
