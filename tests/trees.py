"""Correct parses, written compactly."""

from graphcoref.data import Document, MentionSpan, Parse


def parsed(notation):
    """A sentence from `word/TAG/head/relation[/lemma]` items; heads count from 1, as in CoNLL-U."""
    rows = [item.split("/") for item in notation.split()]
    tokens, start = [], 0
    for word, *_ in rows:
        tokens.append((start, start + len(word)))
        start += len(word) + 1
    parse = Parse(
        lemmas=tuple(row[4] if len(row) > 4 else row[0] for row in rows),
        tags=tuple(row[1] for row in rows),
        heads=tuple(int(row[2]) - 1 for row in rows),
        relations=tuple(row[3] for row in rows),
    )
    return Document("d", " ".join(row[0] for row in rows), sentences=(tuple(tokens),), parse=parse)


def mention(document, text, kind="entity", type=None):
    start = f" {document.text} ".index(f" {text} ")
    return MentionSpan(start, start + len(text), kind, type)
