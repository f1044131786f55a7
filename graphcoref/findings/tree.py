"""The questions that quotes and titles ask of a parse."""

from graphcoref.data import Document
from graphcoref.data.syntax import Syntax
from graphcoref.findings.words import HEDGES, NEGATIONS

CORE = ("nsubj", "csubj", "expl", "aux", "cop")  # what a predicate needs to be a clause


class Tree(Syntax):
    """A parsed document, with its phrases and sentences as tokens."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        entities = [each for each in document.mentions or () if each.kind == "entity"]
        self.types = {token: each.type for each in entities for token in self.tokens_of(each)}

    def children(self, token: int) -> list[int]:
        """All of a token's dependents, in order."""
        return self._dependents[token]

    def subtree(self, token: int) -> list[int]:
        """The token and all that hangs from it, in order."""
        members = [token]
        for member in members:  # grows as it goes
            members += self._dependents[member]
        return sorted(members)

    def sentence(self, token: int) -> range:
        """The tokens of its sentence."""
        number = self.document.sentence_of(token)
        return range(*self.document.sentence_starts[number : number + 2])

    def is_word(self, token: int) -> bool:
        """Whether it is more than punctuation."""
        word = self.word(token)
        return word in ("$", "%", "£", "€", "&") or any(map(str.isalnum, word))

    def trimmed(self, tokens: range) -> range:
        """The tokens without the punctuation at their ends."""
        words = list(filter(self.is_word, tokens))
        return range(words[0], words[-1] + 1) if words else range(0)

    def is_negated(self, token: int) -> bool:
        """Whether "not", "never" or the like hangs from it."""
        return any(self.word(each) in NEGATIONS for each in self.children(token))

    def is_finite(self, token: int) -> bool:
        """Whether a predicate has a subject, and a verb that can stand after it."""
        verb = self.word(next(iter(self.dependents(token, "aux", "cop")), token))
        subject = any(each < token for each in self.dependents(token, "nsubj", "csubj", "expl"))
        return subject and not verb.endswith("ing") and verb not in ("be", "been")

    def is_headline(self, token: int) -> bool:
        """Whether its sentence ends without a stop."""
        end = self.sentence(token).stop
        return not any(self.word(each)[-1:] in (".", "!", "?", ":") for each in (end - 1, end - 2))

    def is_hedge(self, token: int) -> bool:
        """Whether the word negates, doubts or plans. The month of May does not."""
        listed = self.word(token) in HEDGES or self.lemma(token) in HEDGES
        return listed and self.tags[token] != "PROPN"

    def is_hedged(self, token: int) -> bool:
        """Whether the word is a hedge, or has one among its auxiliaries, adverbs and the like."""
        below = self.dependents(token, "aux", "advmod", "mark", "det", "amod", "case")
        below += [
            x for each in self.dependents(token, "nsubj", "obj") for x in self._negations(each)
        ]
        return any(map(self.is_hedge, [token, *below]))

    def _negations(self, noun: int) -> list[int]:
        return [each for each in (noun, *self.children(noun)) if self.word(each) in NEGATIONS]
