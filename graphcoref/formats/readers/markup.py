"""HTML and XML within the limits, and the words of an HTML element."""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.parsers import expat

import lxml.etree
import lxml.html
from lxml.html import HtmlElement, defs

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.sources import File

_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# These labels often stand on files that were saved as something else since.
_UNTRUSTED = re.compile(r"utf|iso-?8859-1$|latin-?1$|us-ascii|windows-1252", re.IGNORECASE)
_NOT_IN_LXML = re.compile(r"[\x00-\x09\x0b-\x1f\ufffe\uffff]")
_UNSEEN = {"head", "script", "style", "template", "svg"}
_BLOCKS = (defs.block_tags | defs.html5_tags) - {"del", "ins", "mark", "time", "wbr"}


def decode_markup(file: File, charset: str | None = None) -> str:
    """UTF-8 if it is valid; else what its header or its start declares; else as any text."""
    declared = _CHARSET.search(file.data[:4096])
    label = charset or (declared and declared[1].decode())
    if label and not _UNTRUSTED.match(label):
        for encoding in ("utf-8-sig", label):
            with suppress(ValueError, LookupError):
                return file.data.decode(encoding)
    return file.text


def parse_html(markup: str, source: str) -> HtmlElement:
    """The tree of a page or a part of one, without comments."""
    data = _NOT_IN_LXML.sub(" ", markup.replace("\r\n", "\n")).encode(errors="replace")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = lxml.html.document_fromstring(data, parser)
    except (lxml.etree.LxmlError, ValueError):
        return lxml.html.Element("html")
    if tree.xpath(f"boolean({'/*' * (limits.HTML_NESTING + 1)})"):
        raise InputError(
            f"{source}: it nests deeper than {limits.HTML_NESTING} levels. "
            "Save the article as text."
        )
    return tree


def visible_text(element: HtmlElement) -> str:
    """All the words that a browser would show, with a blank line between blocks."""
    lines = (re.sub(r"[ \t]+", " ", line).strip() for line in "".join(_pieces(element)).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def check_xml(file: File) -> None:
    """Refuses XML that nests too deep, or whose entities could expand without bound."""
    if b"<!ENTITY" in file.data.replace(b"\0", b""):
        raise InputError(f"{file.source}: it declares XML entities. Remove its DOCTYPE.")
    depth = 0

    def move(step: int) -> None:
        nonlocal depth
        depth += step
        if depth > limits.NESTING:
            raise InputError(
                f"{file.source}: it nests deeper than {limits.NESTING} levels. "
                "Of XML, only feeds and ECB+ articles are read."
            )

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda *_: move(1)
    parser.EndElementHandler = lambda *_: move(-1)
    with suppress(expat.ExpatError, LookupError, ValueError):  # the reader reports broken XML
        parser.Parse(file.data, True)


def _pieces(element: HtmlElement) -> Iterator[str]:
    if element.tag in _UNSEEN:
        return
    border = "\n\n" if element.tag in _BLOCKS else ""
    yield "\n" if element.tag == "br" else border + (element.text or "")
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""
    yield border
