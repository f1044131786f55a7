"""Documents with trees written out, and an invented corpus with the topic numbers of ECB+."""

import random
import string

import numpy as np
import torch

from graphcoref.data import Document, LabelledDocument, MentionSpan, Parse
from graphcoref.graphs.candidate.columns.wording import describe_wording
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.candidate.stories import TermWeights
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.graph import dependency_graph
from graphcoref.graphs.table import MentionTable

# Each group means one thing. Its words' vectors agree in one dimension and are noise in the rest.
EVENTS = ("bought acquired", "fled escaped", "said stated", "won prevailed", "fell dropped")
ENTITIES = ("acme firm", "rivera suspect", "mayor official", "rovers team", "shares stock")
MEANINGS = [group.split() for group in EVENTS + ENTITIES]
NOISY_DIMENSIONS = 14


def parsed(name, *sentences, **labels):
    """From tokens like "word>head" or "word>head/chain". A root is its own head.

    A chain in capitals is an entity's, and "+" in its place adds the word to the last mention.
    The lemma is the word without a final "s".
    """
    text, spans, heads, mentions, chains = "", [], [], [], []
    for sentence in sentences:
        first = len(heads)
        spans.append([])
        for place, token in enumerate(sentence.split()):
            word, _, rest = token.partition(">")
            head, _, chain = rest.partition("/")
            start, end, text = len(text), len(text) + len(word), f"{text}{word} "
            spans[-1].append((start, end))
            heads.append(-1 if int(head) == place else first + int(head))
            if chain == "+":
                mentions[-1] = MentionSpan(mentions[-1].start, end, mentions[-1].kind)
            elif chain:
                mentions.append(MentionSpan(start, end, "entity" if chain.isupper() else "event"))
                chains.append(chain)
    lemmas = tuple(word.removesuffix("s") for word in text.split())
    relations = tuple("root" if head < 0 else "dep" for head in heads)
    parse = Parse(lemmas, ("NOUN",) * len(heads), tuple(heads), relations)
    document = Document(
        name, text, sentences=tuple(map(tuple, spans)), parse=parse, mentions=tuple(mentions)
    )
    return LabelledDocument(document, tuple(chains), **labels)


def batch_of(*labelled):
    documents = [item.document for item in labelled]
    columns, arguments = describe_wording(documents, [d.mentions for d in documents])
    table = MentionTable(columns, arguments, TermWeights()(documents))
    return MentionBatch(documents, dependency_graph(documents), table)


def edges(*pairs):
    return candidate_graph(np.array(pairs), np.max(pairs) + 1)


def column(*values):
    return torch.tensor(values).float().unsqueeze(1)


def invented_corpus():
    """One story a topic, told with synonyms. Both papers' splits agree on these topics."""
    chance, corpus = random.Random(0), []
    for topic in ("1", "3", "4", "6", "19", "23", "36"):
        for number in range(3):
            sentences = []
            for meaning in chance.sample(range(len(EVENTS)), 4):
                for _ in range(2):
                    event = f"{chance.choice(EVENTS[meaning].split())}>1/e{topic}.{meaning}"
                    entity = f"{chance.choice(ENTITIES[meaning].split())}>1/N{topic}.{meaning}"
                    sentences.append(f"{entity} {event} today>1")
            corpus.append(parsed(f"{topic}_{number}ecb", *sentences, topic=topic, subtopic=topic))
    return corpus


def write_vectors(folder):
    """Writes the two files that the papers' configs name."""
    chance = np.random.default_rng(0)
    words = {
        spelling: np.append(np.eye(len(MEANINGS))[meaning], chance.normal(0, 0.5, NOISY_DIMENSIONS))
        for meaning, group in enumerate(MEANINGS)
        for word in group
        for spelling in (word, word.removesuffix("s"))
    }
    letters = {letter: chance.normal(size=24) for letter in string.ascii_lowercase}
    folder.mkdir(parents=True)
    for name, vectors in (("words.txt", words), ("characters.txt", letters)):
        lines = (f"{word} {' '.join(map(str, row.round(3)))}\n" for word, row in vectors.items())
        (folder / name).write_text("".join(lines))
