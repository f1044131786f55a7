"""Paragraphs, and the stretches of them that stand in quotation marks."""

from collections.abc import Iterator

from graphcoref.data import Document

OPENING, CLOSING = frozenset({"“", "``", "«", "„"}), frozenset({"”", "''", "»"})


def paragraphs(document: Document) -> Iterator[range]:
    """Runs of sentences with no blank line between them."""
    start, tokens = 0, document.tokens
    for first in document.sentence_starts[1:]:
        gap = document.text[tokens[first - 1][1] : tokens[first][0]] if first < len(tokens) else ""
        if first == len(tokens) or len(gap.splitlines()) > 1:
            yield range(start, first)
            start = first


def marked(document: Document, paragraph: range) -> Iterator[range]:
    """Tokens from each opening mark to the closing one, or else to the end of the paragraph."""
    opened = None
    for token in paragraph:
        word, (start, end) = document.words[token], document.tokens[token]
        before, after = document.text[start - 1 : start].strip(), document.text[end : end + 1]
        opens = word in OPENING
        if word == '"':
            # It leans on the words that it quotes; if on both or neither, it alternates.
            opens = opened is None if bool(before) == bool(after.strip()) else not before
        elif not opens and word not in CLOSING:
            continue
        if opened is not None:
            yield range(opened, token + (not opens))
        opened = token if opens else None
    if opened is not None:
        yield range(opened, paragraph.stop)
