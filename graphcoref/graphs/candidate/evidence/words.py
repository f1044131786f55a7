"""The few closed classes of English words that the evidence needs."""

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_SHORT_MONTHS = {month[:3]: month for month in MONTHS} | {"sept": "september"}

# Pronouns that can stand for one another. Group 0 is "no pronoun".
PRONOUN_GROUPS = (
    (),
    ("he", "him", "his", "himself"),
    ("she", "her", "hers", "herself"),
    ("it", "its", "itself"),
    ("they", "them", "their", "theirs", "themselves"),
    ("i", "me", "my", "mine", "myself"),
    ("we", "us", "our", "ours", "ourselves"),
    ("you", "your", "yours", "yourself", "yourselves"),
    ("who", "whom", "whose", "which", "that", "where"),
)
PRONOUNS = {word: index for index, group in enumerate(PRONOUN_GROUPS) for word in group}

_SMALL_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split(), start=1)}


def as_date(word: str) -> str | None:
    """The usual spelling of a month, weekday or year; None for any other word."""
    if word.isdigit():
        return word if len(word) == 4 and word[:2] in ("18", "19", "20") else None
    plain = word.lower().rstrip(".")
    plain = _SHORT_MONTHS.get(plain, plain)
    return plain if word[:1].isupper() and plain in (*MONTHS, *WEEKDAYS) else None


def as_number(word: str) -> str | None:
    """The digits of a number that is not a year; None for any other word."""
    if word[:1].isdigit():
        return None if as_date(word) else word.replace(",", "").partition("-")[0]
    return _NUMBERS.get(word.lower())
