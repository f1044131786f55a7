"""The corrections that an index keeps obeying."""

import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import replace

from graphcoref.collection.index.database import get_setting, set_setting
from graphcoref.data.corrections import (
    EARLIER,
    Corrections,
    MentionKey,
    NameRule,
    Pair,
    wording_key,
)


def stored_corrections(database: sqlite3.Connection) -> Corrections:
    """The corrections in force."""
    verdicts = {
        _ordered((MentionKey(*one), MentionKey(*other))): same
        for one, other, same in get_setting(database, "corrections", [])
    }
    must = tuple(pair for pair, same in verdicts.items() if same)
    cannot = tuple(pair for pair, same in verdicts.items() if not same)
    rules = tuple(NameRule(**rule, source=EARLIER) for rule in get_setting(database, "rules", []))
    return Corrections(must, cannot, rules, dict.fromkeys(verdicts, EARLIER))


def update_corrections(
    database: sqlite3.Connection,
    new: Corrections,
    *,
    removed: Collection[str] = (),
    overrule: bool = False,
) -> tuple[Corrections, bool]:
    """Stores and returns the corrections in force, and whether they have changed.

    A new one replaces an earlier one about the same pair of mentions, or an earlier new name.
    With `overrule`, it also replaces the opposite rule about two names. Those about `removed`
    documents go. Whether all can hold is checked when they become constraints.
    """
    old = stored_corrections(database)
    verdicts = dict.fromkeys(old.must_link, True) | dict.fromkeys(old.cannot_link, False)
    verdicts = {
        p: same for p, same in verdicts.items() if all(k.document not in removed for k in p)
    }
    verdicts |= {_ordered(pair): True for pair in new.must_link}
    verdicts |= {_ordered(pair): False for pair in new.cannot_link}
    sources = {_ordered(pair): new.source_of(pair) for pair in new.must_link + new.cannot_link}
    kept = _rules_kept(old, new, removed=removed, overrule=overrule)
    now = Corrections(
        tuple(pair for pair, same in verdicts.items() if same),
        tuple(pair for pair, same in verdicts.items() if not same),
        tuple(dict.fromkeys([*kept, *new.rules])),
        {**old.sources, **sources},
    )
    set_setting(database, "corrections", [[*pair, same] for pair, same in verdicts.items()])
    rules = [{n: v for n, v in vars(rule).items() if n != "source"} for rule in now.rules]
    set_setting(database, "rules", rules)
    return now, now != old


def _rules_kept(
    old: Corrections, new: Corrections, *, removed: Collection[str], overrule: bool
) -> Iterator[NameRule]:
    renames = new.rules_of("rename")
    renamed = {key for rule in renames for key in (*_keys(rule), *rule.mentions)}
    for rule in old.rules:
        if rule.relation == "rename":
            names = tuple(name for name in rule.names if wording_key(name) not in renamed)
            mentions = tuple(
                key for key in rule.mentions if key not in renamed and key.document not in removed
            )
            if names or mentions:
                yield replace(rule, names=names, mentions=mentions)
            continue
        opposites = new.rules_of("different" if rule.relation == "same" else "same")
        if not overrule or all(len(_keys(rule) & _keys(other)) < 2 for other in opposites):
            yield rule


def _keys(rule: NameRule) -> set[str]:
    return set(map(wording_key, rule.names))


def _ordered(pair: Pair) -> Pair:
    return min(pair), max(pair)
