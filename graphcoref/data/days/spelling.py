"""Days as a reader would write them."""

from datetime import date

from graphcoref.data.dates import WEEKDAYS
from graphcoref.data.days.calendar import MONTHS, Days, months


def spell_days(days: Days) -> str:
    """As in "Mon 4 Mar 2024", "4–10 Mar 2024", "March 2024" and "2016", whatever the locale."""
    start, end = days
    if start == end:
        return f"{WEEKDAYS[start.weekday()][:3].title()} {_day(start)}"
    if days == Days(date(start.year, 1, 1), date(end.year, 12, 31)):
        return str(start.year) if start.year == end.year else f"{start.year}–{end.year}"
    if days == months(start.year, start.month):
        return f"{MONTHS[start.month - 1].title()} {start.year}"
    if start.year != end.year:
        return f"{_day(start)} – {_day(end)}"
    if start.month != end.month:
        return f"{_day(start).rpartition(' ')[0]} – {_day(end)}"
    return f"{start.day}–{_day(end)}"


def _day(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3].title()} {day.year}"
