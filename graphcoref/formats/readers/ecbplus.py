"""One ECB+ XML file as an article to resolve."""

from collections.abc import Iterator
from dataclasses import asdict

from graphcoref.data.records import document_to_record
from graphcoref.formats.ecbplus_xml import read_article
from graphcoref.formats.readers.markup import check_xml
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File


def read_ecbplus_xml(file: File, options: ReadOptions) -> Iterator[Record]:
    """Its text and tokens, and its mentions when they are wanted."""
    check_xml(file)
    labelled = read_article(file.data, file.source.removesuffix(".gz"))
    document = labelled.document
    fields = document_to_record(document)
    if options.keep_mentions:
        pairs = zip(document.mentions or (), labelled.chains, strict=True)
        fields["mentions"] = [asdict(mention) | {"chain": chain} for mention, chain in pairs]
    yield Record(fields, file.source, file.name)
