"""Who is who: measures of the faults that a reader sees and CoNLL F1 hides."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphcoref.evaluation.alignment import Match

PRONOUNS = {
    "he/she": "he him his himself she her hers herself",
    "it/they": "it its itself they them their theirs themselves",
    "I/we": "i me my mine myself we us our ours ourselves",
}
_GROUPS = {word: group for group, words in PRONOUNS.items() for word in words.split()}
# A corpus without types has all its names counted.
ACTORS = ("person", "organization", None)


class Share(NamedTuple):
    """So many out of so many."""

    part: int
    whole: int

    @staticmethod
    def of(outcomes: Iterable[bool]) -> "Share":
        """The true ones among some outcomes."""
        counts = Counter(map(bool, outcomes))
        return Share(counts[True], counts.total())


def pronouns_right(matches: Sequence[Match]) -> dict[str, Share]:
    """Of the pronouns whose referent is named, those in a chain whose names are mostly its own.

    The keys are "all" and those of PRONOUNS.
    """
    names = _referents_by_chain(match for match in matches if match.label and match.label.named)
    named = {label.chain for label, _ in matches if label and label.named}
    outcomes = defaultdict(list)
    for label, found in matches:
        if label and not label.named and label.chain in named and label.text.lower() in _GROUPS:
            own = names[found.chain] if found else Counter()
            for group in ("all", _GROUPS[label.text.lower()]):
                outcomes[group].append(2 * own[label.chain] > own.total())
    return {group: Share.of(outcomes[group]) for group in ("all", *PRONOUNS)}


def names_mixed(matches: Sequence[Match]) -> Share:
    """Of the chains with several names of people or organisations, those with two referents."""
    chains = _referents_by_chain(_actors(matches)).values()
    return Share.of(len(referents) > 1 for referents in chains if referents.total() > 1)


def names_whole(matches: Sequence[Match]) -> Share:
    """Of the names of those named twice or more, the ones in their referent's largest chain."""
    actors = _actors(matches)
    uses = Counter(label.chain for label, _ in actors if label)
    largest: Counter[str] = Counter()
    for referents in _referents_by_chain(actors).values():
        largest |= referents
    repeated = [referent for referent, count in uses.items() if count > 1]
    return Share(sum(largest[each] for each in repeated), sum(uses[each] for each in repeated))


def links_wrong(matches: Sequence[Match]) -> Share:
    """Of the n − 1 links that make each chain of n mentions, the fewest that must be wrong.

    A found mention without a label corefers with nothing.
    """
    cells = [(found.chain, label.chain if label else found) for label, found in matches if found]
    chains = len({chain for chain, _ in cells})
    return Share(len(set(cells)) - chains, len(cells) - chains)


def _actors(matches: Sequence[Match]) -> list[Match]:
    return [m for m in matches if m.label and m.label.named and m.label.type in ACTORS]


def _referents_by_chain(matches: Iterable[Match]) -> defaultdict[str, Counter[str]]:
    """For each chain of the result, how many of these mentions each labelled chain has in it."""
    chains: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label, found in matches:
        if label and found:
            chains[found.chain][label.chain] += 1
    return chains
