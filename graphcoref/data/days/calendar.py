"""Ranges of days, and the parts of a date that words can give."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)


class Days(NamedTuple):
    """The days within which something falls. Both ends are included."""

    start: date
    end: date

    def overlaps(self, other: "Days") -> bool:
        """Whether one day could be in both."""
        return self.start <= other.end and other.start <= self.end


class Time(NamedTuple):
    """What the words themselves say of a day, whenever they were written."""

    weekday: int | None = None  # Monday is 0
    month: int | None = None  # January is 1
    day: int | None = None
    year: int | None = None


def one_day(day: date) -> Days:
    """The range of a single day."""
    return Days(day, day)


def months(year: int, first: int, count: int = 1) -> Days:
    """Whole months. `first` may lie outside 1 to 12, and then runs into another year."""
    start_year, start = divmod(12 * year + first - 1, 12)
    end_year, end = divmod(12 * year + first + count - 2, 12)
    last = calendar.monthrange(end_year, end + 1)[1]
    return Days(date(start_year, start + 1, 1), date(end_year, end + 1, last))


def period(unit: str, today: date, offset: int = 0) -> Days:
    """The day, weekend, week, month or year that lies `offset` of them after today's."""
    if unit == "day":
        return one_day(today + timedelta(offset))
    if unit == "month":
        return months(today.year, today.month + offset)
    if unit == "year":
        return months(today.year + offset, 1, 12)
    monday = today + timedelta(7 * offset - today.weekday())
    return Days(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))
