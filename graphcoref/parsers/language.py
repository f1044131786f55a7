"""Notices text that is plainly not English. When in doubt, it stays quiet."""

# ruff: noqa: SIM905 (a word list reads best as one string)

import re
import warnings
from collections.abc import Sequence

from graphcoref.data import Document
from graphcoref.errors import GraphcorefWarning

_ENGLISH = frozenset(
    "about after and are be been but by from had has have he his it its not of said says she "
    "that the their they this to were which who will with would you".split()
)
# Common words of other languages in Latin script, less those in English or in names ("de", "van").
_FOREIGN = frozenset(
    "au avec ce cette dans elle est et il les mais ont par pas pour qui sont sur un une été "
    "auf aus das dass dem ein eine einen für hat im ist mit nach nicht sich und wird wurde zu "
    "como con en es fue ha las los más para pero por que se su una ao com em foi não os uma "
    "che gli nel non sono è dat een heeft het niet op te voor werd zijn att av det ett har och "
    "og på som är jest nie się że bir bu için ile ve dan dengan ini untuk yang ja että oli".split()
)


def is_plainly_foreign(text: str) -> bool:
    """Whether the start of a text has hardly any English and clear signs of another language."""
    words = re.findall(r"[^\W\d_]+", text[:5000])
    # Names are at home in any language, so capitalised words are no evidence against English.
    common = [word for word in words if not word[0].isupper()]
    english = sum(word.lower() in _ENGLISH for word in words)
    if english > 0.06 * len(common):
        return False
    letters = "".join(common)
    if sum(letter > "\u036f" for letter in letters) >= max(12, len(letters) / 2):
        return True
    foreign = {word for word in common if word in _FOREIGN or not word.isascii()}
    return len(foreign) >= max(3, 0.08 * len(set(common)))


def warn_unless_english(documents: Sequence[Document]) -> None:
    """Gives one warning that names the documents in other languages."""
    if ids := [document.id for document in documents if is_plainly_foreign(document.text)]:
        rest = f" and {len(ids) - 5} more" if len(ids) > 5 else ""
        warnings.warn(
            f"{', '.join(ids[:5])}{rest}: the text is not English, but the parser is, so expect "
            "poor chains. Use --parser stanza:LANG with a model trained for that language.",
            GraphcorefWarning,
            stacklevel=3,
        )
