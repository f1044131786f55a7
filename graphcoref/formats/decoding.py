"""Bytes to text, for the encodings in which people save files."""

import re

import charset_normalizer

from graphcoref.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]  # offered only to data with a zero byte: they fit too much
_LINE_END = re.compile(r"\r*\n|\r")


def decode_text(data: bytes, source: str) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252, without the byte order mark."""
    is_wide = b"\0" in data
    readings = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS + _UNMARKED if is_wide else _ENCODINGS,
        threshold=0.5,  # the default takes a short row with a few signs for noise
        preemptive_behaviour=False,
    )
    # The library ranks by likeness to prose, and so may put "Â£5" before "£5".
    best = max(readings, key=lambda each: each.encoding == "utf_8" and not is_wide, default=None)
    if best is None or (text := str(best)).count("\0") > 2 + len(text) / 50:
        raise InputError(
            f"{source}: this is a binary file, or its encoding is not UTF-8, UTF-16 or "
            "Windows-1252. Save it as UTF-8 text."
        )
    return text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ends files with Ctrl-Z


def split_lines(text: str) -> list[str]:
    """Splits at LF, CRLF and CR only: unlike `splitlines`, not at U+2028 inside a value."""
    return _LINE_END.split(text) if "\r" in text else text.split("\n")
