"""From a time's words to days of the calendar."""

from datetime import date, timedelta

from graphcoref.data.days.calendar import Days, Time, months, one_day, period
from graphcoref.data.days.expressions import Expression
from graphcoref.data.days.tense import Tense

_MODIFIERS = {"last": Tense.PAST, "past": Tense.PAST, "next": Tense.FUTURE, "coming": Tense.FUTURE}
_LENGTHS = {"month": 30.44, "year": 365.25}
_NEARLY_A_YEAR = 340
NEAR_DAYS = 100  # a date with no year and no tense is read only this close to the article's


def read(expression: Expression, today: date | None, tense: Tense) -> Days | None:
    """The days that the words name, if they and the tense leave no doubt."""
    time = expression.time
    try:
        if time.year:
            return _in_year(time, time.year)
        if today is None or expression.modifier in ("that", "following", "previous"):
            return None
        if expression.unit and not time.day:
            return _counted(expression, today, tense)
        if expression.unit == "year":
            return _in_year(time, today.year + expression.offset)
        tense = _MODIFIERS.get(expression.modifier, tense)
        if time.month:
            return _in_some_year(expression, today, tense)
        return None if time.weekday is None else _weekday(expression, time.weekday, today, tense)
    except (ValueError, OverflowError):  # "February 30"
        return None


def _in_year(time: Time, year: int) -> Days:
    if time.month and time.day:
        return one_day(date(year, time.month, time.day))
    return months(year, time.month) if time.month else months(year, 1, 12)


def _counted(expression: Expression, today: date, tense: Tense) -> Days | None:
    unit, offset, time = expression.unit, expression.offset, expression.time
    if unit == "year" and time.month:
        return months(today.year + offset, time.month)
    if unit == "week" and time.weekday is not None:
        return one_day(period(unit, today, offset).start + timedelta(time.weekday))
    if expression.modifier == "ago" and unit != "day":
        return _ago(unit, offset, today)
    if unit == "weekend" and not offset and today.weekday() < 5:
        if tense == Tense.UNKNOWN:
            return None
        offset = min(tense, 0)
    if unit == "week" and today.weekday() == 6 and (offset < 0 or tense == Tense.FUTURE):
        offset += offset < 1  # seen from a Sunday, the working week is over
    days = period(unit, today, offset)
    if expression.modifier == "earlier":
        return Days(days.start, min(days.end, today))
    return Days(max(days.start, today), days.end) if expression.modifier == "later" else days


def _ago(unit: str, offset: int, today: date) -> Days:
    """ "Two months ago" is rounded, so near a month's edge it takes in the neighbour."""
    if unit == "week":
        middle = today + timedelta(weeks=offset)
        return Days(middle - timedelta(3), middle + timedelta(3))
    margin = timedelta(_LENGTHS[unit] / 4)
    return Days(
        period(unit, today - margin, offset).start, period(unit, today + margin, offset).end
    )


def _weekday(expression: Expression, weekday: int, today: date, tense: Tense) -> Days | None:
    back, ahead = (today.weekday() - weekday) % 7, (weekday - today.weekday()) % 7
    if expression.modifier in ("last", "past"):
        return period("day", today, -(back or 7))
    if expression.modifier == "next":
        return period("day", today, weekday + 7 - today.weekday())
    if tense == Tense.UNKNOWN:
        offset = ahead if ahead < back else -back
        return period("day", today, offset) if abs(offset) <= 2 else None
    # Six days away is more often a sign that the article's date is a day off.
    offset = ahead if tense == Tense.FUTURE else -back
    return period("day", today, offset) if abs(offset) < 6 else None


def _in_some_year(expression: Expression, today: date, tense: Tense) -> Days | None:
    time = expression.time
    if expression.modifier == "this":
        tense = tense or Tense.FUTURE
    options = [
        _in_year(time, year)
        for year in range(today.year - 1, today.year + 2)
        if (time.month, time.day) != (2, 29) or months(year, 2).end.day == 29
    ]
    if expression.modifier in _MODIFIERS:
        options = [days for days in options if not days.overlaps(one_day(today))]
    distances = {days: max(days.start - today, today - days.end).days for days in options}
    nearest = min(options, key=distances.__getitem__)
    if tense == Tense.UNKNOWN or (time.day and distances[nearest] <= 2):
        return nearest if distances[nearest] <= NEAR_DAYS else None
    if tense == Tense.PAST:
        chosen = max(days for days in options if days.start <= today)
    else:
        chosen = min(days for days in options if days.end >= today)
    # A day that is nearly a year off would have been given its year.
    return None if time.day and distances[chosen] > _NEARLY_A_YEAR else chosen
