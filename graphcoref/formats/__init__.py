"""Reading documents, corpora and corrections; the writers are in `graphcoref.formats.writers`."""

from graphcoref.data.corrections import Corrections, MentionKey, NameRule
from graphcoref.formats.collection import Collection, read_documents
from graphcoref.formats.corrections import read_corrections
from graphcoref.formats.decoding import decode_text
from graphcoref.formats.labelled import read_labelled
from graphcoref.formats.objects import as_documents

__all__ = [
    "Collection",
    "Corrections",
    "MentionKey",
    "NameRule",
    "as_documents",
    "decode_text",
    "read_corrections",
    "read_documents",
    "read_labelled",
]
