"""Whether the articles give an event as fact, from what each of its mentions says."""

from collections import Counter
from collections.abc import Iterable, Mapping

from graphcoref.data import Mention

_BY_CAUTION = ("uncertain", "planned", "stated")  # the first wins a tie


def chain_status(mentions: Iterable[Mention], dates: Mapping[str, str | None]) -> str | None:
    """The status of a chain of these mentions. `dates` holds their documents', by id."""
    known = [mention for mention in mentions if mention.status]
    counts = Counter(mention.status for mention in known)
    if len(counts) <= 1:
        return next(iter(counts), None)
    if "negated" in counts:
        return "disputed"
    last = max(dates[mention.document] or "" for mention in known)
    # No article is the latest where all have one date, or none.
    latest = [mention for mention in known if (dates[mention.document] or "") == last]
    stating = sum(mention.status == "stated" for mention in latest)
    if len(latest) < len(known) and 2 * stating >= len(latest):
        return "stated"
    return max(_BY_CAUTION, key=lambda status: counts[status])
