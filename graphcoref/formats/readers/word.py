"""Files from word processors: DOCX and RTF."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable

import docx
from lxml.etree import strip_elements
from striprtf.striprtf import rtf_to_text

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.readers.exports import articles_in
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, open_archive, reading_as

_RTF_BRACE = re.compile(r"\\[\\{}]|[{}]")
_RTF_CELL_END = re.compile(r"(?<!\\)\\(nest)?cell(?![a-z])")


def read_docx(file: File, options: ReadOptions) -> list[Record]:
    """Every paragraph, also in tables and text boxes, with tracked changes accepted."""
    parts = open_archive(file).infolist()
    if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > limits.PROSE_BYTES:
        raise _too_long(file, f"{limits.PROSE_BYTES >> 20} MB of markup")
    paragraphs = defaultdict(list)
    with reading_as("DOCX", file):
        body = docx.Document(io.BytesIO(file.data)).element.body
        if body.getroottree().docinfo.internalDTD:
            raise InputError(f"{file.source}: it declares XML entities. Save it again from Word.")
        strip_elements(body, "{*}Fallback", "{*}moveFrom", "{*}del")  # copies, and what is gone
        if body.xpath("count(.//w:r)") > limits.WORD_RUNS:
            raise _too_long(file, f"{limits.WORD_RUNS:,} stretches of text")
        for run in body.iter("{*}r"):
            paragraphs[next(run.iterancestors("{*}p"))].append(run.text or "")
    return _articles(map("".join, paragraphs.values()), file)


def read_rtf(file: File, options: ReadOptions) -> list[Record]:
    """Every paragraph and table cell, without the addresses of links."""
    _check_braces(file)
    # striprtf would put bars between cells, and the address after a link that it recognises.
    markup = _RTF_CELL_END.sub(r"\\par", file.text).replace("\\fldinst{", "\\fldinst {")
    with reading_as("RTF", file):
        text = rtf_to_text(markup, errors="replace")
    # RTF spells an emoji as the two halves of a UTF-16 pair.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _articles(text.split("\n"), file)


def _check_braces(file: File) -> None:
    depth = 0
    for brace in _RTF_BRACE.finditer(file.text):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth > limits.NESTING:
            raise InputError(
                f"{file.source}: it nests deeper than {limits.NESTING} levels. Save it as .docx."
            )
    if depth > 0 or not file.text.lstrip().startswith("{\\rtf"):
        raise InputError(f"{file.source}: it is cut off, or no RTF file. Save or copy it again.")


def _articles(paragraphs: Iterable[str], file: File) -> list[Record]:
    return articles_in("\n\n".join(filter(None, map(str.strip, paragraphs))), file)


def _too_long(file: File, limit: str) -> InputError:
    return InputError(f"{file.source}: it has more than {limit}. Split it, or save it as text.")
