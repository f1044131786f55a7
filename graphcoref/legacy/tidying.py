"""Rules that mend tagged entity mentions, where a tag for each token leaves them ragged."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from graphcoref.data import Document, MentionSpan
from graphcoref.parsers.heads import parse_of

LITTLE_TAGS = frozenset({"ADP", "CCONJ", "DET", "SCONJ"})
JOINTS = frozenset({",", ";", ":", "(", "-", "–", "—", "of", "where", "when"})
SPLIT_NAME = 4.0  # the cost, in log probability, of starting a mention in the middle of a name


def split_name_costs(document: Document) -> np.ndarray:
    """SPLIT_NAME (tokens,) for a proper noun that follows another, unless that is a title."""
    parse = parse_of(document)
    proper = np.array(parse.tags) == "PROPN"
    titles = [name.startswith("nmod") and name != "nmod:poss" for name in parse.relations]
    leading = proper & ~np.array(titles, dtype=bool)
    leading[np.array(document.sentence_starts[1:], dtype=int) - 1] = False
    return SPLIT_NAME * (proper & np.roll(leading, 1))


def tidied(document: Document, mentions: Sequence[MentionSpan]) -> Iterator[MentionSpan]:
    """The mentions, which are in order and apart, with no loose words and no half amounts."""
    tags, words = parse_of(document).tags, document.words
    taken = {
        t for m in mentions if m.kind == "event" for t in document.tokens_between(m.start, m.end)
    }

    def loose(token: int) -> bool:
        return tags[token] in LITTLE_TAGS or words[token] in JOINTS

    def one_amount(left: int, right: int) -> bool:
        if right == len(tags) or {left, right} & taken or tags[right] != "NUM":
            return False
        is_sign = unicodedata.category(words[left][-1]) == "Sc"
        together = document.sentence_of(left) == document.sentence_of(right)
        return together and (is_sign or (tags[left] == "NUM" and words[right].isalpha()))

    free = 0  # the first token that no earlier entity has
    for mention in mentions:
        if mention.kind == "event":
            yield mention
            continue
        tokens = document.tokens_between(mention.start, mention.end)
        first, last = max(tokens.start, free), tokens.stop - 1
        if first > last:
            continue
        # As in ECB+, times and places keep their preposition and article.
        setting = mention.type in ("time", "place")
        while first < last and (words[first] in JOINTS or (loose(first) and not setting)):
            first += 1
        while first < last and loose(last):
            last -= 1
        while first > free and one_amount(first - 1, first):
            first -= 1
        while one_amount(last, last + 1):
            last += 1
        free = last + 1
        yield replace(mention, start=document.tokens[first][0], end=document.tokens[last][1])
