"""Mentions as a tag on each token: outside, or the beginning or inside of either kind."""

from collections.abc import Iterator

import numpy as np

from graphcoref.data import KINDS, Document, LabelledDocument
from graphcoref.parsers.heads import head_token, parse_of

OUTSIDE = 0
BEGIN = {kind: 1 + 2 * index for index, kind in enumerate(KINDS)}
INSIDE = {kind: tag + 1 for kind, tag in BEGIN.items()}
TAG_COUNT = 1 + 2 * len(KINDS)
# ECB+ marks relative pronouns; GUM does not.
UNSETTLED = ("who", "whom", "whose", "which", "that")


def allowed_tags(labelled: LabelledDocument) -> np.ndarray:
    """Which tags (tokens, TAG_COUNT) agree with the labels. Where labels are silent, several do."""
    document = labelled.document
    mentions = document.mentions or ()
    allowed = np.zeros((len(document.tokens), TAG_COUNT), dtype=bool)
    if labelled.borrowed:
        return _loosely_allowed(document, complete=labelled.validated != frozenset())
    allowed[:, OUTSIDE] = True
    for kind in set(KINDS) - {mention.kind for mention in mentions}:
        allowed[:, [BEGIN[kind], INSIDE[kind]]] = True
    if labelled.validated is not None:
        for sentence in set(range(len(document.sentences or ()))) - labelled.validated:
            allowed[slice(*document.sentence_starts[sentence : sentence + 2])] = True
    # Tags cannot nest, so the longest mention is written last.
    for mention in sorted(mentions, key=lambda mention: mention.end - mention.start):
        for start, end in mention.spans or [(mention.start, mention.end)]:
            for place, token in enumerate(document.tokens_between(start, end)):
                allowed[token] = np.arange(TAG_COUNT) == (INSIDE if place else BEGIN)[mention.kind]
    return allowed


def _loosely_allowed(document: Document, *, complete: bool) -> np.ndarray:
    """Corpora differ on where spans end and on abstract nouns, so only the rest is learned.

    That is: which pronouns are mentions, that people, places and so on lie in one, and that a
    name hangs together. Unless the labels are `complete`, an unmarked pronoun may be a mention.
    """
    pronouns = np.array(parse_of(document).tags) == "PRON"
    allowed = ~(pronouns & complete)[:, None] | (np.arange(TAG_COUNT) == OUTSIDE)
    allowed[np.isin(parse_of(document).lemmas, UNSETTLED)] = True
    for mention in document.mentions or ():
        head = head_token(document, mention)
        if pronouns[head] or mention.type != "other":
            allowed[head] = np.isin(range(TAG_COUNT), [BEGIN[mention.kind], INSIDE[mention.kind]])
        name = document.tokens_between(mention.start, mention.end)
        if mention.type in ("organization", "place"):  # a person's name may take in a title
            allowed[name.start + 1 : name.stop] = np.arange(TAG_COUNT) == INSIDE[mention.kind]
    return allowed


def best_tags(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Viterbi over all sentences at once: INSIDE only ever follows a tag of its own kind.

    `scores` (tokens, TAG_COUNT) are log probabilities, and `lengths` those of the sentences.
    """
    moves = np.zeros((TAG_COUNT, TAG_COUNT))
    for kind, inside in INSIDE.items():
        moves[:, inside] = -np.inf
        moves[[BEGIN[kind], inside], inside] = 0
    starts = lengths.cumsum() - lengths
    totals, came_from = scores + moves[OUTSIDE], np.zeros(scores.shape, dtype=int)
    steps = [starts[lengths > step] + step for step in range(1, lengths.max(initial=0))]
    for tokens in steps:
        paths = totals[tokens - 1, :, None] + moves
        totals[tokens], came_from[tokens] = scores[tokens] + paths.max(axis=1), paths.argmax(axis=1)
    tags = totals.argmax(axis=1)
    for tokens in reversed(steps):
        tags[tokens - 1] = came_from[tokens, tags[tokens]]
    return tags


def tagged_spans(tags: np.ndarray) -> Iterator[tuple[int, int, str]]:
    """The first token, last token and kind of each mention in a valid run of tags."""
    edges = np.append(np.flatnonzero(~np.isin(tags, list(INSIDE.values()))), len(tags))
    for first, stop in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True):
        if tags[first] != OUTSIDE:
            yield first, stop - 1, KINDS[tags[first] // 2]
