"""Numbers as articles spell them: "12", "1,200", "twenty-five", "two dozen", "2.4 billion"."""

import re
from decimal import Decimal

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_ABBREVIATIONS = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_SCALE = "|".join(_SCALES)
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,6})?"
_WORDS = rf"(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_SMALL.split()[:9])})\b)?"

# A pattern without groups, to be matched whatever the case. "5m" is millions only of money.
NUMBER = (
    rf"(?:(?<=[$£€]){_DIGITS}(?:{'|'.join(_ABBREVIATIONS)})\b"
    rf"|(?:{_DIGITS}|{_WORDS}|{_SMALL.replace(' ', '|')}|a(?=\s(?:{_SCALE})\b))"
    rf"(?:[\s-](?:{_SCALE})){{0,2}}\b)"
)


def read_number(spelling: str) -> int | float:
    """The value of what `NUMBER` matched. "A" is one."""
    value = Decimal(0)
    for part in re.findall(r"[\d.]+|[a-z]+", spelling.lower().replace(",", "")):
        if scale := _SCALES.get(part) or _ABBREVIATIONS.get(part):
            value *= scale
        else:
            value += Decimal(part) if part[0].isdigit() else _VALUES.get(part, 1)
    return int(value) if value == int(value) else float(value)


def spell_figure(value: int | float, of: str, bound: str | None) -> str:
    """As in "at least 1,200 people", "2.4 billion dollars", "magnitude 6.4"; never rounded."""
    number = f"{value:,}"
    for word in ("million", "billion", "trillion"):
        if value >= _SCALES[word] and value % (_SCALES[word] // 100) == 0:
            number = f"{value / _SCALES[word]:g} {word}"
    return f"{bound or ''} {f'{of} {number}' if of == 'magnitude' else f'{number} {of}'}".strip()
