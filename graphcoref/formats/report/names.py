"""The proper names among a result's mentions: the wordings that a correction may speak of."""

from collections import Counter, defaultdict

from graphcoref.data import Document, Mention, Result
from graphcoref.data.corrections import trimmed, wording_key


def proper_names(result: Result) -> dict[str, list[Mention]]:
    """Each name in its commonest spelling, with all the mentions that a rule about it reaches."""
    documents = {document.id: document for document in result.documents}
    worded = defaultdict(list)
    for mention in result.mentions:
        if not trimmed(mention.text).islower():
            worded[wording_key(mention.text)].append(mention)
    return {
        Counter(trimmed(mention.text) for mention in mentions).most_common(1)[0][0]: mentions
        for key, mentions in worded.items()
        if key and 2 * sum(_is_proper(documents[m.document], m) for m in mentions) >= len(mentions)
    }


def _is_proper(document: Document, mention: Mention) -> bool:
    """Whether its head is a proper noun. Without a parse, nothing counts as one."""
    if (parse := document.parse) is None:
        return False
    tokens = document.tokens_between(mention.start, mention.end)
    return any(parse.tags[at] == "PROPN" for at in tokens if parse.heads[at] not in tokens)
