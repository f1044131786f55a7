"""Bytes to text, for the encodings in which people save files."""

import codecs
import re
import warnings

from graphcoref.errors import GraphcorefWarning, InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LINE_END = re.compile(r"\r*\n|\r")


def decode_text(data: bytes, source: str) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, without the byte order mark. Line ends are kept."""
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(
                f"{source}: it is binary, or damaged {encoding.upper()}. Save it as UTF-8 text."
            ) from None
    else:
        text = data.decode("utf-8", errors="surrogateescape")
    sample = text[:65536]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) / 50 or text.startswith("%PDF-"):
        raise InputError(f"{source}: this is a binary file, not text. Save it as UTF-8 text.")
    if _STRAY_BYTE.search(text):
        text = _decode_legacy(data, text, source)
    return text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ends files with Ctrl-Z


def split_lines(text: str) -> list[str]:
    """Splits at LF, CRLF and CR only: unlike `splitlines`, not at U+2028 inside a value."""
    return _LINE_END.split(text) if "\r" in text else text.split("\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every other byte of Latin text.
    even, odd = data[:4096:2], data[1:4096:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


def _decode_legacy(data: bytes, text: str, source: str) -> str:
    """Reads the bytes that are not UTF-8 as Windows-1252; `text` has them as surrogates."""
    strays = len(_STRAY_BYTE.findall(text))
    if len(re.findall("[\udcc0-\udcff]{3}", text)) * 3 > max(6, len(data) / 5):
        raise InputError(
            f"{source}: its encoding is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    if len(text) - len(text.encode("ascii", errors="ignore")) - strays < strays / 10:
        text = data.decode("cp1252", errors="replace")
    else:  # UTF-8 with something pasted in from an older program
        text = _STRAY_BYTE.sub(
            lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", errors="replace"), text
        )
    # Mac Roman and DOS files decode without an error, but leave signs inside words.
    if odd := re.search(r"\w{0,20}(?:\ufffd|[a-z][ƒ‚„†‡ˆ‰‹›˜ŽŠŒŸ¡¢£¤¥ÐÑÒÓÔÕ][a-z])\w{0,20}", text):
        warnings.warn(
            f'{source}: it is not UTF-8, and as Windows-1252 it has "{odd[0]}". '
            "If that is wrong, save it as UTF-8.",
            GraphcorefWarning,
            stacklevel=2,
        )
    return text
