"""Finds a chain by any of its wordings, whatever their case, accents and punctuation."""

import re
import unicodedata
from collections import Counter
from functools import cache

from graphcoref.data.chains import Chain, Chains

# Letters whose stroke Unicode does not count as an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def fold(name: str) -> str:
    """What two spellings of a name share: "José O’Neill's" and "jose oneill"."""
    letters = unicodedata.normalize("NFKD", name.casefold()).casefold().translate(_PLAIN)
    plain = "".join(sign for sign in letters if not unicodedata.combining(sign))
    words = re.findall(r"\w+", re.sub(r"['’]s\b|['’]|(?<=\b\w)\.", "", plain))
    return " ".join(words[1:] if words[:1] == ["the"] and words[1:] else words)


def find_chains(result: Chains, name: str) -> list[Chain]:
    """The chains that an id or a wording may mean, the likeliest first.

    Entities come before events. Among each, the more mentions have the words, the likelier; a
    whole wording counts double.
    """
    if by_id := [chain for chain in result.chains if chain.id == name.strip().lower()]:
        return by_id
    if not (wanted := fold(name)):
        return []

    @cache
    def fit(wording: str) -> int:
        folded = fold(wording)
        return (folded == wanted) + (f" {wanted} " in f" {folded} ")

    scores = {
        chain: fit(chain.name) + sum(fit(mention.text) for mention in chain.mentions)
        for chain in result.chains
    }
    found = [chain for chain, score in scores.items() if score]
    entities = [chain for chain in found if chain.kind == "entity"]
    return sorted(entities or found, key=lambda chain: -scores[chain])


def events_of(chain: Chain) -> list[Chain]:
    """The events that an entity has a role in, the best attested first. An event gives itself."""
    if chain.kind == "event":
        return [chain]
    attested: Counter[Chain] = Counter()
    for argument in chain.arguments:
        attested[argument.event] += len(argument.evidence)
    return [event for event, _ in attested.most_common()]
