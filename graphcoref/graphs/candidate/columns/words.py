"""The few closed classes of English words that the evidence needs."""

from enum import IntEnum
from functools import lru_cache

from graphcoref.data.dates import WEEKDAYS

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)

_SHORT_MONTHS = {month[:3]: month for month in MONTHS} | {"sept": "september"}


class Pronoun(IntEnum):
    """Groups of pronouns that can stand for one another. Tables store these numbers."""

    NONE, HE, SHE, IT, THEY, ME, WE, YOU, RELATIVE = range(9)


THIRD_PERSON = (Pronoun.HE, Pronoun.SHE, Pronoun.IT, Pronoun.THEY)
SPEECH_PERSON = (Pronoun.ME, Pronoun.WE, Pronoun.YOU)
_PRONOUN_FORMS = {
    Pronoun.HE: "he him his himself",
    Pronoun.SHE: "she her hers herself",
    Pronoun.IT: "it its itself",
    Pronoun.THEY: "they them their theirs themselves",
    Pronoun.ME: "i me my mine myself",
    Pronoun.WE: "we us our ours ourselves",
    Pronoun.YOU: "you your yours yourself yourselves",
    Pronoun.RELATIVE: "who whom whose which that where",
}
PRONOUNS = {word: group for group, forms in _PRONOUN_FORMS.items() for word in forms.split()}

_SMALL_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split(), start=1)}


@lru_cache(maxsize=1 << 16)
def as_date(word: str) -> str | None:
    """The usual spelling of a month, weekday or year; None for any other word."""
    if word.isdigit():
        return word if len(word) == 4 and word[:2] in ("18", "19", "20") else None
    plain = word.lower().rstrip(".")
    plain = _SHORT_MONTHS.get(plain, plain)
    return plain if word[:1].isupper() and plain in (*MONTHS, *WEEKDAYS) else None


@lru_cache(maxsize=1 << 16)
def as_number(word: str) -> str | None:
    """The digits of a number that is not a year; None for any other word."""
    if word[:1].isdigit():
        return None if as_date(word) else word.replace(",", "").partition("-")[0]
    return _NUMBERS.get(word.lower())
