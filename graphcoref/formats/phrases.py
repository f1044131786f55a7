"""Reduces the noun phrases of CorefUD corpora to ECB+ spans: a head word or a whole name."""

from collections.abc import Mapping, Sequence
from typing import Any

Columns = Mapping[str, Sequence[Any]]  # words, tags, heads and relations, by token

_GLUE = ("flat", "fixed", "goeswith")
_NAME_PARTS = ("compound", "amod", "nummod", "nmod:desc", "dep")
_DATE_PARTS = ("compound", "nummod", "nmod:unmarked", "nmod:tmod")


def reduce_phrase(tokens: Sequence[int], columns: Columns, *, label: str) -> range | None:
    """The tokens that stand for a phrase; None for a clause, which names no entity."""
    words, tags, heads, relations = (columns[n] for n in ("words", "tags", "heads", "relations"))
    inside, is_time = set(tokens), label == "time"
    roots = [token for token in tokens if heads[token] not in inside] or list(tokens)
    head = min(roots, key=lambda token: tags[token] in ("PUNCT", "DET", "ADP", "CCONJ", "PART"))
    if tags[head] in ("VERB", "AUX"):
        return None
    is_name = tags[head] == "PROPN" or (is_time and tags[head] == "NUM")

    def belongs(token: int) -> bool:
        relation, tag = relations[token], tags[token]
        if relation.startswith(_GLUE):
            return True
        if is_time:
            return is_name and relation in _DATE_PARTS and tag in ("PROPN", "NUM")
        if relation == "nmod":  # "Bank of America", but not "Ana Diaz of Acme"
            after_of = token > head and any(
                heads[other] == token and words[other] == "of" for other in tokens
            )
            return is_name and tag == "PROPN" and after_of and label != "person"
        named = tag in ("PROPN", "NUM") or words[token][:1].isupper()
        return is_name and named and relation in _NAME_PARTS

    name = {head}
    while more := {t for t in inside - name if heads[t] in name and belongs(t)}:
        name |= more

    def reach(step: int) -> int:
        """The name's last word in one direction, over hyphens and little words."""
        edge, token = head, head + step
        while token in inside and (token in name or tags[token] in ("PUNCT", "ADP", "DET")):
            edge, token = token if token in name else edge, token + step
        return edge

    return range(reach(-1), reach(1) + 1)
