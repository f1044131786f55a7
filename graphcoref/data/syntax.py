"""A parsed document as trees to walk, for the rules that read days and figures."""

from collections import defaultdict

from graphcoref.data.documents import Document, MentionSpan
from graphcoref.errors import InputError


class Syntax:
    """The parse's columns, with each token's dependents."""

    def __init__(self, document: Document) -> None:
        if (parse := document.parse) is None:
            raise InputError(f"{document.id}: not parsed yet. Pass it through Parser.parse first.")
        self.document = document
        self.heads, self.tags, self.relations = parse.heads, parse.tags, parse.relations
        self._lemmas = parse.lemmas
        self._dependents = defaultdict(list)
        for token, head in enumerate(parse.heads):
            self._dependents[head].append(token)

    def word(self, token: int) -> str:
        """A token in lower case; nothing beyond the document's ends."""
        words = self.document.words
        return words[token].lower() if 0 <= token < len(words) else ""

    def lemma(self, token: int) -> str:
        """A token's lemma in lower case."""
        return self._lemmas[token].lower()

    def relation(self, token: int) -> str:
        """A token's relation to its head, without the subtype."""
        return self.relations[token].partition(":")[0]

    def dependents(self, token: int, *relations: str) -> list[int]:
        """The dependents that have one of the relations, with or without a subtype."""
        return [
            each
            for each in self._dependents[token]
            if self.relations[each] in relations or self.relation(each) in relations
        ]

    def words_under(self, token: int, *relations: str) -> set[str]:
        """The words of those dependents."""
        return {self.word(each) for each in self.dependents(token, *relations)}

    def is_clause(self, token: int) -> bool:
        """Whether the token is a verb, or a predicate with "be"."""
        return self.tags[token] in ("VERB", "AUX") or bool(self.dependents(token, "cop"))

    def tokens_of(self, mention: MentionSpan) -> list[int]:
        """The tokens that a mention overlaps."""
        pieces = mention.spans or [(mention.start, mention.end)]
        return [token for piece in pieces for token in self.document.tokens_between(*piece)]
