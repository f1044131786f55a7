"""An entity's name. It does not depend on the order of the mentions."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from graphcoref.data import Document, MentionSpan
from graphcoref.findings.repairs import is_mistagged_name
from graphcoref.parsers import lexicon
from graphcoref.parsers.heads import head_token, mention_tokens, parse_of


class Wording(NamedTuple):
    """How one mention names its entity."""

    text: str
    tag: str
    headline: bool


def entity_name(wordings: Sequence[Wording]) -> str:
    """The fullest common form of an entity's proper name; else a noun; a pronoun only if forced."""
    if len({wording.text for wording in wordings}) == 1:
        return wordings[0].text
    best = max(map(_naming_power, wordings))
    candidates = [wording for wording in wordings if _naming_power(wording) == best]
    counts = Counter(wording.text for wording in candidates)
    in_prose = {wording.text for wording in candidates if not wording.headline}
    folded = Counter(wording.text.casefold() for wording in candidates)
    # One stray long span must not name a chain of hundreds.
    common = [text for text in counts if folded[text.casefold()] * 10 >= max(folded.values())]

    def merit(text: str) -> tuple[int, bool, int, int]:
        # "Lund" and "Ana" both speak for "Ana Lund".
        words = text.casefold().split()[:12]
        ends = range(len(words) + 1)
        parts = {" ".join(words[start:end]) for end in ends for start in range(end)}
        support = sum(folded[part] for part in parts | {text.casefold()})
        # Said once, "Ana Lund Tuesday" is no fuller form of a name that is said often.
        stray = folded[text.casefold()] == 1 and any(" " in p and folded[p] > 1 for p in parts)
        return 0 if stray else support, text in in_prose, counts[text], len(text)

    return max(sorted(common), key=merit)


def find_wording(document: Document, mention: MentionSpan) -> Wording:
    """The mention's words as a name, and the part of speech that they count as."""
    parse, head = parse_of(document), head_token(document, mention)
    pieces = mention.spans or [(mention.start, mention.end)]
    first = min(mention_tokens(document, mention), default=head)
    if first < head and parse.lemmas[first] in ("in", "on", "at"):
        pieces = [(max(start, document.tokens[first + 1][0]), end) for start, end in pieces]
    text = " ".join(word for start, end in pieces for word in document.text[start:end].split())
    end = document.sentence_starts[document.sentence_of(head) + 1]
    tag = parse.tags[head]
    if is_mistagged_name(mention, text, tag):
        tag = "PROPN"
    if text.lower() in lexicon.PRONOUNS and not (len(text) > 1 and text.isupper()):
        tag = "PRON"
    elif lexicon.TITLES.issuperset(text.lower().replace(".", "").split()):
        tag = "NOUN"
    elif tag == "PROPN":
        text = text.removesuffix("'s").removesuffix("’s").rstrip() or text
    return Wording(text, tag, headline=parse.tags[end - 1] != "PUNCT")


def _naming_power(wording: Wording) -> int:
    if wording.tag == "PROPN":
        return 3
    return 0 if wording.tag in ("PRON", "DET") else 2 if wording.tag == "NOUN" else 1
