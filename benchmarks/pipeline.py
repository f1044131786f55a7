"""The whole pipeline on ECB+ test as raw text, against its floor and against a cross-encoder."""

import random

import numpy as np
import torch

import graphcoref
from benchmarks.articles import raw
from benchmarks.measuring import peak_megabytes, profile, seconds
from graphcoref.data import Result
from graphcoref.graphs.dependency.features.pretrained import Runtime, load_pretrained

PEER = "FacebookAI/roberta-base"
NEIGHBOURS = 10
SAMPLE = 100  # pairs that the peer is timed on


def cross_encoder_seconds(result: Result) -> float:
    """What the peer would take for 10 pairs a mention, reading the two sentences of each.

    Its pairs are random, since only their length matters. It is not charged for finding
    mentions or neighbours, for its scoring head, or for clustering.
    """
    documents = {document.id: document for document in result.documents}
    sentences = []
    for mention in random.Random(0).sample(result.mentions, 2 * SAMPLE):
        document = documents[mention.document]
        number = document.sentence_of(document.tokens_between(mention.start, mention.end).start)
        tokens = document.sentences[number]
        sentences.append(document.text[tokens[0][0] : tokens[-1][1]])
    peer = load_pretrained(PEER)
    pairs = zip(sentences[::2], sentences[1::2], strict=True)
    pieces = sorted((peer.tokenizer.encode(*pair).ids[:512] for pair in pairs), key=len)

    def encode(batches: list[list[list[int]]]) -> None:
        for batch in batches:
            list(peer.run(batch, [-1]))

    # In a whole run, batches by length would have next to no padding; so these have none.
    batches = [pieces[at : at + 10] for at in range(0, SAMPLE, 10)]
    lengths = [int(np.mean(list(map(len, batch)))) for batch in batches]
    batches = [[batch[-1][:length]] * 10 for batch, length in zip(batches, lengths, strict=True)]
    with Runtime("torch").active(), torch.inference_mode():
        encode(batches[:1])
        sample = seconds(lambda: encode(batches), repeats=1)
    return sample / SAMPLE * NEIGHBOURS * len(result.mentions)


def run() -> dict[str, float]:
    resolver, documents = graphcoref.load(), raw("test")
    resolver.resolve(["Loading the parser is start-up, which has a benchmark of its own."])
    with profile() as spent:
        result = resolver.resolve(documents)
    floor = spent["parser"] + spent["encoder: sentences"] + spent["encoder: tuned layers"]
    figures = {
        "articles": len(documents),
        "mentions": len(result.mentions),
        **spent,
        "peak_mb before the peer": peak_megabytes(),
        "times the floor": spent["seconds"] / (floor + spent["encoder: mentions alone"]),
        "times the floor, sentences only": spent["seconds"] / floor,
        "cross-encoder seconds": (peer := cross_encoder_seconds(result)),
    }
    return figures | {"speedup over the cross-encoder": peer / spent["seconds"]}
