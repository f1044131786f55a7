"""Which events lead a story: those that many of its articles tell early, and that say something."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

from graphcoref.data import Chain, Document
from graphcoref.findings.stories import terms
from graphcoref.findings.tellings import Telling
from graphcoref.findings.words import SPEECH, SPEECH_NOUNS, VAGUE

LEAD_TERMS = 40
ALONE = 0.6  # the weight of an event that only one of several articles tells
REPEATS_AMONG = 30  # so many leading events are compared with those after them


class Event(NamedTuple):
    """A chain with its tellings in one story, and the one that titles it."""

    chain: Chain
    tellings: Sequence[Telling]
    typical: Telling


def rank_events(events: Sequence[Event], articles: Sequence[Document]) -> list[Chain]:
    """Sets each event's importance, and lists them by it. `articles` holds no copies."""
    leads = Counter(term for each in articles for term in set(terms(each.text, LEAD_TERMS)))
    shares = {term: uses / len(articles) for term, uses in leads.items()}
    ids = {each.id for each in articles}
    titled = ((each, set(terms(each.typical.title.text))) for each in events)
    scored = [(_coverage(x, ids) * _substance(x, words, shares), x, words) for x, words in titled]
    scored.sort(key=lambda item: (-item[0], item[1].chain.name))
    told: list[tuple[set[str], Telling]] = []
    for score, event, words in scored:
        if any(_repeats(words, event.typical, *earlier) for earlier in told):
            score *= 0.2
        elif len(told) < REPEATS_AMONG:
            told.append((words, event.typical))
        event.chain.importance = round(score**0.5, 3)
    return sorted((each[1].chain for each in scored), key=lambda chain: -(chain.importance or 0))


def _coverage(event: Event, articles: set[str]) -> float:
    """From 0 to 1: an article counts in full if it opens with the event, and comes back to it."""
    places = defaultdict(list)
    for telling in event.tellings:
        if telling.mention.document in articles:
            places[telling.mention.document].append(telling.sentence)
    weights = [
        0.25 + 0.55 / (1 + max(min(own) - 1, 0) / 2) + 0.1 * min(log(len(set(own))), 2)
        for own in places.values()
    ]
    alone = len(weights) == 1 and len(articles) > 2
    return sum(sorted(weights)) / len(articles) * (ALONE if alone else 1)


def _substance(event: Event, words: set[str], shares: Mapping[str, float]) -> float:
    """From 0 to 1: whether the title is whole, on the story's subject, and no bare remark."""
    title, lemmas = event.typical.title, [telling.lemma for telling in event.tellings]
    speech = sum(lemma in SPEECH or lemma in SPEECH_NOUNS for lemma in lemmas) / len(lemmas)
    vague = sum(lemma in VAGUE for lemma in lemmas) / len(lemmas)
    on_topic = sum(sorted(shares.get(term, 0) for term in words)[-3:]) / 3
    return (
        (1 - 0.5 * speech - 0.4 * vague)
        * (0.25 + 0.75 * on_topic)
        * (1 if event.chain.date else 0.75)
        * (1 if event.chain.arguments else 0.5)
        / (1 + max(title.flaws - 1, 0) ** 3 / 3)
    )


def _repeats(words: set[str], telling: Telling, earlier_words: set[str], earlier: Telling) -> bool:
    """Whether a title says little that a more important one has not."""
    if telling.days and earlier.days and not telling.days.overlaps(earlier.days):
        return False
    return len(words & earlier_words) > 0.7 * min(len(words), len(earlier_words) + 1)
