"""Finds the words that name a time. What day they name is left to `reading`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from graphcoref.data.dates import WEEKDAYS, read_date
from graphcoref.data.days.calendar import MONTHS, Time
from graphcoref.data.documents import Document
from graphcoref.data.numbers import NUMBER, read_number


@dataclass(frozen=True)
class Expression:
    """Words that name a time: by the calendar, by counting from now, or from the last one named."""

    start: int
    end: int
    time: Time = Time()  # noqa: RUF009 (a tuple)
    modifier: str = ""  # the "last" of "last March", the "earlier" of "earlier this year", or "ago"
    unit: str = ""  # with `offset`: "last week" is one week back
    offset: int = 0
    refers_back: bool = False  # "that day", "the next day", "at 3 p.m."

    @property
    def is_day(self) -> bool:
        """Whether it names one day, and no longer period."""
        return self.unit == "day" or self.time.weekday is not None or self.time.day is not None


_MONTH = rf"(?=(?-i:[A-Z]))(?:{'|'.join(MONTHS)}|(?:jan|feb|aug|sept?|oct|nov|dec)\b\.?)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![:,.]\d)"
YEAR = r"(?:1[89]|20)\d\d\b(?![,.]\d)"
_PART = r"(?:morning|afternoon|evening|night)"
_WHICH = (
    r"(?:(?P<modifier>last|next|this\s+past|this\s+coming|this|following|previous"
    r"|that(?!\s+\w+['’]s))\s+)?"
)
_CLOCK = (
    r"\d\d?(?:[:.]\s?\d\d)?\s?[ap]\.?m\b\.?"
    r"|\d\d?:\s?\d\d\s?(?:gmt|bst|utc|[ecp][sd]?t)\b|\d{4}\s?gmt"
)
_NUMERIC = r"(?P<numeric>\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})"
_AGO = rf"(?P<count>{NUMBER}|a)\s+(?P<unit>day|week|month|year)s?\s+(?P<modifier>ago)"
_PERIOD = (
    r"(?:(?P<modifier>earlier|later)\s+)?(?<!the\s)(?P<which>last|this\s+past|this|next)\s+"
    r"(?P<unit>weekend|week|month|year)"
)
_WEEKEND = r"(?P<which>the)\s+(?P<unit>weekend)(?!\s+(?:of|before|after)\b)"
_MONTH_CUE = "|".join(f"{month[:3].title()}|{month[:3].upper()}" for month in MONTHS)
# Each pattern is tried only in a sentence with its cue, which is far quicker to find.
# Where two matches overlap, the earlier pattern wins.
_PATTERNS = [
    (re.compile(cue), re.compile(rf"(?<![\w$£€#/.]){pattern}(?!\w)", re.IGNORECASE))
    for cue, pattern in (
        (r"\d[-/]\d", _NUMERIC),
        (_MONTH_CUE, rf"(?P<month>{_MONTH})\s+(?P<day>{_DAY})(?:,?\s+(?P<year>{YEAR}))?"),
        (
            _MONTH_CUE,
            rf"(?P<day>{_DAY})\s+(?:of\s+)?(?P<month>{_MONTH})(?:,?\s+(?P<year>{YEAR}))?",
        ),
        (_MONTH_CUE, rf"(?:mid-)?{_WHICH}(?P<month>{_MONTH})(?:,?\s+(?:of\s+)?(?P<year>{YEAR}))?"),
        ("day|DAY", rf"{_WHICH}(?P<weekday>{'|'.join(WEEKDAYS)})(?:\s+{_PART})?"),
        ("oday|rday|morrow", rf"(?P<near>today|yesterday|tomorrow)(?:\s+{_PART})?"),
        (_PART, rf"(?P<near>tonight|last\s+night|this\s+{_PART})"),
        ("ago", _AGO),
        ("later|earlier", rf"(?P<count>{NUMBER}|a)\s+(?P<unit>day)s?\s+(?P<back>later|earlier)"),
        ("week|month|year", _PERIOD),
        ("weekend", _WEEKEND),
        (r"\d\d\d\d", rf"(?P<year>{YEAR})(?!\s?gmt)"),
        (
            rf" day|{_PART}",
            rf"(?P<back>the\s+(?:next|following)|that|the\s+same)\s+(?:day|{_PART})",
        ),
        (r"\d|noon|hours", rf"(?P<back>{_CLOCK}|noon|the\s+early\s+hours(?:\sof\sthe\smorning)?)"),
    )
]
# What may stand between the parts of one time: "at 3 p.m. on Monday (March 4)".
_JOINT = re.compile(r"(?:[\s,()\[\]]|\b(?:at|on|of|in|about|around|local time|[A-Z]{1,3}T)\b)*")
_OFFSETS = {"yesterday": -1, "last": -1, "past": -1, "tomorrow": 1, "next": 1, "following": 1}


def find_expressions(document: Document) -> list[Expression]:
    """All that look like times, in order. Some are names or counts, which `ties` tells."""
    text = document.text
    found: list[Expression] = []
    for sentence in filter(None, document.sentences or ()):
        parts = _parts(text, sentence[0][0], sentence[-1][1])
        found += _joined(sorted(parts, key=lambda part: part.start), text)
    return found


def _parts(text: str, start: int, end: int) -> list[Expression]:
    parts: list[Expression] = []
    for cue, pattern in _PATTERNS:
        for match in pattern.finditer(text, start, end) if cue.search(text, start, end) else ():
            taken = any(match.start() < part.end and part.start < match.end() for part in parts)
            # To a pattern that ignores case, the "İ" of "FRİDAY" is an "i".
            if not taken and "".join(match[0].split()).isascii():
                parts.append(_expression(match))
    return parts


def _expression(match: re.Match[str]) -> Expression:
    said = {name: words.lower() for name, words in match.groupdict().items() if words}
    found = Expression(*match.span(), modifier=said.get("modifier", "_").split()[-1].strip("_"))
    if "count" in said:
        offset = round(read_number(said["count"])) * (1 if said.get("back") == "later" else -1)
        return replace(found, unit=said["unit"], offset=offset, refers_back="back" in said)
    if words := said.get("near") or said.get("which") or said.get("back"):
        offset = sum(_OFFSETS.get(word, 0) for word in words.split())
        return replace(
            found, unit=said.get("unit", "day"), offset=offset, refers_back="back" in said
        )
    if "numeric" in said and (spelled := read_date(said["numeric"])):
        day = date.fromisoformat(spelled)
        return replace(found, time=Time(None, day.month, day.day, day.year))
    time = Time(
        WEEKDAYS.index(said["weekday"]) if "weekday" in said else None,
        [month[:3] for month in MONTHS].index(said["month"][:3]) + 1 if "month" in said else None,
        int(said["day"].rstrip("stndrh")) if "day" in said else None,
        int(said["year"]) if "year" in said else None,
    )
    return replace(found, time=time)


def _joined(parts: list[Expression], text: str) -> Iterator[Expression]:
    """Makes one expression of neighbours that complete each other."""
    while parts:
        whole = parts.pop(0)
        while parts and _JOINT.fullmatch(text, whole.end, parts[0].start):
            if not (both := _join(whole, parts[0])):
                break
            whole = replace(both, start=whole.start, end=parts.pop(0).end)
        yield whole


def _join(first: Expression, second: Expression) -> Expression | None:
    if first.refers_back or second.refers_back:
        named = second if first.refers_back and not first.offset else first
        return named if named.refers_back or named.is_day else None
    pairs = list(zip(first.time, second.time, strict=True))
    if (first.unit and second.unit) or any(None not in pair for pair in pairs):
        return None
    time = Time(*(a if a is not None else b for a, b in pairs))
    both = replace(first if first.unit or not second.unit else second, time=time)
    in_week = both.unit in ("", "day", "week") and (time.day or not (time.month or time.year))
    in_year = second.unit == "year" and time.month and not time.year
    return both if in_week or in_year else None
