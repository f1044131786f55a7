"""One ECB+ XML file as an article to resolve."""

from collections.abc import Iterator
from dataclasses import asdict

from graphcoref.formats.ecbplus import read_ecbplus_file
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File


def read_ecbplus_xml(file: File, options: ReadOptions) -> Iterator[Record]:
    """Its text and tokens, and its mentions when they are wanted."""
    labelled = read_ecbplus_file(file.data, file.source)
    document = labelled.document
    fields = {"id": document.id, "text": document.text, "sentences": document.sentences}
    if options.keep_mentions:
        pairs = zip(document.mentions or (), labelled.chains, strict=True)
        fields["mentions"] = [asdict(mention) | {"chain": chain} for mention, chain in pairs]
    yield Record(fields, file.source, file.name)
