"""The text layer of a PDF."""

import io
import logging
import math
import re
import unicodedata
from dataclasses import replace
from typing import Any

import pypdf
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.readers.exports import articles_in
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, reading_as

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # it reports each flaw that it mends

_OCR = "Recognise its text first, with OCRmyPDF for example."
_PAGE_NUMBER = re.compile(r"(?i)\A(page )?\d{1,3}( of \d+)?\n|\n(page )?\d{1,3}( of \d+)?\Z")
_HEADLINE_RATIO = 1.2  # of its type size to that of the text below
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def read_pdf(file: File, options: ReadOptions) -> list[Record]:
    """The lines of all pages, without page numbers. A sentence may go on over a page's end."""
    with reading_as("PDF", file):
        pages = _pages(file)
    if not any(pages):
        raise InputError(f"{file.source}: the PDF has no text layer, as a scan has none. {_OCR}")
    text = "\n".join(_PAGE_NUMBER.sub("", page) for page in pages if page)
    text = _LIGATURE.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    first, *others = articles_in(text, file)
    if not all(pages):
        caution = f"some of its pages have no text. If they are scanned, they are lost. {_OCR}"
        first = replace(first, cautions=(*first.cautions, caution))
    return [first, *others]


def _pages(file: File) -> list[str]:
    try:
        with pypdf.apply_configuration(zlib_maximum_output_length=limits.PROSE_BYTES):
            pages, size = pypdf.PdfReader(io.BytesIO(file.data)).pages, 0
            for page in pages:  # all are measured before the first is read, which is slow
                content = page.get_contents()
                size += 0 if content is None else len(content.get_data())
                file.check_expansion(size)
            return list(map(_page_text, pages))
    except FileNotDecryptedError:
        raise InputError(
            f"{file.source}: it is protected by a password. Save a copy without one."
        ) from None
    except LimitReachedError as error:
        raise InputError(
            f"{file.source}: it expands or nests beyond the limits for a PDF. Save it as text."
        ) from error


def _page_text(page: pypdf.PageObject) -> str:
    """With a blank line under a headline, which may be wider than the column that follows it."""
    pieces: list[str] = []
    last_size = 0.0

    def visit(text: str, space: list[float], place: list[float], _: Any, font_size: float) -> None:
        nonlocal last_size
        if text.strip():
            size = font_size * math.hypot(*space[2:4]) * math.hypot(*place[2:4])
            is_smaller = last_size > _HEADLINE_RATIO * size
            if is_smaller and pieces[-1].endswith("\n") and not text[0].islower():
                pieces.append("\n")
            last_size = size
        if text:
            pieces.append(text)

    page.extract_text(visitor_text=visit)
    return "".join(pieces).strip()
