"""A result's parts by their ids, and where each was reported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from graphcoref.data.accounts import Dispute, Sources
from graphcoref.data.chains import Chain, Chains, Mention
from graphcoref.data.dates import day_of
from graphcoref.data.documents import Document
from graphcoref.data.facts import Quote, Story
from graphcoref.data.numbers import spell_figure

_CONTEXT = 500  # characters of a sentence on either side of a mention


class Lookup:
    """What the tables, the timeline and `show` all need to know of a result."""

    def __init__(self, result: Chains) -> None:
        self.result = result
        self.documents = {document.id: document for document in result.documents}
        self.chains = {chain.id: chain for chain in result.chains}
        self.mentions = {mention.id: mention for mention in result.mentions}
        self._sources = Sources(result)
        self._stories = {event: story for story in result.stories for event in story.events}
        self._days = {document.id: day_of(document.date) for document in result.documents}
        by_date = sorted(result.documents, key=lambda each: self._days[each.id] or date.max)
        self._places = {document.id: place for place, document in enumerate(by_date)}

    def day(self, document: Document) -> date | None:
        """The day on which an article was published."""
        return self._days[document.id]

    def story_of(self, event: Chain) -> Story | None:
        """The story that lists an event."""
        return self._stories.get(event.id)

    def in_order(self, ids: Iterable[str]) -> list[Document]:
        """Those articles, once each: the earliest first, and the undated last."""
        return [self.documents[name] for name in sorted(set(ids), key=self._places.__getitem__)]

    def reports(self, chain: Chain) -> list[Document]:
        """The articles that mention a chain, in that order."""
        return self.in_order(mention.document for mention in chain.mentions)

    def first_mention(self, chain: Chain) -> Mention:
        """A chain's first mention in its earliest article."""
        return min(chain.mentions, key=lambda each: (self._places[each.document], each.start))

    def outlets(self, documents: Iterable[Document]) -> list[str]:
        """Who published the articles, as far as that is known."""
        return list(dict.fromkeys(filter(None, (each.citation.source for each in documents))))

    def ranked(self, events: Iterable[Chain]) -> list[Chain]:
        """The most important first; in a result without importance, the most widely reported."""
        return sorted(
            events,
            key=lambda event: (
                -(event.importance or 0),
                -len({mention.document for mention in event.mentions}),
                -len(event.mentions),
            ),
        )

    def best_known(self, events: Iterable[Chain]) -> list[Chain]:
        """As `ranked`, but an event counts for more in a larger story."""

        def weight(event: Chain) -> float:
            story = self.story_of(event)
            return (event.importance or 0) * (len(story.documents) if story else 1) ** 0.5

        return sorted(self.ranked(events), key=weight, reverse=True)

    def speaker(self, said: Mention | Quote) -> Chain | None:
        """The entity that an article attributes a mention or a quote to."""
        return self.chains[said.speaker] if said.speaker else None

    def source_of(self, mention: Mention) -> str:
        """On whose word a mention stands: its speaker's, or else the outlet's or the article's."""
        speaker, document = self.speaker(mention), self.documents[mention.document]
        return speaker.name if speaker else document.citation.source or document.id

    def figures(self, event: Chain, *, sources: int | None = None) -> list[str]:
        """Each of an event's figures once, with so many of its sources: "12 people (police)"."""
        figures = []
        for each in event.figures:
            mention = self.mentions[each.mention]
            denial = "not " * (mention.status == "negated")
            figures.append((denial + spell_figure(each.value, each.of, each.bound), mention))
        return self._with_sources(figures, sources)

    def disputes(self, event: Chain) -> list[Dispute]:
        """Where an event's sources contradict each other."""
        return list(self._sources.disputes(event))

    def claims(
        self, event: Chain, about: str | None = None, *, sources: int | None = None
    ) -> list[str]:
        """The sides of an event's disputes, with who takes them: "negated (Ana Ruiz)"."""
        disputes = [each for each in self.disputes(event) if about in (None, each.about)]
        claims = [(side.claim, side.mention) for each in disputes for side in each.accounts]
        return self._with_sources(claims, sources)

    def _with_sources(self, claims: list[tuple[str, Mention]], limit: int | None) -> list[str]:
        sources = defaultdict(list)
        for claim, mention in claims:
            sources[claim].append(self.source_of(mention))
        ranked = sorted(sources.items(), key=lambda item: -len(item[1]))
        return [f"{claim} ({some([*dict.fromkeys(names)], limit)})" for claim, names in ranked]

    def words(self, quote: Quote) -> str:
        """A quote's text, on one line."""
        return " ".join(self.documents[quote.document].text[quote.start : quote.end].split())

    def sentence(self, mention: Mention | Quote) -> str:
        """The sentences that hold a mention or a quote, on one line."""
        document = self.documents[mention.document]
        tokens = document.tokens_between(mention.start, mention.end)
        if not tokens or not document.sentences:
            return ""
        start = document.sentences[document.sentence_of(tokens[0])][0][0]
        end = document.sentences[document.sentence_of(tokens[-1])][-1][1]
        start, end = max(start, mention.start - _CONTEXT), min(end, mention.end + _CONTEXT)
        return " ".join(document.text[start:end].split())


def some(items: Sequence[str], limit: int | None, separator: str = ", ") -> str:
    """The first few items, and how many others there are."""
    shown = items[:limit]
    more = f" and {len(items) - len(shown):,} more" if len(items) > len(shown) else ""
    return separator.join(shown) + more


def wordings(chain: Chain) -> list[tuple[str, int]]:
    """The ways in which a chain is worded, each with its count, the commonest first."""
    return Counter(" ".join(mention.text.split()) for mention in chain.mentions).most_common()


def participants(event: Chain, role: str) -> list[Chain]:
    """The entities in one of an event's roles, the best attested first."""
    arguments = [argument for argument in event.arguments if argument.role == role]
    return [each.entity for each in sorted(arguments, key=lambda each: -len(each.evidence))]
