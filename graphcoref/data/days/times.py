"""An article's times, each read in the light of the others."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from graphcoref.data.dates import day_of
from graphcoref.data.days.calendar import Days, Time, period
from graphcoref.data.days.expressions import Expression, find_expressions
from graphcoref.data.days.lookalikes import is_lookalike
from graphcoref.data.days.reading import NEAR_DAYS, read
from graphcoref.data.days.tense import Tense, tense_at
from graphcoref.data.days.words import REPORTING
from graphcoref.data.syntax import Syntax

_REACH = 8  # sentences within which an hour finds its day
_SAID = {"announced", "confirmed", "reported", "said", "tweeted", "warned", "wrote"}
_QUOTATION = re.compile(r'“[^“”\n]*|"[^"\n]*"?')


@dataclass
class Reading:
    """A time in its sentence, and what it was read as."""

    expression: Expression
    tokens: range
    top: int  # the token by which it hangs in the tree
    sentence: int
    time: Time
    days: Days | None = None
    speech: int | None = None  # the word of saying that it is the time of


def read_times(syntax: Syntax) -> list[Reading]:
    """The times of a document, in order."""
    document = syntax.document
    today = day_of(document.date)
    readings = [
        _place(syntax, expression, tokens)
        for expression in find_expressions(document)
        if (tokens := document.tokens_between(expression.start, expression.end))
        and not is_lookalike(syntax, expression, tokens)
    ]
    named = [each for each in readings if not each.expression.refers_back]
    _read_by_tense(syntax, named, today)
    if today:
        _doubt_years(named, today)
    _read_quoted(syntax, named)
    for position, reading in enumerate(readings):
        if reading.expression.refers_back:
            _refer_back(reading, readings[:position], named)
    return readings


def _place(syntax: Syntax, expression: Expression, tokens: range) -> Reading:
    tops = [token for token in tokens if syntax.heads[token] not in tokens]
    top = max(tops, key=lambda token: (syntax.relation(token) in ("obl", "nmod"), token))
    sentence = syntax.document.sentence_of(top)
    reading = Reading(expression, tokens, top, sentence, expression.time)
    # In "said Monday he will go", the parser often gives the day to the wrong verb.
    before = tokens[0] - 1 - (syntax.word(tokens[0] - 1) in ("early", "late", "on"))
    after = syntax.word(tokens[-1] + 1)
    ends = after == "that" or (expression.is_day and after not in ("'s", "’s"))
    verb = before if syntax.word(before) in _SAID and ends else syntax.heads[top]
    # "The fire was reported on Monday" tells of the fire.
    if verb >= 0 and syntax.lemma(verb) in REPORTING and not syntax.dependents(verb, "aux:pass"):
        reading.speech = verb
    return reading


def _read_by_tense(syntax: Syntax, readings: list[Reading], today: date | None) -> None:
    """A time without a tense of its own is the same as others in the same words, if they agree."""
    sure: dict[tuple[Time, str], set[Days]] = {}
    unsure = []
    for reading in readings:
        expression, (tense, own) = (
            reading.expression,
            tense_at(syntax, reading.speech or reading.top),
        )
        if (own and tense) or expression.unit or expression.time.year:
            reading.days = read(expression, today, tense)
            if reading.days and not expression.unit:
                sure.setdefault((reading.time, expression.modifier), set()).add(reading.days)
        else:
            unsure.append((reading, tense))
    for reading, tense in unsure:
        expression = reading.expression
        if others := sure.get((reading.time, expression.modifier)):
            against = tense == Tense.PAST and today is not None and min(others).start > today
            reading.days = min(others) if len(others) == 1 and not against else None
        else:
            reading.days = read(expression, today, Tense.UNKNOWN) or read(expression, today, tense)


def _doubt_years(readings: list[Reading], today: date) -> None:
    """After "In 2016 he ran", "in March" may be of 2016 or of the last twelve months."""
    for before, reading in pairwise(readings):
        time, days, expression = reading.time, reading.days, reading.expression
        bare = time.month and not (time.year or expression.unit or expression.modifier)
        if not (bare and days and before.days and reading.sentence - before.sentence <= 1):
            continue
        elsewhen = before.time.year and before.days.start.year != days.start.year
        if elsewhen and (today - days.end).days > NEAR_DAYS:
            reading.days = None


def _read_quoted(syntax: Syntax, readings: list[Reading]) -> None:
    """A speaker's "today" is the day of speaking, where the article gives that."""
    relative = [each for each in readings if each.expression.unit and not each.time.day]
    quotations = [match.span() for match in _QUOTATION.finditer(syntax.document.text)]
    for reading in relative:
        if not any(start < reading.expression.start < end for start, end in quotations):
            continue
        spoken = [
            each
            for each in readings
            if each.speech is not None
            and each is not reading
            and 0 <= reading.sentence - each.sentence <= 3
        ]
        if spoken:
            days, (tense, _) = spoken[-1].days, tense_at(syntax, reading.top)
            options = {read(reading.expression, day, tense) for day in days or [None]}
            reading.days = options.pop() if len(options) == 1 else None


def _refer_back(reading: Reading, earlier: list[Reading], named: list[Reading]) -> None:
    """ "At 3 p.m." is on the day that the story has reached. A statement's day is no part of it."""
    told = [each for each in earlier if each.speech is None]
    if not told:  # a lead may give the hour before the day
        told = [each for each in named if each.speech is None][:1]
    offset = reading.expression.offset
    reach = 0 if offset < 0 else _REACH  # "a day earlier" may also count from the article's day
    if not (
        told and told[-1].expression.is_day and abs(reading.sentence - told[-1].sentence) <= reach
    ):
        return
    days = told[-1].days
    reading.time = Time() if offset else told[-1].time
    with suppress(OverflowError):  # past the year 9999
        reading.days = days and period("day", days.start, offset)
