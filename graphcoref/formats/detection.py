"""Chooses the reader of a file, and recognises our own output."""

import importlib
import re
from collections.abc import Callable, Iterable, Iterator

from graphcoref.errors import InputError
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, archive_members

# A reader's module is imported when a file needs it: some of their libraries are slow to load.
_READERS = {
    "text.read_text": ".txt .text",
    "text.read_markdown": ".md .markdown",
    "html.read_html": ".html .htm .xhtml",
    "json.read_json": ".jsonl .ndjson .json",
    "tables.read_delimited": ".csv .tsv .tab",
    "tables.read_workbook": ".xlsx .xlsm",
    "conllu.read_conllu": ".conllu",
    "conll2012.read_conll2012": ".conll",
    "ecbplus.read_ecbplus_xml": ".xml",
}
_READER_OF = {suffix: name for name, suffixes in _READERS.items() for suffix in suffixes.split()}
_NEVER_TEXT = {".pdf", ".doc", ".docx", ".odt", ".ods", ".rtf", ".xls", ".graphml", ".tar", ".tgz"}

_OPENINGS = {
    ".jsonl": r'\s*(\{\s*["\'}]|\[\s*[{\]])',
    ".html": r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)",
    ".xml": r"\s*<(\?xml|Document )",
    ".conll": r"\s*# ?begin document",
    ".conllu": r"\s*(#[^\n]*\n)*1(-\d+)?(\t[^\t\n]*){9}\r?\n",
    ".csv": r'(?i)([^\n.]{0,200}[,;\t])?"?(text|body|content)"?([,;\t][^ \n][^\n.]{0,200})?\r?\n',
}
_OUR_MARKS = re.compile(
    rb'\A\W{0,20}format": ?"graphcoref\.result"'
    rb"|\A\W{0,4}mention\W{1,3}document\W{1,3}start\W{1,3}end\W{1,3}text\W{1,3}kind\W"
    rb'|<meta name="generator" content="graphcoref|>graphcoref\.result</data>'
    rb"|\n# generator = graphcoref|\tgraphcoref\t\*\t|\A==> .* \(resolved by graphcoref\) <=="
)


def is_our_output(data: bytes) -> bool:
    """Whether a file, of which the start is enough, came from one of our writers."""
    return _OUR_MARKS.search(data[:8192]) is not None


def read_records(file: File, options: ReadOptions) -> Iterator[list[Record | InputError]]:
    """The records of a file, or of each file in a zip archive, with errors in their places."""
    try:
        members = archive_members(file) if file.suffix == ".zip" else [file]
    except InputError as error:
        yield [error]
        return
    for member in members:
        try:
            yield list(_read(member, options))
        except InputError as error:
            yield [error]


def _read(file: File, options: ReadOptions) -> Iterable[Record | InputError]:
    suffix = ".conll" if file.suffix.endswith("_conll") else file.suffix
    known = suffix in _READER_OF
    if file.in_folder and (known or suffix == ".graphml") and is_our_output(file.data):
        return []
    if not known and (file.in_folder or suffix in _NEVER_TEXT):
        raise InputError(
            f"{file.source}: graphcoref does not read {suffix or 'such'} files. "
            "Save it as .txt, .md, .html, .jsonl, .csv or .xlsx."
        )
    if not known:
        suffix = _guess(file, options)
    elif suffix == ".conll" and _guess(file, options) == ".conllu":
        suffix = ".conllu"
    if suffix in (".json", ".jsonl", ".csv") and is_our_output(file.data):
        raise InputError(
            f"{file.source}: this is a result, not a collection of articles. "
            "`graphcoref export` converts a JSON result."
        )
    module, function = _READER_OF[suffix].split(".")
    reader: Callable[[File, ReadOptions], Iterable[Record | InputError]] = getattr(
        importlib.import_module(f"graphcoref.formats.readers.{module}"), function
    )
    return reader(file, options)


def _guess(file: File, options: ReadOptions) -> str:
    """The format of standard input, or of a file whose name does not tell."""
    if file.data.startswith(b"PK\x03\x04"):
        return ".xlsx"
    for suffix, opening in _OPENINGS.items():
        if re.match(opening, file.text[:20000]):
            return suffix
    return ".csv" if options.text_column else ".txt"
