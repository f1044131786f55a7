"""What an article attributes to its sources, and to whom. In doubt, a quote has no speaker."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphcoref.data import Quote
from graphcoref.findings.cues import Cue, find_cues
from graphcoref.findings.reported import reported_by
from graphcoref.findings.sources import actor_of, entity_at, signer_of, subject_of
from graphcoref.findings.tree import Tree
from graphcoref.findings.words import SPEECH_NOUNS
from graphcoref.parsers.quotation_marks import marked, paragraphs

SHORT = 4  # fewer words than this, with no word of speech near, are a name or a scare quote

# As under an embedded tweet: "— Ana Ruiz (@anaruiz) May 4, 2024".
_SIGNATURE = re.compile(r"[—–] ?([^—–\n(,]{1,50}?)(?:, [^\n(]{1,12})? ?\(@\w+\) \w+ \d{1,2}, \d{4}")


class _Said(NamedTuple):
    tokens: range
    source: int | None
    direct: bool = True


class _Paragraph(NamedTuple):
    cues: list[Cue]
    quoted: set[int]
    last: int | None  # who had the word as it began
    said: list[_Said]  # its direct quotes so far


def find_quotes(tree: Tree, chains: Sequence[str]) -> list[Quote]:
    """A document's quotes in order. `chains` has the chain id of each of its mentions."""
    document, mentions = tree.document, tree.document.mentions or ()
    entities = {
        token: position
        for position, mention in sorted(enumerate(mentions), key=lambda m: m[1].start - m[1].end)
        for token in tree.tokens_of(mention)
        if mention.kind == "entity" and mention.type != "time"
    }
    quotes = {}
    for tokens, source, direct in _all_said(tree):
        mention = None if source is None else entity_at(tree, source, entities)
        if source is not None and not direct and not _can_speak(tree, source):
            mention = None  # anything can be quoted, but "the figures suggest" names no source
        start, end = document.tokens[tokens[0]][0], document.tokens[tokens[-1]][1]
        speaker = None if mention is None else chains[mention]
        quotes[start, -end] = Quote(document.id, start, end, speaker, direct)
    return [quotes[place] for place in sorted(quotes)]


def speakers_at(quotes: Sequence[Quote], offsets: Sequence[int]) -> list[str | None]:
    """The speaker of the innermost quote around each offset."""
    order = sorted(offsets)
    found: dict[int, str | None] = {}
    for quote in quotes:
        inside = order[bisect_left(order, quote.start) : bisect_left(order, quote.end)]
        found |= dict.fromkeys(inside, quote.speaker)
    return [found.get(offset) for offset in offsets]


def _can_speak(tree: Tree, token: int) -> bool:
    named = tree.tags[token] == "PROPN"
    return named or tree.types.get(token) != "other" or tree.lemma(token) in SPEECH_NOUNS


def _all_said(tree: Tree) -> Iterator[_Said]:
    last = None
    for tokens in paragraphs(tree.document):
        if signed := _signed(tree, tokens):
            yield signed
            continue
        spans = [span for span in marked(tree.document, tokens) if tree.trimmed(span)]
        quoted = {token for span in spans for token in span}
        paragraph = _Paragraph(list(find_cues(tree, tokens, quoted)), quoted, last, [])
        for span in spans:
            paragraph.said.extend(filter(None, [_direct(tree, span, paragraph)]))
        yield from paragraph.said
        for cue in paragraph.cues:
            yield from (_Said(each, cue.source, False) for each in reported_by(tree, cue, quoted))
        spoken = [(x.tokens[0], x.source) for x in paragraph.said] + list(paragraph.cues)
        last = max(spoken, key=lambda each: each[0], default=(0, None))[1]


def _signed(tree: Tree, paragraph: range) -> _Said | None:
    document = tree.document
    start, end = document.tokens[paragraph[0]][0], document.tokens[paragraph[-1]][1]
    found = _SIGNATURE.search(document.text, start, end)
    if found and (tokens := document.tokens_between(start, found.start())):
        return _Said(tokens, document.tokens_between(*found.span(1))[-1])
    return None


def _direct(tree: Tree, span: range, paragraph: _Paragraph) -> _Said | None:
    inner = tree.trimmed(span)
    words = [tree.document.words[each] for each in inner if tree.is_word(each)]
    capitals = all(word[0].isupper() or len(word) < 4 for word in words) and words[-1][0].isupper()
    if capitals and (len(words) > 1 or tree.tags[inner[0]] == "PROPN"):
        return None  # the name of a book or a programme
    around = range(tree.sentence(inner[0]).start, tree.sentence(inner[-1]).stop)
    if near := [cue for cue in paragraph.cues if cue.token in around]:
        return _Said(span, min(near, key=lambda cue: _distance(tree, cue, span)).source)
    if len(words) < SHORT:
        return None
    if (signer := signer_of(tree, span, paragraph.quoted)) is not None:
        return _Said(span, signer)
    if any(tree.is_word(each) and each not in paragraph.quoted for each in around):
        return _Said(span, _in_the_sentence(tree, inner, paragraph))
    later = [cue.source for cue in paragraph.cues if cue.token > span[0]]
    return _Said(span, next(iter(_earlier(tree, span[0], paragraph) + later), paragraph.last))


def _in_the_sentence(tree: Tree, inner: range, paragraph: _Paragraph) -> int | None:
    """The source of a quotation in a sentence with no word of speech: "Ruiz fired back: …"."""
    top = next(each for each in inner if tree.heads[each] not in inner)
    verb = tree.heads[top]
    subject = None if verb < 0 else subject_of(tree, verb, paragraph.quoted)
    if subject is not None and tree.word(inner[0] - 2) in (":", ","):
        return subject
    actor = actor_of(tree, inner[0], paragraph.quoted)
    if actor is not None and tree.types[actor] == "person":
        return actor
    return next(iter(_earlier(tree, inner[0], paragraph)), actor)


def _earlier(tree: Tree, token: int, paragraph: _Paragraph) -> list[int | None]:
    """Who had the word before a token of the paragraph, if anybody did."""
    # A quote counts from its sentence's end: “No,” Ruiz said, according to the radio. “Never.”
    said = [each for each in paragraph.said if each.source is not None]
    spoken = [(tree.sentence(each.tokens[-1]).stop, each.source) for each in said]
    spoken += [(cue.token, cue.source) for cue in paragraph.cues if cue.token < token]
    return [source for _, source in sorted(spoken, key=lambda each: each[0])[-1:]]


def _distance(tree: Tree, cue: Cue, span: range) -> tuple[bool, int]:
    """A cue after the quotation counts as near only if it follows at once."""
    is_noun = tree.tags[cue.token] == "NOUN"
    if cue.token < span[0]:
        # As in: Ruiz said that the police tried to maintain "a safe zone".
        weak = tree.lemma(cue.token) != "say" and not tree.is_finite(cue.token)
        return is_noun, min(span[0] - cue.token, 30) + 30 * (weak and cue.token < span[0] - 2)
    gap = min(cue.token, cue.source) - span[-1]
    relays = tree.word(cue.token) == "according" or tree.lemma(cue.token) == "report"
    return is_noun, gap if gap < 5 and not relays else 60 + gap
