"""What all the articles together say of an event."""

from collections import Counter
from collections.abc import Container, Sequence

from graphcoref.data import Chain, Days, Mention
from graphcoref.findings.stories import terms
from graphcoref.findings.tellings import Telling
from graphcoref.findings.titles import Title
from graphcoref.parsers.lexicon import PRONOUNS

HEARSAY = 0.7  # with this share of its mentions attributed, a title names its source
LEAD = 4  # sentences
STRAY = 0.2  # a smaller share of negations leaves a title that asserts nothing as it is


def typical_telling(event: Chain, tellings: Sequence[Telling], copies: Container[str]) -> Telling:
    """The one whose title fits the status, has few flaws, and shares words with other articles'."""
    fitting = _fitting(tellings, event.status)
    if len(fitting) == 1:
        return fitting[0]
    originals = [each for each in tellings if each.mention.document not in copies]
    uses = {(each.mention.document, word) for each in originals for word in terms(each.title.text)}
    spread = Counter(word for _, word in uses)
    articles = len({each.mention.document for each in originals}) or 1
    # Arguments come best attested first, so in reverse the best one of each role is kept.
    main = {argument.role: argument.entity.name for argument in reversed(event.arguments)}
    cast = [set(terms(main.get(role, ""))) for role in ("agent", "patient")]
    hearsay = _is_hearsay([each.mention for each in tellings])
    days = Counter(each.days for each in originals if each.days)

    def merit(telling: Telling) -> tuple[float, str, str]:
        mention, title = telling.mention, telling.title
        words = set(terms(title.text))
        shares = sorted(max(spread[word] - 1, 0) / articles for word in words)
        score = (
            1.5 * sum(shares[-4:])
            - 0.3 * shares.count(0)
            + 1.0 * sum(bool(name & words) for name in cast)
            - title.flaws
            + mention.confidence
            + 0.8 * _agreement(telling.days, days)
            + 0.8 * bool(telling.figures and any(map(str.isdigit, title.text)))
            + 0.6 * (telling.sentence < LEAD)
            - 0.7 * (bool(mention.speaker) != hearsay)
            - 1.5 * (title.hedged and event.status == "stated")
            - 1.0 * (mention.document in copies)
        )
        return round(score, 3), title.text, mention.text

    return max(fitting, key=merit)


def event_title(event: Chain, typical: Telling, speaker: Chain | None, *, contested: bool) -> str:
    """The typical clause, with its source where that matters, and a status that it does not show.

    `speaker` is the clause's. `contested` says whether the event's sources give different figures.
    """
    title, contested = typical.title, contested and bool(typical.figures)
    text = title.text
    needs_source = title.personal or contested or (_is_hearsay(event.mentions) and not title.phrase)
    if speaker and speaker.name.lower() not in PRONOUNS and needs_source and not title.sourced:
        text = f"{speaker.name[:1].upper()}{speaker.name[1:]}: {text}"
    elif contested and event.status != "disputed":
        text += " (figures differ)"
    return text if _shows_status(event, title) else f"{text} ({event.status})"


def _agreement(own: Days | None, given: Counter[Days]) -> float:
    """1 if all the days given overlap a telling's own, down to -1 if none does."""
    if own is None or not given:
        return 0
    return 2 * sum(uses for days, uses in given.items() if days.overlaps(own)) / given.total() - 1


def _is_hearsay(mentions: Sequence[Mention]) -> bool:
    return sum(bool(mention.speaker) for mention in mentions) >= HEARSAY * len(mentions)


def _fitting(tellings: Sequence[Telling], status: str | None) -> Sequence[Telling]:
    """Those with the chain's status, or its commonest. Without one, the words must tell."""
    if status is None:
        hedged = [each for each in tellings if each.title.hedged]
        return hedged if 2 * len(hedged) >= len(tellings) else tellings
    if status == "disputed":
        [(status, _)] = Counter(sorted(x.mention.status or "" for x in tellings)).most_common(1)
    return [each for each in tellings if each.mention.status == status] or tellings


def _shows_status(event: Chain, title: Title) -> bool:
    if event.status == "disputed":
        counts, size = Counter(mention.status for mention in event.mentions), len(event.mentions)
        harmless = title.hedged or (title.phrase and 2 * counts["stated"] > size)
        return counts["negated"] < STRAY * size and harmless and not title.negated
    if event.status == "negated":
        return title.negated
    return title.hedged or event.status in (None, "stated")
