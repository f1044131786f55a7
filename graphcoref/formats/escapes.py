"""How CoNLL files hold text that their columns cannot: the escapes of UD's `SpacesAfter`."""

import re

_SHORT = {" ": "s", "\t": "t", "\n": "n", "\r": "r", "|": "p", "\\": "\\"}
_LONG = {short: sign for sign, short in _SHORT.items()}


def escape(text: str) -> str:
    """The text without whitespace, control characters, "|" or "="."""
    return re.sub(
        r"[\s|=\\\x00-\x1f\x7f\ufeff]",
        lambda sign: "\\" + (_SHORT.get(sign[0]) or f"u{ord(sign[0]):04X}"),
        text,
    )


def unescape(text: str) -> str:
    """The inverse of `escape`."""
    return re.sub(
        r"\\(u[0-9A-Fa-f]{4}|[stnrp\\])",
        lambda code: _LONG.get(code[1]) or chr(int(code[1][1:], 16)),
        text,
    )
