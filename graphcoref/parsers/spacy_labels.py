"""Turns spaCy's English trees (ClearNLP style) into Universal Dependencies."""

from collections.abc import Sequence

from graphcoref.parsers.base import Word

_RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")


def to_universal(words: Sequence[Word]) -> list[Word]:
    """The same words, with content words as the heads of prepositions and of "be"."""
    heads = [word.head for word in words]
    relations = [word.relation for word in words]
    children: list[set[int]] = [set() for _ in range(len(words) + 1)]  # the last is the root's
    for token, head in enumerate(heads):
        children[head].add(token)

    def attach(token: int, head: int, relation: str) -> None:
        children[heads[token]].remove(token)
        children[head].add(token)
        heads[token], relations[token] = head, relation

    def promote(token: int, *, demoted_as: str) -> None:
        """Puts a token in its head's place, with that head and its other dependents below."""
        old = heads[token]
        attach(token, heads[old], relations[old])
        for sibling in sorted(children[old]):
            attach(sibling, token, relations[sibling])
        attach(old, token, demoted_as)

    for token, word in enumerate(words):
        head = heads[token]
        if head != word.head or head < 0:
            continue
        if word.relation in ("pobj", "pcomp"):
            promote(token, demoted_as="case" if word.relation == "pobj" else "mark")
            above = heads[token]
            if above >= 0 and relations[token] == relations[above] == "prep":  # "out of Tarn"
                promote(token, demoted_as="case")
            if relations[token] in ("prep", "dative", "agent", "pcomp"):
                on_noun = words[heads[token]].tag in _NOMINAL
                if relations[token] == "agent":
                    relations[token] = "obl:agent"
                elif word.tag in ("VERB", "AUX"):
                    relations[token] = "acl" if on_noun else "advcl"
                else:
                    relations[token] = "nmod" if on_noun else "obl"
        elif word.relation in ("attr", "acomp") and words[head].lemma == "be":
            promote(token, demoted_as="cop")
    for token, word in enumerate(words):
        if relations[token] == "aux" and word.lemma == "to":
            relations[token] = "mark"
    return [
        word._replace(head=head, relation=_RENAMED.get(relation, relation))
        for word, head, relation in zip(words, heads, relations, strict=True)
    ]
