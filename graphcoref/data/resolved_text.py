"""A document's text with names in place of its third-person pronouns."""

import re
from functools import cache

from graphcoref.data.chains import Chains, Mention
from graphcoref.data.documents import Document
from graphcoref.errors import InputError, suggest

# "I" and "you" stay, since their verbs would not agree with a name; so do reflexives.
_PERSONAL = {"he", "him", "she", "her", "it", "they", "them"}
_POSSESSIVE = {"his", "hers", "its", "their", "theirs"}
_NO_NAMES = re.compile(
    r"i|me|my|mine|we|us|ours?|you|yours?|\w+sel(f|ves)|this|that|these|those|who|whom|whose|which"
)
_CONTRACTION = re.compile(r"['’](re|ve|ll)\b")
_SPELLED_OUT = {"re": " are", "ve": " have", "ll": " will"}
# Without a parse, "her" is possessive before a word that is none of these.
_STARTS_NOUN_PHRASE = re.compile(
    r"\s+(?!(a|an|the|and|or|but|to|in|on|at|of|for|with|from|by|about|as|that|if|when|again"
    r"|up|out|back|yesterday|today)\b)\w"
)


class Rewriter:
    """Rewrites the documents of one result."""

    def __init__(self, result: Chains) -> None:
        self._documents = {document.id: document for document in result.documents}
        self._chains = {chain.id: chain for chain in result.chains}
        self._name = cache(self._build_name)
        self._pronouns: dict[str, list[Mention]] = {name: [] for name in self._documents}
        for mention in sorted(result.mentions, key=lambda mention: mention.start):
            if mention.kind == "entity" and _form(mention.text) in _PERSONAL | _POSSESSIVE:
                self._pronouns[mention.document].append(mention)

    def text(self, document_id: str) -> str:
        """The whole text of a document, resolved."""
        if document_id not in self._documents:
            hint = suggest(str(document_id), list(self._documents)[:20])
            raise InputError(f'the result has no document "{document_id}". {hint}')
        document = self._documents[document_id]
        return self._rewrite(document, 0, len(document.text), ())

    def _rewrite(self, document: Document, start: int, end: int, naming: tuple[str, ...]) -> str:
        """`naming` has the chains whose names are being built; none may contain itself."""
        pieces = []
        for pronoun in self._pronouns[document.id]:
            if pronoun.start < start or pronoun.end > end or pronoun.chain in naming:
                continue
            if name := self._name(pronoun.chain, naming):
                pieces += [document.text[start : pronoun.start], _inflect(name, pronoun, document)]
                start = pronoun.end
                if contraction := _CONTRACTION.match(document.text, start, end):
                    pieces.append(_SPELLED_OUT[contraction[1]])
                    start = contraction.end()
        return "".join([*pieces, document.text[start:end]])

    def _build_name(self, chain_id: str, naming: tuple[str, ...]) -> str | None:
        chain = self._chains[chain_id]
        named = [mention for mention in chain.mentions if not _is_pronoun(mention.text)]
        if not named or len(naming) > 3:
            return None
        source = next((mention for mention in named if mention.text == chain.name), None)
        if source is None and not _is_pronoun(chain.name):
            return chain.name
        source = source or named[0]
        document = self._documents[source.document]
        # The name may hold a pronoun itself: "her company" becomes "Ana's company".
        name = self._rewrite(document, source.start, source.end, (*naming, chain_id))
        tokens = document.tokens_between(source.start, source.end)
        if document.parse and len(tokens) == 1 and document.parse.tags[tokens[0]] == "NOUN":
            return f"the {name if name.isupper() else name.lower()}"
        return " ".join(name.split())


def _form(text: str) -> str:
    return text if text.isupper() and len(text) > 1 else text.lower()  # "IT" and "US" are names


def _is_pronoun(text: str) -> bool:
    return _form(text) in _PERSONAL | _POSSESSIVE or bool(_NO_NAMES.fullmatch(_form(text)))


def _inflect(name: str, pronoun: Mention, document: Document) -> str:
    form = _form(pronoun.text)
    if pronoun.text[0].isupper() and name.split(" ")[0].islower():
        name = name[0].upper() + name[1:]
    elif pronoun.text[0].islower() and name.startswith(("The ", "A ", "An ")):
        name = name[0].lower() + name[1:]
    if form not in _POSSESSIVE and not (form == "her" and _owns(pronoun, document)):
        return name
    name = re.sub(r"['’]s?$", "", name)
    return name + ("'" if form.startswith("their") and name.endswith("s") else "'s")


def _owns(pronoun: Mention, document: Document) -> bool:
    tokens = document.tokens_between(pronoun.start, pronoun.end)
    if document.parse and tokens:
        return "poss" in document.parse.relations[tokens[0]]
    return _STARTS_NOUN_PHRASE.match(document.text, pronoun.end) is not None
