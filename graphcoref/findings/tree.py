"""The questions that quotes and titles ask of a parse."""

from collections import defaultdict

from graphcoref.data import Document, MentionSpan
from graphcoref.data.syntax import Syntax
from graphcoref.findings.words import HEDGES, NEGATIONS

CORE = ("nsubj", "csubj", "expl", "aux", "cop")  # what a predicate needs to be a clause


class Tree(Syntax):
    """A parsed document, with its phrases and sentences as tokens."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        words = [word.lower() for word in document.words]
        # Titles ask these of a token dozens of times, so tables stand in for the methods.
        vars(self).update(
            word=defaultdict(str, enumerate(words)).__getitem__,
            relation=[relation.partition(":")[0] for relation in self.relations].__getitem__,
        )
        # Whether a token is more than punctuation.
        self.is_word = defaultdict(bool, enumerate(map(_is_word, words))).__getitem__
        self._tokens: dict[MentionSpan, list[int]] = {}
        entities = [each for each in document.mentions or () if each.kind == "entity"]
        self.types = {token: each.type for each in entities for token in self.tokens_of(each)}

    def tokens_of(self, mention: MentionSpan) -> list[int]:
        """The tokens that a mention overlaps."""
        if (tokens := self._tokens.get(mention)) is None:
            tokens = self._tokens[mention] = super().tokens_of(mention)
        return tokens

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

    def trimmed(self, tokens: range) -> range:
        """The tokens without the punctuation at their ends."""
        words = list(filter(self.is_word, tokens))
        return range(words[0], words[-1] + 1) if words else range(0)

    def is_negated(self, token: int) -> bool:
        """Whether "not", "never" or the like hangs from it."""
        return not NEGATIONS.isdisjoint(map(self.word, self.children(token)))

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


def _is_word(word: str) -> bool:
    return word.isalnum() or word in ("$", "%", "£", "€", "&") or any(map(str.isalnum, word))
