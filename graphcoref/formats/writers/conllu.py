"""CorefUD: CoNLL-U with mentions in `Entity=`, as udapi and the CorefUD scorer read it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from graphcoref.data import Chain, Document, Mention, Result
from graphcoref.data.records import plain
from graphcoref.formats.brackets import Bracket, by_token, tokenised_documents, within_sentence
from graphcoref.formats.escapes import escape
from graphcoref.registry import writers

Entities = dict[str, tuple[str, Chain]]  # by chain id: its id in the file, and the chain


@writers.register(".conllu")
def write_conllu(result: Result) -> str:
    """Entity en is `result.chains[n - 1]`. Text, offsets and parses survive exactly."""
    entities = {chain.id: (f"e{number}", chain) for number, chain in enumerate(result.chains, 1)}
    return "".join(
        f"{line}\n"
        for number, (document, mentions) in enumerate(tokenised_documents(result), 1)
        for line in _lines(document, number, by_token(_brackets(document, mentions, entities)))
    )


def _lines(document: Document, number: int, marks: dict[int, list[str]]) -> Iterator[str]:
    described = {"id": document.id, "date": document.date, "meta": plain(document.meta, "meta")}
    yield f"# newdoc id = {escape(document.id)}"
    yield "# global.Entity = eid-etype-head-other"
    yield "# generator = graphcoref"
    yield f"# document = {json.dumps(described)}"
    for sentence, (first, stop) in enumerate(pairwise(document.sentence_starts), 1):
        if first < stop:
            rows = [_row(document, token, first, marks[token]) for token in range(first, stop)]
            text = "".join(row[1] + ("" if "SpaceAfter=No" in row[9] else " ") for row in rows)
            yield f"# sent_id = d{number}-s{sentence}"
            yield f"# text = {text.rstrip()}"
            yield from map("\t".join, rows)
            yield ""


def _row(document: Document, token: int, first: int, marks: list[str]) -> list[str]:
    tokens, text, parse = document.tokens, document.text, document.parse
    is_last = token + 1 == len(tokens)
    gap = text[tokens[token][1] : len(text) if is_last else tokens[token + 1][0]]
    misc = {"Entity": "".join(marks)}
    if not gap:
        misc["SpaceAfter"] = "No"
    elif gap != " " or is_last:
        misc["SpacesAfter"] = escape(gap)
    if token == 0:
        misc["SpacesBefore"] = escape(text[: tokens[0][0]])

    def cell(name: str, value: str) -> str:
        shown = _cell(value)
        misc[f"Exact{name}"] = escape(value) if shown != value or value == "_" else ""
        return shown

    word, lemma, tag, head, relation = cell("Text", document.words[token]), "_", "_", "_", "_"
    if parse:
        lemma, tag = cell("Lemma", parse.lemmas[token]), _cell(parse.tags[token])
        head = str(0 if parse.heads[token] < 0 else parse.heads[token] - first + 1)
        relation = _cell(parse.relations[token])
    notes = "|".join(f"{name}={value}" for name, value in sorted(misc.items()) if value)
    return [str(token - first + 1), word, lemma, tag, "_", "_", head, relation, "_", notes or "_"]


def _cell(value: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", value).strip() or "_"


def _brackets(document: Document, mentions: list[Mention], entities: Entities) -> Iterator[Bracket]:
    by_chain = defaultdict(list)
    for mention in mentions:
        by_chain[mention.chain].append(mention)
    for chain_id, members in by_chain.items():
        name, chain = entities[chain_id]
        label = "event" if chain.kind == "event" else chain.type or members[0].type or ""
        for mention, parts in _place(members, document):
            fields = f"{label}-{_head(parts, document)}{_other(mention, parts, label, document)}"
            for number, part in enumerate(parts, 1):
                mark = f"{name}[{number}/{len(parts)}]" if len(parts) > 1 else name
                yield Bracket(part, f"{mark}-{fields}", mark)


def _place(members: list[Mention], document: Document) -> Iterator[tuple[Mention, list[range]]]:
    """The tokens of one chain's mentions, shortened where brackets would be ambiguous."""
    enclosing: list[int] = []  # where the mentions that are still open stop
    free_from = 0  # the parts of two discontinuous mentions must not alternate
    covers = [
        within_sentence(document.tokens_between(each.start, each.end), document) for each in members
    ]
    order = sorted(zip(covers, members, strict=True), key=lambda it: (it[0].start, -it[0].stop))
    for cover, mention in order:
        while enclosing and enclosing[-1] <= cover.start:
            enclosing.pop()
        cover = range(cover.start, min([cover.stop, *enclosing[-1:]]))
        enclosing.append(cover.stop)
        parts = [document.tokens_between(*piece) for piece in mention.spans]
        apart = all(parts) and all(left.stop < right.start for left, right in pairwise(parts))
        if len(parts) > 1 and apart and free_from <= cover.start and parts[-1].stop <= cover.stop:
            free_from = cover.stop
            yield mention, parts
        else:
            yield mention, [cover]


def _head(parts: list[range], document: Document) -> int:
    """The head's place among the mention's words, from 1."""
    tokens = [token for part in parts for token in part]
    heads = document.parse.heads if document.parse else None
    return next((n for n, token in enumerate(tokens, 1) if heads and heads[token] not in tokens), 1)


def _other(mention: Mention, parts: list[range], label: str, document: Document) -> str:
    """What the brackets and the entity's type do not tell of a mention."""
    notes = []
    pieces = [(document.tokens[part[0]][0], document.tokens[part[-1]][1]) for part in parts]
    told = (pieces[0][0], pieces[-1][1], tuple(pieces) if len(pieces) > 1 else ())
    if told != (mention.start, mention.end, mention.spans):
        offsets = [mention.start, mention.end, *(end for span in mention.spans for end in span)]
        notes.append("offsets:" + "_".join(map(str, offsets)))
    if mention.type and mention.type != label:
        notes.append(f"type:{mention.type}")
    return f"-{','.join(notes)}" if notes else ""
