"""PropBank's roles for the English Web Treebank, joined to the words of UD English EWT."""

import gzip
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePath

from graphcoref.data import Document, MentionSpan
from graphcoref.evaluation.corpora.factuality import Factuality
from graphcoref.evaluation.corpora.frames import Frame, FramedDocument
from graphcoref.evaluation.groups import group_by
from graphcoref.formats.ecbplus_text import join_words
from graphcoref.parsers.lexicon import UNDERGONE_VERBS

Rows = list[list[str]]  # a sentence, with the columns of each word

WORD, TAG, HEAD, RELATION = 1, 3, 6, 7  # CoNLL-U's columns
ROLESET, FIRST_PREDICATE = 7, 8  # PropBank's
# The labels that can name an entity. Those of relative pronouns start with "R-".
PARTICIPANT = re.compile(r"ARG[0-5A]|ARGM-(TMP|LOC|DIR|GOL|COM|CAU|PRP|MNR|EXT)")


def read_propbank(
    folder: Path, treebank: Path, factuality: Factuality | None = None
) -> list[FramedDocument]:
    """The verbs and nouns of one EWT file. An argument is its head word in the treebank.

    The few sentences that the two corpora split into different words are left out.
    """
    skeletons = _archived(folder / "propbank-ewt-skel.tar.gz", ".xml.gold_skel")
    agentless = set(_agentless_rolesets(folder / "frames.tar.gz"))
    corpus = []
    for name, sentences in _treebank_documents(treebank).items():
        blocks = skeletons.get(name.partition("-")[2], "").strip().split("\n\n")
        text, tokens = join_words([[row[WORD] for row in rows] for rows in sentences.values()])
        frames = {}
        for (sentence, words), spans, block in zip(sentences.items(), tokens, blocks, strict=False):
            labels = [line.split() for line in block.splitlines()]
            if len(labels) != len(words):
                continue
            for token, roleset, phrases in _predicates(labels):
                if words[token][TAG] in ("VERB", "NOUN"):
                    statuses = (factuality or {}).get((sentence, token), ())
                    if "stated" not in statuses and "ARGM-NEG" in dict(phrases):
                        statuses = ("negated",)
                    roles = _roles(token, phrases, words, agentless=roleset in agentless)
                    arguments = tuple((spans[head], role) for head, role in roles)
                    frames[MentionSpan(*spans[token], "event")] = Frame(arguments, statuses)
        if frames:
            document = Document(name, text, sentences=tokens, mentions=tuple(frames))
            corpus.append(FramedDocument(document, frames, "propbank"))
    return corpus


def _roles(
    predicate: int, phrases: list[tuple[str, range]], words: Rows, *, agentless: bool
) -> Iterator[tuple[int, str]]:
    """The head and the role of each participant."""
    roles = {"ARG1": "agent"} if agentless else {"ARG0": "agent", "ARG1": "patient"}
    objects = [
        token
        for token, row in enumerate(words)
        if int(row[HEAD]) - 1 == predicate and row[RELATION] in ("obj", "iobj")
    ]
    for label, tokens in phrases:
        if PARTICIPANT.fullmatch(label):
            head = _head(tokens, words)
            # A verb's only object is its patient, whatever its number: "told Lund that ...".
            yield head, roles.get(label, "patient" if objects == [head] else "other")


def _head(tokens: range, words: Rows) -> int:
    tops = [token for token in tokens if int(words[token][HEAD]) - 1 not in tokens]
    return min(tops, key=lambda token: words[token][TAG] in ("PUNCT", "DET", "ADP", "CCONJ"))


def _predicates(labels: Rows) -> Iterator[tuple[int, str, list[tuple[str, range]]]]:
    """Each predicate's token, its roleset, and its labelled phrases."""
    predicates = [token for token, row in enumerate(labels) if row[ROLESET] != "-"]
    for column, predicate in enumerate(predicates, FIRST_PREDICATE):
        cells = [row[column] for row in labels]
        starts = [token for token, cell in enumerate(cells) if cell.startswith("(")]
        ends = [token + 1 for token, cell in enumerate(cells) if cell.endswith(")")]
        phrases = [
            (cells[start].strip("(*)"), range(start, end))
            for start, end in zip(starts, ends, strict=True)
        ]
        # In "made an offer", the noun has the roles.
        if not labels[predicate][ROLESET].endswith(".LV"):
            yield predicate, labels[predicate][ROLESET], phrases


def _agentless_rolesets(path: Path) -> Iterator[str]:
    """Senses like "arrive", which have no ARG0. Here their subject is an agent all the same."""
    for lemma, xml in _archived(path, ".xml").items():
        for roleset, body in re.findall(r'(?s)<roleset id="(.*?)"(.*?)</roles>', xml):
            if ' n="0"' not in body and lemma not in UNDERGONE_VERBS:
                yield roleset


def _archived(path: Path, ending: str) -> dict[str, str]:
    with tarfile.open(path) as archive:
        return {
            PurePath(member.name).name.removesuffix(ending): content.read().decode()
            for member in archive
            if member.name.endswith(ending) and (content := archive.extractfile(member))
        }


def _treebank_documents(path: Path) -> dict[str, dict[str, Rows]]:
    """Each document's sentences, by their ids."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = re.findall(r"(?s)# sent_id = (\S+)(.*?)\n\n", file.read() + "\n\n")
    sentences = {
        name: [line.split("\t") for line in re.findall(r"(?m)^\d+\t.*", block)]
        for name, block in blocks
    }
    documents = group_by(sentences, lambda name: name.rpartition("-")[0])
    return {names[0].rpartition("-")[0]: {n: sentences[n] for n in names} for names in documents}
