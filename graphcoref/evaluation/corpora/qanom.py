"""QANom (Klein et al. 2020): the arguments of nouns for events, as questions and answers."""

import csv
import gzip
from pathlib import Path

from graphcoref.data import Document, MentionSpan, Span
from graphcoref.evaluation.corpora.frames import Frame, FramedDocument
from graphcoref.evaluation.groups import group_by
from graphcoref.formats.ecbplus_text import join_words
from graphcoref.parsers.lexicon import UNDERGONE_VERBS

Row = dict[str, str]

_ESCAPED = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}


def read_qanom(path: Path) -> list[FramedDocument]:
    """The sentences of one file that have such nouns, joined by the article that they are from."""
    with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as lines:
        rows = [row for row in csv.DictReader(lines) if row["is_verbal"] == "True"]
    return [_framed(article) for article in group_by(rows, _article)]


def _article(row: Row) -> str:
    return row["qasrl_id"].rsplit(":", 2)[0]


def _framed(rows: list[Row]) -> FramedDocument:
    sentences = group_by(rows, lambda row: row["qasrl_id"])
    text, tokens = join_words(
        [
            [_ESCAPED.get(word, word) for word in first["sentence"].split()]
            for first, *_ in sentences
        ]
    )
    frames = {}
    for sentence, spans in zip(sentences, tokens, strict=True):
        for noun in group_by(sentence, lambda row: row["target_idx"]):
            arguments = tuple(
                (_span(answer, spans), _role(row))
                for row in noun
                for answer in filter(None, row["answer_range"].split("~!~"))
            )
            frames[MentionSpan(*spans[int(noun[0]["target_idx"])], "event")] = Frame(arguments)
    document = Document(_article(rows[0]), text, sentences=tokens, mentions=tuple(frames))
    return FramedDocument(document, frames, "qanom")


def _span(answer: str, spans: tuple[Span, ...]) -> Span:
    first, end = map(int, answer.split(":"))
    return spans[first][0], spans[end - 1][1]


def _role(row: Row) -> str:
    """The role of what a question asks for, which is the slot that it leaves empty."""
    passive, stranded = row["is_passive"] == "True", row["prep"] and not row["obj2"]
    if row["wh"] not in ("who", "what"):
        return "other"
    if not row["subj"]:  # "Who bought something?", "What was bought?", "Who died?"
        undergone = not row["obj"] and row["verb_form"] in UNDERGONE_VERBS
        return "patient" if passive or undergone else "agent"
    if stranded:  # "Who was something bought by?", "What did someone pay for?"
        return "agent" if passive and row["prep"] == "by" else "other"
    return "other" if passive or row["obj"] or row["obj2"] == "do" else "patient"
