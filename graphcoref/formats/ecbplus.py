"""The ECB+ corpus (Cybulska and Vossen 2014), read in place from its zip or a folder."""

import csv
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath

from graphcoref.data import LabelledDocument
from graphcoref.errors import GraphcorefWarning, InputError
from graphcoref.formats.ecbplus_xml import FILE_NAME, read_article

ARCHIVE = "ECB+.zip"
SENTENCE_LIST = "ECBplus_coreference_sentences.csv"
ORIGIN = f"{ARCHIVE} and {SENTENCE_LIST} come from https://github.com/cltl/ecbPlus (ECB+_LREC2014)."


def is_ecbplus(path: str | Path) -> bool:
    """Whether `read_ecbplus` would find articles at the path."""
    return _locate(Path(path)) is not None


def read_ecbplus(path: str | Path) -> list[LabelledDocument]:
    """Reads all articles with all their mentions, in order of topic, story and number.

    The path is the zip, a folder of XML files, or a folder up to two levels above either.
    Only the sentences in an article's `validated` are fully labelled.
    """
    location = _locate(Path(path))
    if location is None:
        raise InputError(f"{path}: no ECB+ articles here. {ORIGIN}")
    try:
        validated = _read_sentence_list(location)
        articles: dict[str, LabelledDocument] = {}
        for name, data in _files(location):
            article = PurePath(name).stem
            if article in articles:
                first = articles[article].document.source
                raise InputError(f"{name}: the same article as {first}. Keep one copy.")
            numbers = None if validated is None else validated[article]
            articles[article] = read_article(data, name, validated=numbers)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{location}: cannot read it ({error}). {ORIGIN}") from error
    return sorted(articles.values(), key=_order)


def _order(labelled: LabelledDocument) -> tuple[int, str, int, str]:
    name = labelled.document.id
    return int(labelled.topic), labelled.subtopic, len(name), name


def _locate(path: Path) -> Path | None:
    """The zip, or the folder whose files or topic folders are the articles."""
    if path.is_file():
        return path if path.name == ARCHIVE or _holds_articles(path) else None
    for prefix in ("", "*/"):
        if archives := sorted(path.glob(prefix + ARCHIVE)):
            return archives[0]
        if _articles_in(path):
            return path
    below = [*sorted(path.glob("*/")), *sorted(path.glob("*/ECB+"))]
    return next((folder for folder in below if _articles_in(folder)), None)


def _holds_articles(archive: Path) -> bool:
    try:
        with zipfile.ZipFile(archive) as opened:
            return any(map(_is_article, opened.namelist()))
    except (OSError, zipfile.BadZipFile):
        return False


def _is_article(name: str | Path) -> bool:
    return FILE_NAME.fullmatch(PurePath(name).name) is not None


def _articles_in(folder: Path) -> list[Path]:
    return sorted(filter(_is_article, [*folder.glob("*.xml"), *folder.glob("[0-9]*/*.xml")]))


def _files(location: Path) -> Iterator[tuple[str, bytes]]:
    if location.is_dir():
        for file in _articles_in(location):
            yield str(file), file.read_bytes()
        return
    with zipfile.ZipFile(location) as archive:
        for name in filter(_is_article, archive.namelist()):
            yield f"{location}/{name}", archive.read(name)


def _read_sentence_list(location: Path) -> defaultdict[str, set[int]] | None:
    """The numbers of each article's validated sentences, if their list is beside the articles."""
    folders = [location, *location.absolute().parents[:2]]
    path = next((file for folder in folders if (file := folder / SENTENCE_LIST).is_file()), None)
    if path is None:
        warnings.warn(
            f"{location}: {SENTENCE_LIST} is not beside it, so partly labelled sentences count as "
            f"complete and scores cannot be compared with published ones. {ORIGIN}",
            GraphcorefWarning,
            stacklevel=3,
        )
        return None
    validated = defaultdict(set)
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for line, row in enumerate(csv.reader(lines[1:]), start=2):
        cells = [cell.strip() for cell in row]
        if len(cells) == 3 and cells[2].isdecimal():
            validated[f"{cells[0]}_{cells[1]}"].add(int(cells[2]))
        elif cells:
            raise InputError(f"{path}:{line}: expected a topic, a file and a number. {ORIGIN}")
    return validated
