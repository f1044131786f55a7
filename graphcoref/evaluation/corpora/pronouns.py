"""GAP (Webster et al. 2018) and Winogender (Rudinger et al. 2018): one pronoun, two candidates."""

import csv
import gzip
import re
from dataclasses import dataclass
from pathlib import Path

from graphcoref.data import Document, LabelledDocument, MentionSpan, Span


@dataclass(frozen=True)
class Question:
    """A text whose pronoun refers to one of two candidates, or to neither."""

    document: Document
    pronoun: Span
    candidates: tuple[Span, Span]
    answer: int | None

    def labelled(self) -> LabelledDocument:
        """The three mentions, for training. The rest of the text is unlabelled."""
        chains = {span: f"{self.document.id}/{n}" for n, span in enumerate(self.candidates)}
        chains[self.pronoun] = f"{self.document.id}/{self.answer}"
        spans = sorted(chains)
        mentions = tuple(MentionSpan(*span, "entity", "person") for span in spans)
        return LabelledDocument(
            Document(self.document.id, self.document.text, mentions=mentions),
            tuple(chains[span] for span in spans),
            validated=frozenset(),
            cross_document=False,
            named=tuple(span != self.pronoun for span in spans),
        )


def read_gap(path: Path) -> list[Question]:
    """The questions of one of GAP's files."""

    def span(row: dict[str, str], column: str) -> Span:
        return (start := int(row[f"{column}-offset"])), start + len(row[column])

    return [
        Question(
            Document(row["ID"], row["Text"]),
            span(row, "Pronoun"),
            (span(row, "A"), span(row, "B")),
            next((n for n, name in enumerate("AB") if row[f"{name}-coref"] == "TRUE"), None),
        )
        for row in _rows(path)
    ]


def read_winogender(path: Path) -> list[Question]:
    """The sentences with "he" or "she". Their candidates are an occupation and a participant."""
    questions = []
    for row in _rows(path):
        *nouns, answer, gender, _ = row["sentid"].split(".")
        patterns = ("he|him|his|she|her", *nouns)
        found = [re.search(rf"(?i)\b({pattern})\b", row["sentence"]) for pattern in patterns]
        if gender != "neutral":
            pronoun, one, other = (match.span() for match in found if match)
            document = Document(row["sentid"], row["sentence"])
            questions.append(Question(document, pronoun, (one, other), int(answer)))
    return questions


def _rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
