"""CoNLL-2012: a word a line, with chain brackets in the last column."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from graphcoref.data import Span
from graphcoref.errors import InputError
from graphcoref.formats.decoding import split_lines
from graphcoref.formats.escapes import unescape
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File

_BEGIN = re.compile(r"#\s*begin document\s*\(?(.*?)\)?(?:;\s*(?:part\s*(\S+))?)?\s*$")
_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_TREEBANK_SIGNS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "/.": ".", "/?": "?"}
_WORD, _TAG, _KINDS, _SPEAKER = 3, 4, 8, 9

Rows = list[tuple[str, list[str]]]  # each line's place and columns; none between sentences


def read_conll2012(file: File, options: ReadOptions) -> Iterator[Record | InputError]:
    """A record for each document or part. Its words are joined by spaces."""
    for name, source, rows in _split_documents(file):
        ours = any(row[_SPEAKER : _SPEAKER + 1] == ["graphcoref"] for _, row in rows[:1])
        try:
            fields = _words(rows, ours=ours)
            fields["id"] = unquote(name) if ours else name
            if options.keep_mentions:
                tokens = [token for sentence in fields["sentences"] for token in sentence]
                prefix = f"{file.name}/" if ours else ""
                fields["mentions"] = _mentions([each for each in rows if each[1]], tokens, prefix)
        except InputError as error:
            yield error
        else:
            # The format's chain numbers hold within a document; ours hold for the file.
            yield Record(fields, source, file.name, cross_document=ours)


def _split_documents(file: File) -> list[tuple[str, str, Rows]]:
    documents: list[tuple[str, str, Rows]] = []
    for number, line in enumerate(split_lines(file.text), 1):
        where = f"{file.source}, line {number}"
        if begin := _BEGIN.match(line[:2000]):
            part = (begin[2] or "").lstrip("0")
            documents.append((f"{begin[1]}-part{part}" if part else begin[1], where, []))
        elif line.strip() and not line.startswith("#") and not documents:
            raise InputError(
                f'{where}: no "#begin document (name); part 000" precedes it. Add one.'
            )
        elif documents and not line.startswith("#"):
            documents[-1][2].append((where, line.split()))
    return documents


def _words(rows: Rows, *, ours: bool) -> dict[str, Any]:
    words: list[str] = []
    sentences: list[list[Span]] = [[]]
    length = 0
    for where, row in rows:
        if not row:
            sentences.append([])
            continue
        if len(row) <= _WORD + 1:
            raise InputError(
                f"{where}: it has {len(row)} columns. CoNLL-2012 has the word in the fourth and "
                "chains in the last; a key without words is for `graphcoref score`."
            )
        words.append(unescape(row[_WORD]) if ours else _TREEBANK_SIGNS.get(row[_WORD], row[_WORD]))
        sentences[-1].append((length, length + len(words[-1])))
        length += len(words[-1]) + 1
    return {"text": " ".join(words), "sentences": sentences}


def _mentions(rows: Rows, tokens: list[Span], prefix: str) -> list[dict[str, Any]]:
    mentions = []
    unclosed: dict[str, list[int]] = defaultdict(list)
    for last, (where, row) in enumerate(rows):
        for opening, closes_too, closing in _BRACKET.findall(row[-1]):
            chain = opening or closing
            if opening:
                unclosed[chain].append(last)
            if closing or closes_too:
                if not unclosed[chain]:
                    raise InputError(f'{where}: "{chain})" closes no mention. Mend the brackets.')
                first = unclosed[chain].pop()
                label = _label(rows[first][1], chain, one_word=first == last)
                mentions.append(
                    {
                        "start": tokens[first][0],
                        "end": tokens[last][1],
                        "kind": "event" if label == "event" else "entity",
                        "type": label,
                        "chain": prefix + chain,
                    }
                )
    for chain, starts in unclosed.items():
        if starts:
            raise InputError(f'{rows[starts[0]][0]}: "({chain}" is never closed. Close it.')
    return sorted(mentions, key=lambda mention: (mention["start"], mention["end"]))


def _label(row: list[str], chain: str, *, one_word: bool) -> str | None:
    """The word "event" or an entity type, as far as the row tells."""
    if row[_SPEAKER : _SPEAKER + 1] == ["graphcoref"]:
        return dict(item.partition(":")[::2] for item in row[_KINDS].split("|")).get(chain)
    return "event" if one_word and row[_TAG].startswith("VB") else None  # as OntoNotes marks them
