"""Fills in what a result says beyond its chains: quotes, titles, days, figures and stories."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from graphcoref.data import Chain, Days, Document, Mention, Result, Story
from graphcoref.data.accounts import Sources
from graphcoref.findings.copies import age, find_copies
from graphcoref.findings.dating import Vote, agreed_days, event_days, sure_days
from graphcoref.findings.denials import partly_negated, with_sure_denials
from graphcoref.findings.events import event_title, typical_telling
from graphcoref.findings.headlines import story_name
from graphcoref.findings.importance import Event, rank_events
from graphcoref.findings.quotes import find_quotes, speakers_at
from graphcoref.findings.repairs import repaired
from graphcoref.findings.status import chain_status
from graphcoref.findings.tellings import Telling, find_referents, find_tellings
from graphcoref.findings.tree import Tree


def describe(
    result: Result, documents: Sequence[Document], stories: Sequence[int], named: Collection[str]
) -> None:
    """`documents` hold the spans of the result's mentions, and `stories` has a number for each.

    The chains whose ids are in `named` have a user's name, which stays.
    """
    copies, dates = find_copies(documents), {each.id: each.date for each in documents}
    story_of = {each.id: f"st{number}" for each, number in zip(documents, stories, strict=True)}
    result.documents = [
        replace(each, story=story_of[each.id], copy_of=copies.get(each.id))
        for each in result.documents
    ]
    chains = {chain.id: chain for chain in result.chains}
    tellings, days = _read_articles(result, documents, chains, named)

    def votes(chain: Chain) -> list[Vote]:
        dated = [mention for mention in chain.mentions if mention.id in days]
        return [Vote(copies.get(each.document, each.document), days[each.id]) for each in dated]

    for entity in result.entities:
        entity.date = agreed_days(votes(entity)) if entity.type == "time" else None
    events, sources = defaultdict(list), Sources(result)
    for event in result.events:
        own = [tellings[mention.id] for mention in event.mentions]
        articles = Counter(copies.get(each.document, each.document) for each in event.mentions)
        [(home, _)] = Counter(story_of[each.document] for each in event.mentions).most_common(1)
        at_home = [each for each in own if story_of[each.mention.document] == home]
        event.status = chain_status(event.mentions, dates)
        typical = typical_telling(event, at_home, copies)
        event.date = event_days(votes(event), typical.days, len(articles))
        event.figures = tuple(figure for each in own for figure in each.figures)
        if event.id not in named:
            contested = any(each.about == "figures" for each in sources.disputes(event))
            event.name = event_title(event, typical, chains, contested=contested)
        events[home].append(Event(event, at_home, typical))
    result.stories = _stories(result.documents, events)


def _read_articles(
    result: Result,
    documents: Sequence[Document],
    chains: Mapping[str, Chain],
    named: Collection[str],
) -> tuple[dict[str, Telling], dict[str, Days]]:
    """Sets the quotes, speakers and doubted negations. Gives tellings and days by mention id."""
    tellings: dict[str, Telling] = {}
    days: dict[str, Days] = {}
    spoken: dict[str, Mention] = {}
    quotes, rest = {}, iter(result.mentions)
    contested = partly_negated(result.events)
    for document in documents:
        # A copy, so that the tokens and words that it caches are freed with it.
        tree, mentions = Tree(repaired(document)), [next(rest) for _ in document.mentions or ()]
        mentions = list(with_sure_denials(tree, mentions, contested))
        quotes[document.id] = find_quotes(tree, [mention.chain for mention in mentions])
        speakers = speakers_at(quotes[document.id], [mention.start for mention in mentions])
        mentions = [replace(m, speaker=each) for m, each in zip(mentions, speakers, strict=True)]
        spoken |= {mention.id: mention for mention in mentions}
        when = sure_days(tree)
        days |= {m.id: each for m, each in zip(mentions, when, strict=True) if each}
        referents = find_referents(tree, mentions, chains, named)
        tellings |= {x.mention.id: x for x in find_tellings(tree, mentions, when, referents)}
    result.quotes = [quote for document in result.documents for quote in quotes[document.id]]
    result.mentions = list(spoken.values())
    for chain in result.chains:
        chain.mentions = [spoken[mention.id] for mention in chain.mentions]
    return tellings, days


def _stories(documents: Sequence[Document], events: Mapping[str, list[Event]]) -> list[Story]:
    """The largest first, where copies count once."""
    members: dict[str, list[Document]] = defaultdict(list)
    for document in sorted(documents, key=age):
        members[document.story or ""].append(document)
    sized = []
    for story, articles in members.items():
        originals = [each for each in articles if not each.copy_of] or articles
        ranked = rank_events(events.get(story, []), originals)
        ids = tuple(each.id for each in articles), tuple(each.id for each in ranked)
        sized.append((len(originals), Story(story, story_name(originals, ranked), *ids)))
    return [story for _, story in sorted(sized, key=lambda item: -item[0])]
