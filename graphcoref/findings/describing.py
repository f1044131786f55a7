"""What all the articles together say of one entity, one event or one story."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from graphcoref.data import Chain, Document, Story
from graphcoref.data.accounts import Sources
from graphcoref.data.chains import Chains
from graphcoref.findings.articles import Naming, Note
from graphcoref.findings.copies import age, find_copies
from graphcoref.findings.dating import Vote, agreed_days, event_days
from graphcoref.findings.events import event_title, typical_telling
from graphcoref.findings.headlines import story_name
from graphcoref.findings.importance import Event, rank_events
from graphcoref.findings.names import entity_name
from graphcoref.findings.status import chain_status
from graphcoref.findings.stories import group_articles
from graphcoref.findings.tellings import Telling


class Describer:
    """It holds the articles' texts and dates. Their mentions come to it a chain at a time."""

    def __init__(self, documents: Sequence[Document], stories: Sequence[int] | None) -> None:
        """`stories` has a number for each document, in place of what `group_articles` finds."""
        self._copies = copies = find_copies(documents)
        if stories is None:
            stories = group_articles(documents, copies=copies).tolist()
        self.documents = [
            replace(each, story=f"st{number}", copy_of=copies.get(each.id))
            for each, number in zip(documents, stories, strict=True)
        ]
        self._dates = {each.id: each.date for each in documents}
        self._story_of = {each.id: each.story or "" for each in self.documents}
        self._sources = Sources(Chains(self.documents, [], []))

    def stories(self) -> Mapping[str, list[Document]]:
        """Each story's articles, earliest first. The largest story leads; copies count once."""
        members = defaultdict(list)
        for document in sorted(self.documents, key=age):
            members[self._story_of[document.id]].append(document)
        return dict(sorted(members.items(), key=lambda item: -len(_originals(item[1]))))

    def entity(self, chain: Chain, namings: Sequence[Naming]) -> None:
        """Fills in its type and days, and its name unless a user has given one."""
        chain.name = chain.name or entity_name([each.wording for each in namings])
        chain.type = Counter(each.mention.type for each in namings).most_common(1)[0][0]
        chain.date = agreed_days(self._votes(namings)) if chain.type == "time" else None

    def event(
        self, chain: Chain, tellings: Sequence[Telling], home: str, entity: Callable[[str], Chain]
    ) -> Event:
        """Fills in its status, days and figures, and its title unless a user has given one.

        The chain has its mentions and arguments. `home` is the story that lists it.
        """
        articles = {self._original(each.document) for each in chain.mentions}
        at_home = [each for each in tellings if self._story_of[each.mention.document] == home]
        chain.status = chain_status(chain.mentions, self._dates)
        typical = typical_telling(chain, at_home, self._copies)
        chain.date = event_days(self._votes(tellings), typical.days, len(articles))
        chain.figures = tuple(figure for each in tellings for figure in each.figures)
        if not chain.name:
            contested = any(each.about == "figures" for each in self._sources.disputes(chain))
            speaker = entity(typical.mention.speaker) if typical.mention.speaker else None
            chain.name = event_title(chain, typical, speaker, contested=contested)
        return Event(chain, at_home, typical)

    def _votes(self, notes: Sequence[Note]) -> list[Vote]:
        return [Vote(self._original(x.mention.document), x.days) for x in notes if x.days]

    def _original(self, document: str) -> str:
        return self._copies.get(document, document)


def describe_story(name: str, articles: Sequence[Document], events: Sequence[Event]) -> Story:
    """It also sets the importance of the story's events."""
    ranked = rank_events(events, originals := _originals(articles))
    ids = tuple(each.id for each in articles), tuple(each.id for each in ranked)
    return Story(name, story_name(originals, ranked), *ids)


def _originals(articles: Sequence[Document]) -> Sequence[Document]:
    return [each for each in articles if not each.copy_of] or articles
