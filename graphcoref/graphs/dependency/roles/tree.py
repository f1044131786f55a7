"""Questions about the grammar of one parsed document."""

from graphcoref.data import Document
from graphcoref.parsers import lexicon
from graphcoref.parsers.heads import parse_of

# How many clauses up a missing subject is sought; this keeps the search linear, even in a cycle.
_REACH = 5


class Tree:
    """A document's parse, with each token's dependents at hand."""

    def __init__(self, document: Document) -> None:
        parse = parse_of(document)
        self.words = document.words
        self.tags, self.heads, self.relations = parse.tags, parse.heads, parse.relations
        self.lemmas = [lemma.lower() for lemma in parse.lemmas]
        self._dependents: dict[tuple[int, str], list[int]] = {}
        for token, (head, relation) in enumerate(zip(parse.heads, parse.relations, strict=True)):
            for name in {relation, relation.partition(":")[0]}:
                self._dependents.setdefault((head, name), []).append(token)

    def dependents(self, token: int, *relations: str) -> list[int]:
        """The dependents with the given relations; "obl" also matches "obl:agent"."""
        return [child for name in relations for child in self._dependents.get((token, name), ())]

    def marker(self, token: int) -> str:
        """The preposition or conjunction that introduces a phrase, or ""."""
        markers = self.dependents(token, "case", "mark")
        return self.lemmas[markers[-1]] if markers else ""

    def phrases(self, token: int, *prepositions: str) -> list[int]:
        """The heads of a word's phrases that have one of the prepositions."""
        below = self.dependents(token, "obl", "nmod")
        return [child for child in below if self.marker(child) in prepositions]

    def is_past(self, token: int) -> bool:
        """Whether a verb's form could be a past participle."""
        word = self.words[token].lower()
        inflected = word != self.lemmas[token] or word.endswith(("t", "ed"))
        return self.tags[token] == "VERB" and inflected and not word.endswith(("ing", "s"))

    def is_passive(self, token: int, reach: int = _REACH) -> bool:
        """Whether a verb is passive, even if it lacks an auxiliary: "a firm bought by Acme"."""
        if self.dependents(token, "aux:pass", "nsubj:pass", "obl:agent"):
            return True
        if not self.is_past(token) or self.dependents(token, "nsubj", "obj", "ccomp", "aux"):
            return False
        if self.relations[token] == "conj":
            return reach > 0 and self.is_passive(self.heads[token], reach - 1)
        bare = self.relations[token] in ("acl", "advcl", "amod", "xcomp")
        return bare and self.marker(token) != "to"

    def referent(self, token: int) -> int:
        """The noun that a relative pronoun stands for; any other token stands for itself."""
        clause = self.heads[token]
        if self.lemmas[token] in lexicon.RELATIVE_PRONOUNS and clause >= 0:
            clause = self.heads[clause] if self.relations[clause] == "conj" else clause
            if self.relations[clause] == "acl:relcl":
                return self.heads[clause]
        return token

    def subjects(self, token: int, reach: int = _REACH) -> list[int]:
        """A predicate's subjects, including those it shares with the clause above."""
        own = self.dependents(token, "nsubj")
        head, relation = self.heads[token], self.relations[token]
        if own or head < 0 or not reach:
            return own[-1:]
        marker = self.marker(token)
        if relation in ("acl", "acl:relcl", "amod"):
            # In "Acme's plan to buy Zenith" the buyer is whoever has the plan.
            owners = self.dependents(head, "nmod:poss") or self.light_subjects(head, reach - 1)
            return owners if marker and owners else [head]
        if relation == "xcomp" or (relation == "advcl" and marker in lexicon.BLAME_PREPOSITIONS):
            objects = self.dependents(head, "iobj", "obj")
            if objects and self.lemmas[head] != "promise":
                return objects[:1]
        if relation in ("xcomp", "advcl", "conj"):
            return self.subjects(head, reach - 1)
        return []

    def light_subjects(self, noun: int, reach: int = _REACH) -> list[int]:
        """Whoever makes, launches or completes what a noun names."""
        verb = self.heads[noun]
        if self.relations[noun] == "obj" and self.lemmas[verb] in lexicon.LIGHT_VERBS:
            return self.subjects(verb, reach)
        return []
