"""What a mention's words and parse say about it, as columns of the mention table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from graphcoref.data import ENTITY_TYPES, KINDS, ROLES, Document, MentionSpan
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.synonyms import senses
from graphcoref.graphs.candidate.columns.words import PRONOUNS, as_date, as_number
from graphcoref.graphs.dependency.graph import TAGS, relation_id
from graphcoref.graphs.dependency.roles.finding import find_roles
from graphcoref.parsers.heads import head_token, parse_of

# `first`, `last` and `head` count tokens; the `_at` columns count characters, like `start`.
PLACES = (
    "document",
    "start",
    "end",
    "first",
    "last",
    "head",
    "head_at",
    "governor_at",
    "sentence_at",
)
CLASSES = ("kind", "type", "tag", "relation", "pronoun", "plural")
KEYS = ("lemma", "text", "initials", "governor")
BAGS = ("words", "letters", "names", "aliases", "modifiers", "amounts", *ROLES)
SENTENCE_BAGS = ("sentence_words", "sentence_names", "sentence_dates", "sentence_numbers")

CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "NUM", "X"}
MODIFYING = {"compound", "amod", "flat", "nummod", "appos", "nmod", "nmod:desc", "nmod:poss"}
EQUATING = {"appos", "flat", "nmod:desc"}  # both ends name one thing


def describe_wording(
    documents: Sequence[Document], mentions: Sequence[Sequence[MentionSpan]]
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The columns and the argument rows of a MentionTable, for each document's mentions."""
    rows: list[dict[str, Any]] = []
    arguments = []
    for index, (document, spans) in enumerate(zip(documents, mentions, strict=True)):
        reader = _Reader(document)
        own = [{"document": index, **reader.describe(span)} for span in spans]
        for event, entity, role in find_roles(document, spans):
            own[event][role] |= own[entity]["words"] | own[entity]["modifiers"]
            own[entity][role].add(own[event]["lemma"])
            arguments.append((len(rows) + event, len(rows) + entity, ROLES.index(role)))
        rows += own

    columns = {name: np.array([row[name] for row in rows], int) for name in PLACES + CLASSES}
    columns["senses"] = np.array([row["senses"] for row in rows], np.int32)
    columns |= {name: np.array([bags.key(row[name]) for row in rows], int) for name in KEYS}
    columns |= {name: bags.pack([row[name] for row in rows]) for name in BAGS + SENTENCE_BAGS}
    return columns, np.array(arguments, dtype=int).reshape(-1, 3)


class _Reader:
    """Describes the mentions of one document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.parse = parse_of(document)
        self.lemmas = [lemma.lower().replace(".", "") for lemma in self.parse.lemmas]
        self.modifiers, self.equals = defaultdict(list), defaultdict(list)
        for token, head in enumerate(self.parse.heads):
            if self.parse.relations[token] in MODIFYING:
                self.modifiers[head].append(token)
            if self.parse.relations[token] in EQUATING:
                self.equals[head].append(token)
                self.equals[token].append(head)
        self.sentences: dict[int, dict[str, Any]] = {}

    def describe(self, mention: MentionSpan) -> dict[str, Any]:
        document, parse = self.document, self.parse
        tokens = document.tokens_between(mention.start, mention.end)
        head = head_token(document, mention)
        word, governor = document.words[head].lower(), parse.heads[head]
        text = "".join(filter(str.isalnum, document.text[mention.start : mention.end].lower()))
        capitals = [document.words[t][0] for t in tokens if document.words[t][0].isupper()]
        near = [
            deeper for token in self.modifiers[head] for deeper in (token, *self.modifiers[token])
        ]
        if parse.relations[head] in ("appos", "flat", "compound", "nmod:desc") and governor >= 0:
            near += [governor, *self.modifiers[governor]]
        edged = f"^{text}$"
        return {
            "start": mention.start,
            "end": mention.end,
            "first": min(tokens.start, head),
            "last": max(tokens.stop - 1, head),
            "head": head,
            "head_at": document.tokens[head][0],
            "governor_at": document.tokens[governor][0] if governor >= 0 else -1,
            "kind": KINDS.index(mention.kind),
            "type": ENTITY_TYPES.index(mention.type or "other"),
            "tag": TAGS.index(parse.tags[head]) if parse.tags[head] in TAGS else 0,
            "relation": relation_id(parse.relations[head]),
            "pronoun": PRONOUNS.get(word, 0) if parse.tags[head] != "PROPN" else 0,
            "plural": word.endswith("s") and not self.lemmas[head].endswith("s"),
            "senses": senses(
                self.lemmas[tokens.start : tokens.stop],
                self.lemmas[head],
                verb=parse.tags[head] == "VERB",
            ),
            "lemma": self.lemmas[head],
            "text": text,
            "initials": "".join(capitals).lower() if len(capitals) > 1 else f" {text}",
            "governor": self.lemmas[governor] if governor >= 0 else "",
            "words": self._lemmas(tokens, CONTENT),
            "letters": {edged[at : at + 3] for at in range(len(text))},
            "names": self._lemmas(tokens, {"PROPN"}),
            "aliases": self._lemmas([*tokens, *self.equals[head]], {"PROPN", "NOUN"}),
            "modifiers": self._lemmas(near, CONTENT) - self._lemmas(tokens, CONTENT),
            "amounts": set(filter(None, (as_number(document.words[t]) for t in [*tokens, *near]))),
            **{role: set() for role in ROLES},
            **self._sentence(document.sentence_of(head)),
        }

    def _sentence(self, index: int) -> dict[str, Any]:
        if index not in self.sentences:
            tokens = range(*self.document.sentence_starts[index : index + 2])
            words = self.document.words[tokens.start : tokens.stop]
            self.sentences[index] = {
                "sentence_at": self.document.tokens[tokens.start][0],
                "sentence_words": self._lemmas(tokens, CONTENT),
                "sentence_names": self._lemmas(tokens, {"PROPN"}),
                "sentence_dates": set(filter(None, map(as_date, words))),
                "sentence_numbers": set(filter(None, map(as_number, words))),
            }
        return self.sentences[index]

    def _lemmas(self, tokens: Iterable[int], tags: set[str]) -> set[str]:
        return {self.lemmas[token] for token in tokens if self.parse.tags[token] in tags}
