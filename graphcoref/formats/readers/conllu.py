"""CoNLL-U and CorefUD: text, tokens and parses, and the mentions when they are wanted."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from graphcoref.data import Span
from graphcoref.errors import InputError
from graphcoref.formats.decoding import split_lines
from graphcoref.formats.escapes import unescape
from graphcoref.formats.readers.entities import Brackets, reduced_mentions, whole_mentions
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b")
_ENTITY_FIELDS = re.compile(r"^#\s*global\.Entity\s*=\s*(\S+)", re.MULTILINE)

Lines = list[tuple[int, str]]


def read_conllu(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """A record for each `# newdoc`, or one for a file that has none."""
    lines = split_lines(file.text)
    opening = "\n".join(lines[:200])
    declared = _ENTITY_FIELDS.search(opening)
    names = (declared[1] if declared else "eid-etype-head-other").split("-")
    ours = "\n# generator = graphcoref" in opening
    labelled = options.keep_mentions and bool(declared or re.search(r"[\t|]Entity=", file.text))

    documents = []
    for block in _split_documents(lines):
        builder = _Builder(file.source, Brackets(names) if labelled else None)
        try:
            documents.append((builder.build(block, ours=ours), block[0][0]))
        except InputError as error:
            yield error

    # GUM numbers its chains anew in each document; CorefUD's ids hold for the whole file.
    chains = [{each["chain"] for each in fields.get("mentions", ())} for fields, _ in documents]
    uses = Counter(chain for labels in chains for chain in labels)
    linked = ours or (names[0] != "GRP" and max(uses.values(), default=0) > 1)
    for number, (fields, line) in enumerate(documents, 1):
        for mention in fields.get("mentions", ()) if linked else ():
            mention["chain"] = f"{file.name}/{mention['chain']}"
        name = f"{file.name}-{number}" if len(documents) > 1 else file.name
        yield Record(fields, f"{file.source}, line {line}", name, cross_document=linked)


def _split_documents(lines: list[str]) -> Iterator[Lines]:
    block: Lines = []
    has_words = False
    for number, line in enumerate(lines, 1):
        if has_words and _NEW_DOCUMENT.match(line):
            yield block
            block, has_words = [], False
        block.append((number, line))
        has_words = has_words or bool(line.strip() and not line.startswith("#"))
    if has_words:
        yield block


@dataclass
class _Builder:
    """Rebuilds one document's text from its words."""

    source: str
    brackets: Brackets | None
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    gap: str = ""  # what follows the last word, unless a paragraph begins
    exact_gap: bool = False
    tokens: list[Span] = field(default_factory=list)
    sentences: list[list[Span]] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    heads: list[int | None] = field(default_factory=list)

    def build(self, lines: Lines, *, ours: bool) -> dict[str, Any]:
        comments: dict[str, str] = {}
        sentence: Lines = []
        for number, line in [*lines, (0, "")]:
            if line.startswith("#"):
                key, _, value = (part.strip() for part in line[1:].partition("="))
                comments[key] = value
                if key in ("newpar", "newpar id") and self.tokens and not self.exact_gap:
                    self.gap = "\n\n"
            elif line.strip():
                sentence.append((number, line))
            elif sentence:
                self._add_sentence(sentence)
                sentence = []
        text = "".join(self.pieces) + (self.gap if self.exact_gap else "")
        fields = _described(comments, ours=ours) | {"text": text, "sentences": self.sentences}
        words, lemmas, tags, relations = ([row[n] for row in self.rows] for n in (1, 2, 3, 7))
        parse: dict[str, list[Any]] = {
            "lemmas": [word if it == "_" else it for word, it in zip(words, lemmas, strict=True)],
            "tags": tags,
            "heads": self.heads,
            "relations": relations,
        }
        if None not in self.heads:
            fields["parse"] = parse
        if self.brackets and "parse" in fields and not ours:
            columns = parse | {"words": words}
            fields["mentions"] = reduced_mentions(self.brackets.finish(), self.tokens, columns)
        elif self.brackets:
            fields["mentions"] = whole_mentions(self.brackets.finish(), self.tokens)
        return fields

    def _add_sentence(self, lines: Lines) -> None:
        first = len(self.tokens)
        rows = [self._split(number, line) for number, line in lines]
        joined, last_part, shared = False, 0, {}  # of the multiword token being read
        for place, (where, identifier, row, misc) in enumerate(rows):
            here, number = len(self.tokens), int(identifier[1])
            if identifier[2] == "-":
                last_part, shared = int(identifier[3]), misc
                parts = rows[place + 1 : place + 2 + last_part - number]
                # "don't" holds "do" and "n't"; French "du" does not hold "de" and "le".
                joined = "".join(part[2][1] for part in parts) == row[1]
                continue
            if not identifier[2]:
                if number != here - first + 1:
                    raise InputError(f"{where}: word {number} is out of order. Renumber the words.")
                if number < last_part:
                    misc = misc | {"SpaceAfter": "No" if joined else "Yes"}
                self._add_word(row, misc | shared if number == last_part else misc)
                head = int(row[6]) if re.fullmatch("[0-9]{1,6}", row[6]) else None
                if head is not None and head > len(rows):
                    raise InputError(f"{where}: the sentence has no word {head}. Mend the head.")
                self.heads.append(None if head is None else first + head - 1 if head else -1)
            if self.brackets and "Entity" in misc:
                self.brackets.read(misc["Entity"], range(here, len(self.tokens)), where)
        self.sentences.append(self.tokens[first:])

    def _split(self, number: int, line: str) -> tuple[str, re.Match[str], list[str], dict]:
        where, row = f"{self.source}, line {number}", line.rstrip(" \t").split("\t")
        if len(row) != 10 or not (identifier := _ID.fullmatch(row[0])):
            raise InputError(
                f"{where}: this is no CoNLL-U word line. It needs a number and nine more "
                "columns, with tabs between them."
            )
        return where, identifier, row, dict(item.partition("=")[::2] for item in row[9].split("|"))

    def _add_word(self, row: list[str], misc: dict[str, str]) -> None:
        for column, name in ((1, "Text"), (2, "Lemma")):
            if f"Exact{name}" in misc:
                row[column] = unescape(misc[f"Exact{name}"])
        before = self.gap + unescape(misc.get("SpacesBefore", ""))
        start = self.length + len(before)
        self.length = start + len(row[1])
        self.pieces += [before, row[1]]
        self.tokens.append((start, self.length))
        self.rows.append(row)
        self.exact_gap = "SpacesAfter" in misc
        self.gap = unescape(misc.get("SpacesAfter", "" if misc.get("SpaceAfter") == "No" else " "))


def _described(comments: dict[str, str], *, ours: bool) -> dict[str, Any]:
    """The id, date and other fields that the comments give."""
    fields = {"id": comments.get("newdoc id")}
    if not ours:
        return fields
    try:
        return fields | dict(json.loads(comments.get("document", "{}")))
    except (ValueError, TypeError, RecursionError):
        return fields
