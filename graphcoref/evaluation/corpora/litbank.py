"""LitBank's entity chains (Bamman, Lewke and Mansoor 2020), reduced to heads and names."""

import tarfile
from dataclasses import replace
from pathlib import Path, PurePath

from graphcoref.data import Document, LabelledDocument, MentionSpan
from graphcoref.data.records import entity_type
from graphcoref.formats.ecbplus_text import join_words
from graphcoref.formats.phrases import reduce_phrase
from graphcoref.parsers.base import Parser
from graphcoref.parsers.heads import parse_of


def read_litbank(path: Path, parser: Parser) -> list[LabelledDocument]:
    """The novels' openings, from the archive. The parser finds each phrase's head."""
    with tarfile.open(path) as archive:
        files = {
            PurePath(member.name).name: content.read().decode()
            for member in archive
            if "coref/tsv/" in member.name and (content := archive.extractfile(member))
        }
    names = sorted(name.removesuffix(".ann") for name in files if name.endswith(".ann"))
    documents = []
    for name in names:
        text, sentences = join_words([line.split() for line in files[f"{name}.txt"].splitlines()])
        documents.append(Document(name, text, sentences=sentences))
    return [_labelled(parsed, files[f"{parsed.id}.ann"]) for parsed in parser.parse(documents)]


def _labelled(document: Document, annotations: str) -> LabelledDocument:
    rows = [line.split("\t") for line in annotations.splitlines()]
    chains = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    # LitBank keeps appositions and predicates out of their referents' chains.
    chains |= {r[1]: chains.get(r[2], r[2]) for r in rows if r[0] in ("APPOS", "COP")}
    starts, columns = document.sentence_starts, vars(parse_of(document)) | {"words": document.words}
    phrases = [
        (range(starts[int(row[2])] + int(row[3]), starts[int(row[4])] + int(row[5]) + 1), row)
        for row in rows
        if row[0] == "MENTION"
    ]
    kept: dict[tuple[int, int], list[str]] = {}
    for tokens, row in sorted(phrases, key=lambda phrase: len(phrase[0])):
        if head := reduce_phrase(tokens, columns, label=entity_type(row[7])):
            kept.setdefault((document.tokens[head[0]][0], document.tokens[head[-1]][1]), row)
    spans = sorted(kept)
    mentions = tuple(MentionSpan(*span, "entity", entity_type(kept[span][7])) for span in spans)
    return LabelledDocument(
        replace(document, mentions=mentions),
        tuple(f"{document.id}/{chains.get(kept[span][1], kept[span][1])}" for span in spans),
        validated=frozenset(),  # it marks only people, places, organisations and vehicles
        cross_document=False,
        named=tuple(kept[span][8] == "PROP" for span in spans),
    )
