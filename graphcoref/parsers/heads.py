"""From a mention to its head word, and from a head word to its whole phrase."""

from bisect import bisect_left

from graphcoref.data import Document, MentionSpan, Parse
from graphcoref.errors import InputError

_FUNCTION_TAGS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PUNCT", "SCONJ"})
# What hangs from a predicate ("Acme is a bank, he said") without being part of its noun phrase.
_CLAUSAL = frozenset({"advcl", "aux", "cop", "csubj", "mark", "nsubj", "obl", "parataxis"})


def parse_of(document: Document) -> Parse:
    """The document's parse, which must be there."""
    if document.parse is None:
        raise InputError(f"{document.id}: not parsed yet. Pass it through Parser.parse first.")
    return document.parse


def mention_tokens(document: Document, mention: MentionSpan) -> list[int]:
    """The tokens that a mention overlaps, without those in the gaps of a discontinuous one."""
    pieces = mention.spans or [(mention.start, mention.end)]
    return [token for piece in pieces for token in document.tokens_between(*piece)]


def head_token(document: Document, mention: MentionSpan) -> int:
    """The mention's token that the others depend on; the nearest, if it covers only space."""
    tokens = mention_tokens(document, mention)
    if len(tokens) == 1:
        return tokens[0]
    if not document.tokens:
        raise InputError(f"{document.id}: has a mention but no words. Remove the mention.")
    if not tokens:
        return min(bisect_left(document.tokens, (mention.start,)), len(document.tokens) - 1)
    parse, inside = parse_of(document), set(tokens)
    content = [token for token in tokens if parse.tags[token] not in _FUNCTION_TAGS] or tokens
    tops = [token for token in content if parse.heads[token] not in inside] or content
    # Several tops are no subtree: a verb phrase then leads with its head, and a name ends with it.
    verbs = [token for token in tops if parse.tags[token] == "VERB"]
    return verbs[0] if verbs and mention.kind == "event" else tops[-1]


def name_end(document: Document, token: int) -> int:
    """The last word of the name that a noun starts or is the title of; else the token itself."""
    tags, end = parse_of(document).tags, document.sentence_starts[document.sentence_of(token) + 1]
    while tags[token] in ("NOUN", "PROPN") and token + 1 < end and tags[token + 1] == "PROPN":
        token += 1
    return token


def phrase(document: Document, token: int) -> range:
    """The tokens that a word heads, without a leading preposition or punctuation at the edges."""
    parse, sentence = parse_of(document), document.sentence_of(token)
    children: dict[int, list[int]] = {}
    for child in range(*document.sentence_starts[sentence : sentence + 2]):
        children.setdefault(parse.heads[child], []).append(child)
    own = {child: parse.relations[child].partition(":")[0] for child in children.pop(token, [])}
    outside = {"punct", "cc", "case"} | (_CLAUSAL if "cop" in own.values() else set())
    members = [child for child, relation in own.items() if relation not in outside]
    for member in members:  # grows as it goes: a breadth-first walk
        members += children.pop(member, [])
    words = [token, *(member for member in members if parse.relations[member] != "punct")]
    end = max(words) + 1
    inner = document.words[min(words) : end]
    unclosed = inner.count("(") > inner.count(")")
    return range(min(words), end + (unclosed and document.words[end : end + 1] == [")"]))
