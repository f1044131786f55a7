"""The checks that every document passes, wherever it comes from."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from graphcoref.data import limits
from graphcoref.data.documents import (
    ENTITY_TYPES,
    KINDS,
    STATUSES,
    Document,
    MentionSpan,
    Parse,
    Span,
)
from graphcoref.errors import InputError, suggest


def check_document(document: Document) -> Document:
    """Returns an input if it is within the limits, and its offsets and parse are sound."""
    where = _where(document)
    check_length(document.text, where)
    for number, sentence in enumerate(document.sentences or (), 1):
        if len(sentence) > limits.SENTENCE_TOKENS:
            raise InputError(
                f"{where}: sentence {number} has {len(sentence):,} tokens, and the limit is "
                f"{limits.SENTENCE_TOKENS:,}. Split it."
            )
    check_structure(document)
    return document


def check_structure(document: Document) -> None:
    """Refuses tokens, a parse or mentions that do not fit the text."""
    where = _where(document)
    _check_spans(document.tokens, document.text, f"{where}: the token")
    if document.parse is not None:
        _check_parse(document, document.parse, where)
    for mention in document.mentions or ():
        _check_mention(mention, document, where)


def check_length(text: str, where: str) -> None:
    """Refuses a text that is too long for one document."""
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InputError(
            f"{where}: {len(text):,} characters are more than the "
            f"{limits.DOCUMENT_CHARACTERS:,} that a document may have. Split it."
        )


def check_unique_ids(documents: Iterable[Document]) -> None:
    """Refuses two documents with one id, naming both."""
    sources: dict[str, str] = {}
    for number, document in enumerate(documents, 1):
        source = document.source or f"document {number}"
        if document.id in sources:
            raise InputError(
                f'{sources[document.id]} and {source} both have the id "{document.id}". '
                "Give each document an id of its own."
            )
        sources[document.id] = source


def _where(document: Document) -> str:
    return document.source or f'document "{document.id}"'


def _check_spans(spans: Sequence[Span], text: str, what: str) -> None:
    reached = 0
    for start, end in spans:
        if start < 0 or end > len(text):
            raise InputError(
                f"{what} at {start}-{end} lies outside the text of {len(text)} characters. "
                "Offsets count Unicode code points from 0, end exclusive."
            )
        if end <= start:
            raise InputError(f"{what} at {start}-{end} is empty. Its end must follow its start.")
        if start < reached:
            raise InputError(f"{what} at {start}-{end} overlaps the one before. Put them in order.")
        reached = end


def _check_mention(mention: MentionSpan, document: Document, where: str) -> None:
    start, end = mention.start, mention.end
    what = f"{where}: the mention at {start}-{end}"
    _check_spans([(start, end)], document.text, f"{where}: the mention")
    _check_spans(mention.spans, document.text, f"{what} has a piece that")
    if mention.spans and (mention.spans[0][0] < start or mention.spans[-1][1] > end):
        raise InputError(f'{what} has "spans" outside it. Keep them between its start and end.')
    if mention.kind not in KINDS:
        raise InputError(f'{what} has the kind "{mention.kind}". {suggest(mention.kind, KINDS)}')
    if mention.kind == "entity" and mention.type and mention.type not in ENTITY_TYPES:
        hint = suggest(mention.type, ENTITY_TYPES)
        raise InputError(f'{what} has the type "{mention.type}". {hint}')
    if mention.status and mention.status not in STATUSES:
        hint = suggest(mention.status, STATUSES)
        raise InputError(f'{what} has the status "{mention.status}". {hint}')
    pieces = mention.spans or [(start, end)]
    if document.sentences is None:
        covers_a_word = any(document.text[first:last].strip() for first, last in pieces)
    else:
        covers_a_word = any(document.tokens_between(*piece) for piece in pieces)
    if not covers_a_word:
        raise InputError(f"{what} covers no word. Mend its offsets, or remove it.")


def _check_parse(document: Document, parse: Parse, where: str) -> None:
    columns = (parse.lemmas, parse.tags, parse.heads, parse.relations)
    if document.sentences is None or {len(column) for column in columns} != {len(document.tokens)}:
        raise InputError(f"{where}: the parse needs one item for each token. Mend or remove it.")
    rooted = {-1}
    for number, (first, last) in enumerate(pairwise(document.sentence_starts), 1):
        for token in range(first, last):
            path: set[int] = set()
            while token not in rooted and token not in path:
                path.add(token)
                head = parse.heads[token]
                token = head if head == -1 or first <= head < last else token
            if token in path:
                raise InputError(
                    f"{where}: the heads of sentence {number} form no tree. "
                    "Mend or remove the parse."
                )
            rooted |= path
