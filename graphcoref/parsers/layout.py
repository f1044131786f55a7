"""Tells the line breaks that end a headline or paragraph from those of hard wrapping."""

# ruff: noqa: SIM905 (a word list reads best as one string)

from collections.abc import Iterator
from itertools import accumulate, pairwise
from statistics import median

# Capitalised, these words begin a sentence far more often than a name.
OPENERS = frozenset(
    "A According After Although An As At But He Her His However If In It Its Meanwhile On She "
    "That The Their There These They This Those We When While".split()
)
_JOINERS = frozenset("a an and as at by for from in its of on or that the to with".split())


def block_starts(text: str) -> Iterator[int]:
    """The offsets of the lines that cannot continue the sentence before them."""
    raw = text.splitlines(keepends=True)
    lines = [" ".join(line.split()) for line in raw]
    wrapped = [len(line) for line, after in pairwise(lines) if line and after[:1].islower()]
    width = median(wrapped) if wrapped else max(map(len, lines), default=0)
    at_top = True
    for (line, after), offset in zip(pairwise(lines), accumulate(map(len, raw)), strict=False):
        if not line or (after and _ends_block(line, after, width=width, at_top=at_top)):
            yield offset
        at_top = at_top and not line


def _ends_block(line: str, after: str, *, width: float, at_top: bool) -> bool:
    last, first = line.rpartition(" ")[2], after.partition(" ")[0]
    if first[0].islower() or last in _JOINERS or last[-1] in ",-":
        return False
    if first in ("-", "*", "•") and len(line) + 2 < width:
        return True
    if _is_name(line) and _is_name(after):
        return True
    # Wrapping would have kept the next word on this line, had there been room for it.
    if len(line) + 1 + len(first) <= width * (1 if at_top else 0.7):
        return True
    return at_top and (first in OPENERS or (_is_title(line) and not _is_title(after)))


def _is_name(line: str) -> bool:
    """Whether a line could be an entry in a list of names."""
    words = line.split()
    return 2 <= len(words) <= 4 and words[0][0].isupper() and words[-1][0].isupper()


def _is_title(line: str) -> bool:
    words = [word for word in line.split() if word not in _JOINERS]
    return len(words) > 3 and not any(word[0].islower() for word in words) and "," not in line
