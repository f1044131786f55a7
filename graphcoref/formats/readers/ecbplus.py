"""One ECB+ XML file as an article to resolve."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from xml.parsers import expat

from graphcoref.data import limits
from graphcoref.data.records import document_to_record
from graphcoref.errors import InputError
from graphcoref.formats.ecbplus_xml import read_article
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File


def read_ecbplus_xml(file: File, options: ReadOptions) -> Iterator[Record]:
    """Its text and tokens, and its mentions when they are wanted."""
    _check_nesting(file)
    labelled = read_article(file.data, file.source.removesuffix(".gz"))
    document = labelled.document
    fields = document_to_record(document)
    if options.keep_mentions:
        pairs = zip(document.mentions or (), labelled.chains, strict=True)
        fields["mentions"] = [asdict(mention) | {"chain": chain} for mention, chain in pairs]
    yield Record(fields, file.source, file.name)


def _check_nesting(file: File) -> None:
    depth = 0

    def move(step: int) -> None:
        nonlocal depth
        depth += step
        if depth > limits.NESTING:
            raise InputError(
                f"{file.source}: it nests deeper than {limits.NESTING} levels. "
                "Of XML, only ECB+ articles are read."
            )

    def refuse(*_: object) -> None:
        raise InputError(f"{file.source}: it declares XML entities. Remove its DOCTYPE.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda *_: move(1)
    parser.EndElementHandler = lambda *_: move(-1)
    parser.EntityDeclHandler = refuse
    with suppress(expat.ExpatError, LookupError, ValueError):  # the reader reports broken XML
        parser.Parse(file.data, True)
