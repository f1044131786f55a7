"""Chooses the reader of a file."""

import importlib
import re
from collections.abc import Iterable, Iterator

from graphcoref.data import limits
from graphcoref.errors import InputError
from graphcoref.formats.own_output import is_our_output
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, archive_members, open_archive

# A reader's module is imported when a file needs it: some of their libraries are slow to load.
_READERS = {
    "text.read_text": ".txt .text",
    "text.read_markdown": ".md .markdown",
    "html.read_html": ".html .htm .xhtml",
    "word.read_docx": ".docx",
    "word.read_rtf": ".rtf",
    "pdf.read_pdf": ".pdf",
    "feeds.read_feed": ".rss .atom",
    "web_archives.read_mhtml": ".mhtml .mht",
    "web_archives.read_warc": ".warc",
    "json.read_json": ".jsonl .ndjson .json",
    "tables.read_delimited": ".csv .tsv .tab",
    "tables.read_workbook": ".xlsx .xlsm",
    "parquet.read_parquet": ".parquet",
    "conllu.read_conllu": ".conllu",
    "conll2012.read_conll2012": ".conll",
    "ecbplus.read_ecbplus_xml": ".xml",
}
_READER_OF = {suffix: name for name, suffixes in _READERS.items() for suffix in suffixes.split()}
_PROSE = ".txt .text .md .markdown .html .htm .xhtml .rtf .rss .atom .mhtml .mht .xml"

# These mark a container, whatever the file is called.
_SIGNATURES = {
    b"%PDF-": ".pdf",
    b"{\\rtf": ".rtf",
    b"WARC/": ".warc",
    b"PAR1\x15": ".parquet",
    b"%!PS": ".ps",
    b"\xd0\xcf\x11\xe0": ".doc, .xls or encrypted Office",
}
_OFFICE_PARTS = {"word/": ".docx", "xl/": ".xlsx"}
# These tell the format of text whose name does not.
_OPENINGS = {
    ".jsonl": r'\s*(\{\s*["\'}]|\[\s*[{\]])',
    ".html": r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)",
    ".rss": r"\s*(<[?!][^<]*)*<(rss|feed|rdf:RDF)\b",
    ".xml": r"\s*<(\?xml|Document )",
    ".mhtml": r"(?i)(From .*\n)?([\w-]+:.*\n|[ \t].*\n)*?(MIME-Version|Message-ID):",
    ".conll": r"\s*# ?begin document",
    ".conllu": r"\s*(#[^\n]*\n)*1(-\d+)?(\t[^\t\n]*){9}\r?\n",
    ".csv": r'(?i)([^\n.]{0,200}[,;\t])?"?(text|body|content)"?([,;\t][^ \n][^\n.]{0,200})?\r?\n',
}
_SHARED_SUFFIXES = {".xml": ".rss", ".conll": ".conllu"}  # two formats go by each


def read_records(
    file: File, options: ReadOptions
) -> Iterator[tuple[File, list[Record | InputError]]]:
    """A file, or each file in a zip archive, with its records and errors in their places."""
    try:
        members = archive_members(file) if file.suffix == ".zip" else [file]
    except InputError as error:
        yield file, [error]
        return
    for member in members:
        try:
            yield member, list(_read(member, options))
        except InputError as error:
            yield member, [error]
        except MemoryError:
            yield member, [InputError(f"{member.source}: it does not fit in memory. Split it.")]


def _read(file: File, options: ReadOptions) -> Iterable[Record | InputError]:
    suffix = ".conll" if file.suffix.endswith("_conll") else file.suffix
    if file.in_folder and suffix not in (*_READER_OF, ".graphml", ".gexf"):
        raise _unread(file, suffix)
    _check_size(file, suffix)
    if file.in_folder and is_our_output(file.data):
        return []
    suffix = _container(file) or _text_format(file, suffix, options)
    if suffix not in _READER_OF:
        raise _unread(file, suffix)
    _check_size(file, suffix)
    if suffix in (".json", ".jsonl", ".csv") and is_our_output(file.data):
        raise InputError(
            f"{file.source}: this is a result, not a collection of articles. "
            "`graphcoref export` converts a JSON result."
        )
    module, function = _READER_OF[suffix].split(".")
    reader = getattr(importlib.import_module(f"graphcoref.formats.readers.{module}"), function)
    return reader(file, options)


def _container(file: File) -> str | None:
    if file.data.startswith(b"PK\x03\x04"):
        names = open_archive(file).namelist()
        found = (_OFFICE_PARTS[p] for p in _OFFICE_PARTS if any(n.startswith(p) for n in names))
        return next(found, None if file.suffix in (".docx", ".xlsx") else "such zipped")
    return next((_SIGNATURES[mark] for mark in _SIGNATURES if file.data.startswith(mark)), None)


def _text_format(file: File, suffix: str, options: ReadOptions) -> str:
    if suffix in _READER_OF and suffix not in _SHARED_SUFFIXES:
        return suffix
    # The openings are ASCII, which shows through every encoding that we read.
    start = file.data[:20000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("latin-1")
    found = next((name for name, opening in _OPENINGS.items() if re.match(opening, start)), None)
    if other := _SHARED_SUFFIXES.get(suffix):
        return other if found == other else suffix
    return found or (".csv" if options.text_column else ".txt")


def _check_size(file: File, suffix: str) -> None:
    if suffix in _PROSE.split():
        file.check_size(limits.PROSE_BYTES)


def _unread(file: File, kind: str) -> InputError:
    return InputError(
        f"{file.source}: graphcoref does not read {kind or 'such'} files. "
        "Save it as .txt, .docx, .pdf, .html, .jsonl, .csv or .xlsx."
    )
