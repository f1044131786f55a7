"""The headline: the whole pipeline on news test, against one bare pass of F-coref's encoder."""

from collections.abc import Sequence

import torch

import graphcoref
from benchmarks.articles import DATA
from benchmarks.measuring import in_fresh_process, peak_megabytes, prefixed, profile, seconds
from graphcoref.data import Document
from graphcoref.formats import read_documents
from graphcoref.graphs.dependency.features.pretrained import load_pretrained

PEER = "distilbert/distilroberta-base"
SEGMENT = 512  # pieces, as F-coref cuts a document


def news(split: str) -> list[Document]:
    """The whole articles of a split."""
    return list(read_documents(DATA / f"news/{split}.jsonl.gz").documents)


def peer_seconds(documents: Sequence[Document]) -> float:
    """Its forward pass alone, in float32 on torch, with no padding and no tokenising."""
    peer = load_pretrained(PEER)
    texts = [peer.tokenizer.encode(document.text).ids for document in documents]
    segments = [ids[at : at + SEGMENT] for ids in texts for at in range(0, len(ids), SEGMENT)]

    @torch.inference_mode()
    def encode(inputs: Sequence[list[int]]) -> None:
        for ids in inputs:
            peer.network(input_ids=torch.tensor([ids]))

    encode(segments[:1])
    return seconds(lambda: encode(segments), repeats=1)


def stages(documents: Sequence[Document], precision: str = "float32") -> dict[str, float]:
    """The seconds of each stage of one `resolve`, without start-up."""
    resolver = graphcoref.load(precision=precision)
    resolver.resolve(["Loading the parser is start-up, which has a benchmark of its own."])
    with profile() as spent:
        result = resolver.resolve(documents)
    floor = spent["parser"] + spent["encoder: frozen layers"] + spent["encoder: tuned layers"]
    return {
        "articles": len(documents),
        "mentions": len(result.mentions),
        **spent,
        "peak_mb": peak_megabytes(),
        "times our parser and encoder": spent["seconds"] / floor,
    }


def run() -> dict[str, float]:
    documents = news("test")
    figures = {"peer: seconds": (peer := in_fresh_process(peer_seconds, documents))}
    for precision in ("float32", "int8"):
        ours = in_fresh_process(stages, documents, precision)
        figures |= prefixed(precision, ours | {"times the peer": ours["seconds"] / peer})
    return figures
