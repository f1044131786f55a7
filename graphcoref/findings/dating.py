"""A chain's days, from those of its mentions. Where they disagree, it has none."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from graphcoref.data import Days
from graphcoref.data.days import mention_days
from graphcoref.findings.tree import Tree
from graphcoref.parsers.heads import head_token

MAJORITY = 4  # each article that gives other days must be outvoted by this many


class Vote(NamedTuple):
    """The days that a mention gives, and its article or the one that this copies."""

    article: str
    days: Days


def sure_days(tree: Tree) -> list[Days | None]:
    """Each mention's days, but for those that may be the days of an announcement.

    In "said that it would move in May", a May that is past may be when it was said.
    """
    document, found = tree.document, list(mention_days(tree.document))
    for row, (mention, days) in enumerate(zip(document.mentions or (), found, strict=True)):
        past = days and days.end.isoformat() < (document.date or "")[:10]
        if past and "would" in tree.words_under(head_token(document, mention), "aux"):
            found[row] = None
    return found


def agreed_days(votes: Sequence[Vote]) -> Days | None:
    """The narrowest days that nearly all articles allow."""
    given = sorted({vote.days for vote in votes}, key=lambda days: (days.end - days.start, days))
    for days in given:
        agreeing = [vote for vote in votes if vote.days.overlaps(days)]
        against = [vote for vote in votes if not vote.days.overlaps(days)]
        if len(agreeing) < MAJORITY * _articles(against):
            continue
        rivals = {vote.days for vote in against}
        # "In March" takes no side between two days of March.
        sided = [vote for vote in agreeing if not any(map(vote.days.overlaps, rivals))]
        common = _common(agreeing)
        outvoted = _articles(sided) >= MAJORITY * _articles(against)
        if outvoted and common.start <= common.end:
            return common
    # Saturday evening in one place is Sunday in another.
    exact = sorted(days.start for days in given if days.start == days.end)
    if len(exact) == 2 and exact[1] - exact[0] == timedelta(1):
        return Days(*exact) if all(map(Days(*exact).overlaps, given)) else None
    return None


def event_days(votes: Sequence[Vote], titled: Days | None, articles: int) -> Days | None:
    """The agreed days, if they are also those of the mention that titles the event.

    A chain may hold a stray mention, so one article alone does not date another's words.
    """
    days = agreed_days(votes)
    if days is None or titled:
        return days if days and titled and days.overlaps(titled) else None
    agreeing = [vote for vote in votes if vote.days.overlaps(days)]
    return days if _articles(agreeing) >= min(articles, 2) else None


def _articles(votes: Sequence[Vote]) -> int:
    return len({vote.article for vote in votes})


def _common(votes: Sequence[Vote]) -> Days:
    """It ends before it starts if they share no day."""
    return Days(max(vote.days.start for vote in votes), min(vote.days.end for vote in votes))
