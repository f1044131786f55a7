"""Direct quotations, by their marks, and their speakers, by the parse."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from graphcoref.data import Document
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.parsers.heads import name_end, parse_of
from graphcoref.parsers.lexicon import SPEECH_VERBS
from graphcoref.parsers.quotation_marks import marked, paragraphs

COLUMNS = ("paragraph", "quotation", "speaker_at", "speaker", "speaks")


class Quotation(NamedTuple):
    """Tokens from an opening mark to the closing one, or else to the end of the paragraph."""

    tokens: range
    speaker: int | None  # the last token of the speaker's name, or the head of a description


def find_quotations(document: Document) -> list[Quotation]:
    """The document's quotations in order. One without a speaker near it has the last one's."""
    quotations: list[Quotation] = []
    for paragraph in paragraphs(document):
        spans = list(marked(document, paragraph))
        sources = list(_sources(document, paragraph, {token for span in spans for token in span}))
        for span in spans:
            earlier = quotations[-1].speaker if quotations else None
            speaker = _nearest(document, span, sources)
            quotations.append(Quotation(span, earlier if speaker is None else speaker))
    return quotations


def describe_quotations(batch: MentionBatch) -> dict[str, np.ndarray]:
    """The COLUMNS: offsets of a mention's paragraph, quotation and its speaker, or -1.

    `speaker` is the key of the speaker's word, and `speaks` says if the mention is a speaker.
    """
    table, rows = batch.table, []
    for index, document in enumerate(batch.documents):
        starts = [paragraph.start for paragraph in paragraphs(document)]
        quotations = find_quotations(document)
        around = {token: quotation for quotation in quotations for token in quotation.tokens}
        speakers = {quotation.speaker for quotation in quotations}
        own = table["document"] == index
        for first, last in zip(table["first"][own], table["last"][own], strict=True):
            opening, speaker = around.get(first, (None, None))
            rows.append(
                (
                    document.tokens[starts[bisect_right(starts, first) - 1]][0],
                    -1 if opening is None else document.tokens[opening.start][0],
                    -1 if speaker is None else document.tokens[speaker][0],
                    -1 if speaker is None else bags.key(document.words[speaker].lower()),
                    not speakers.isdisjoint(range(first, last + 1)),
                )
            )
    return dict(zip(COLUMNS, np.array(rows, dtype=int).reshape(-1, len(COLUMNS)).T, strict=True))


def _sources(document: Document, paragraph: range, quoted: set[int]) -> Iterator[tuple[int, bool]]:
    """Each unquoted verb's subject, and whether the verb is one of speech."""
    parse = parse_of(document)
    free = [token for token in paragraph if token not in quoted]
    nouns = [token for token in free if parse.tags[token] in ("NOUN", "PROPN", "PRON")]
    by_head = groupby(sorted(nouns, key=parse.heads.__getitem__), parse.heads.__getitem__)
    dependents = {head: list(tokens) for head, tokens in by_head}
    for verb in free:
        own, speech = dependents.get(verb, []), parse.lemmas[verb].lower() in SPEECH_VERBS
        found = [token for token in own if parse.relations[token].startswith("nsubj")]
        if speech and not found and parse.tags[verb] == "VERB":  # "said Ana Ruiz"; "and added"
            shared = [t for t in dependents.get(parse.heads[verb], []) if t < verb]
            found = [t for t in shared if parse.relations[t] == "nsubj"] or own
        if speech and verb - 1 in nouns and parse.tags[verb - 1] == "PROPN":
            yield verb - 1, True  # whatever the parser made of a long title before it
        elif found and (speech or parse.heads[verb] < 0):
            yield name_end(document, found[0]), speech


def _nearest(document: Document, span: range, sources: list[tuple[int, bool]]) -> int | None:
    """The best source: one that speaks, in the quotation's own sentence, by name, and closest."""
    sentences = document.sentence_of(span[0]), document.sentence_of(span[-1])

    def rank(source: tuple[int, bool]) -> tuple[int, ...]:
        token, speech = source
        elsewhere = document.sentence_of(token) not in sentences
        distance = min(abs(token - span[0]), abs(token - span[-1]))
        unnamed = parse_of(document).tags[token] == "NOUN"
        return elsewhere, not speech, elsewhere and token > span[0], unnamed, distance

    return min(sources, key=rank)[0] if sources else None
