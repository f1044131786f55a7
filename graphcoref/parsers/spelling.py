"""One spelling for characters that people type in several ways."""

import unicodedata
from functools import lru_cache

LONGEST_WORD = 100

# Each character maps to one character, so offsets into the plain text hold in the original.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")  # lone surrogates crash spaCy
)


def straighten(text: str) -> str:
    """The text with straight quotes and plain hyphens; its length is unchanged."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=100_000)
def plain_word(word: str) -> str:
    """A token as a model should see it: never empty, and never long enough to fill memory."""
    if word in ("``", "''"):
        return '"'
    if word and not word.strip("?!"):
        return word[0]
    composed = unicodedata.normalize("NFC", straighten(word[:LONGEST_WORD]))
    return " ".join(composed.replace("\N{SOFT HYPHEN}", "").split()) or "_"
