"""What all the articles together say of an event."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from graphcoref.data import Chain
from graphcoref.findings.stories import terms
from graphcoref.findings.tellings import Telling
from graphcoref.parsers.lexicon import PRONOUNS

STRAY = 0.2  # a smaller share of negations leaves a title that asserts nothing as it is


def typical_telling(
    tellings: Sequence[Telling], status: str | None, copies: Container[str]
) -> Telling:
    """The one whose title fits the status, has few flaws, and shares words with other articles'."""
    originals = [each for each in tellings if each.mention.document not in copies]
    statuses = {each.mention.status for each in originals}
    tellings = originals if all(x.mention.status in statuses for x in tellings) else tellings
    if len(tellings) == 1:
        return tellings[0]
    words = [set(terms(each.title.text)) for each in tellings]
    uses = {(x.mention.document, w) for x, own in zip(tellings, words, strict=True) for w in own}
    spread = Counter(word for _, word in uses)
    articles = len({each.mention.document for each in tellings})
    if status == "disputed":
        status = Counter(sorted(each.mention.status or "" for each in tellings)).most_common()[0][0]
    mostly_hedged = 2 * sum(each.title.hedged for each in tellings) >= len(tellings)

    def merit(place: int) -> tuple[bool, float, str, str]:
        mention, title = tellings[place].mention, tellings[place].title
        fits = mention.status == status if status else title.hedged or not mostly_hedged
        shares = sorted((spread[word] - 1) / articles for word in words[place])
        score = 1.5 * sum(shares[-4:]) - 0.3 * shares.count(0) - title.flaws + mention.confidence
        score += 0.8 * bool(tellings[place].days) + 0.6 * (tellings[place].sentence < 4)
        score -= 0.7 * bool(mention.speaker) + 1.5 * (title.hedged and status == "stated")
        return fits, round(score, 3), title.text, mention.text

    return tellings[max(range(len(tellings)), key=merit)]


def event_title(event: Chain, typical: Telling, chains: Mapping[str, Chain]) -> str:
    """The typical clause, with its source if it has but one, and a status that it does not show."""
    title, speaker = typical.title, typical.mention.speaker
    text = title.text
    alone = all(mention.speaker == speaker for mention in event.mentions)
    if speaker and (alone or title.personal) and not (title.sourced or title.phrase):
        name = chains[speaker].name
        if name.lower() not in PRONOUNS:
            text = f"{name[0].upper()}{name[1:]}: {text}"
    if event.status == "disputed":
        negating = sum(mention.status == "negated" for mention in event.mentions)
        stray = negating < STRAY * len(event.mentions)
        asserts = not title.phrase and (title.negated or not title.hedged)
        return text if stray and not asserts else f"{text} (disputed)"
    shown = title.negated if event.status == "negated" else title.hedged
    return text if shown or event.status in (None, "stated") else f"{text} ({event.status})"
