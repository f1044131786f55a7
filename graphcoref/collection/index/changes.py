"""What some articles brought to a collection, judged by today's chains and stories."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from graphcoref.data import Chain, Document, Result, Story
from graphcoref.data.lookup import Lookup
from graphcoref.data.search import events_of
from graphcoref.data.views import event_record
from graphcoref.findings.status import chain_status


@dataclass(frozen=True)
class Update:
    """A known event that new articles report."""

    event: Chain
    documents: tuple[Document, ...]  # the new ones, earliest first
    earlier_status: str | None  # by the other articles alone

    @property
    def status_changed(self) -> bool:
        """Whether the new articles have confirmed or disputed it, say."""
        return self.earlier_status not in (None, self.event.status)


@dataclass(frozen=True)
class Changes:
    """The news in an index. Events come by importance."""

    since: str | None  # the time of the first addition that counts, if it is known
    documents: tuple[Document, ...]  # what the additions hold
    new_stories: tuple[Story, ...]
    new_events: tuple[Chain, ...]
    updates: tuple[Update, ...]
    result: Result = field(repr=False)  # all that the index holds

    def about(self, chain: Chain) -> "Changes":
        """Only the articles and stories that mention a chain of `result`, and its events."""
        events, ids = set(events_of(chain)), {mention.document for mention in chain.mentions}
        return replace(
            self,
            documents=tuple(document for document in self.documents if document.id in ids),
            new_stories=tuple(story for story in self.new_stories if ids & set(story.documents)),
            new_events=tuple(event for event in self.new_events if event in events),
            updates=tuple(update for update in self.updates if update.event in events),
        )

    def to_dict(self) -> dict[str, Any]:
        """What `index changes --json` prints."""
        lookup = Lookup(self.result)
        return {
            "since": self.since,
            "documents": [document.id for document in self.documents],
            "new_stories": [
                {"id": story.id, "name": story.name, "documents": list(story.documents)}
                for story in self.new_stories
            ],
            "new_events": [event_record(event, lookup) for event in self.new_events],
            "updates": [
                event_record(update.event, lookup)
                | {"new_documents": [document.id for document in update.documents]}
                | ({"earlier_status": update.earlier_status} if update.status_changed else {})
                for update in self.updates
            ],
        }


def find_changes(result: Result, added: Collection[str], since: str | None) -> Changes:
    """What the documents with the `added` ids have that the others do not."""
    lookup, dates = Lookup(result), {document.id: document.date for document in result.documents}
    new_events, updates = [], []
    for event in lookup.ranked(result.events):
        earlier = [mention for mention in event.mentions if mention.document not in added]
        if not earlier:
            new_events.append(event)
        elif len(earlier) < len(event.mentions):
            reports = tuple(document for document in lookup.reports(event) if document.id in added)
            updates.append(Update(event, reports, chain_status(earlier, dates)))
    return Changes(
        since,
        tuple(document for document in result.documents if document.id in added),
        tuple(story for story in result.stories if all(name in added for name in story.documents)),
        tuple(new_events),
        tuple(updates),
        result,
    )
