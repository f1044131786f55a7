"""Dates as people spell them, turned into ISO 8601 without guessing."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from dateutil import parser

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ORDERS = ("dmy", "mdy", "ymd")

_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
# Since 1970, as pandas writes dates in JSON. Twelve digits from 19 or 20 on spell a date and time.
_MILLISECONDS = re.compile(r"(1[0-9]|[3-9])[0-9]{11}")
# A field that the spelling leaves out differs between these two.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


class _Calendar(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """POSIX's rule for two digits. dateutil's own moves with today's date."""
        return year if century_specified or year > 99 else year + (1900 if year > 68 else 2000)


_PARSER = parser.parser(_Calendar())


def read_date(value: object, *, order: str | None = None) -> str | None:
    """The ISO form of a whole date, or None if it is ambiguous or no date at all."""
    spelling = " ".join(str(value).split())
    if len(spelling) > 64 or re.fullmatch(r"\d{1,7}|\d+\.\d+", spelling):
        return None
    if _MILLISECONDS.fullmatch(spelling):
        spelling = str(datetime(1970, 1, 1) + timedelta(milliseconds=int(spelling)))
    orders = [order or "mdy"]
    if numeric := _NUMERIC.search(spelling):
        orders = [order] if order else sorted(_possible_orders(numeric))
    elif re.match(r"\d{4}", spelling):
        orders = ["ymd"]
    readings = {_parse(spelling, each, default) for each in orders for default in _DEFAULTS}
    return readings.pop() if len(readings) == 1 else None


def infer_order(values: Iterable[object]) -> str | None:
    """The one order that fits all the numeric dates of a file, as 25/12/2024 settles it."""
    orders = set(ORDERS)
    for value in values:
        if isinstance(value, str) and (numeric := _NUMERIC.search(value)):
            orders &= _possible_orders(numeric)
    return orders.pop() if len(orders) == 1 else None


def _possible_orders(numeric: re.Match[str]) -> set[str]:
    first, separator, second, _ = numeric.groups()
    orders = set()
    if int(second) <= 12:
        orders.add("dmy")
    if int(first) <= 12 and not (separator == "." and orders):  # dots go with the day first
        orders.add("mdy")
    return orders


def _parse(spelling: str, order: str, default: datetime) -> str | None:
    try:
        moment = _PARSER.parse(
            spelling,
            default=default,
            dayfirst=order == "dmy",
            yearfirst=order == "ymd",
            tzinfos=lambda _name, offset: offset,  # a name alone would mean this machine's zone
        )
        whole_day = moment.time() == time() and moment.tzinfo is None
        return moment.date().isoformat() if whole_day else moment.isoformat()
    except (ValueError, ArithmeticError):
        return None


def day_of(spelled: str | None) -> date | None:
    """The day of an article's date, if it has one that can be read."""
    iso = read_date(spelled) if spelled else None
    return date.fromisoformat(iso[:10]) if iso else None
