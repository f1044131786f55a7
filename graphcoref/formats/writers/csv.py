"""CSV for spreadsheets: a mention a row."""

import csv
import io

from graphcoref.data import Document, Mention, Result
from graphcoref.registry import writers

_HEADER = (
    "mention document start end text kind type chain chain_name chain_size confidence sentence "
    "title source url"
)
_CONTEXT = 500  # characters on either side; a cell holds no more than 32,767


@writers.register(".csv")
def write_csv(result: Result) -> str:
    """With a byte order mark, without which Excel misreads UTF-8."""
    documents = {document.id: document for document in result.documents}
    chains = {chain.id: chain for chain in result.chains}
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(_HEADER.split())
    for each in result.mentions:
        chain = chains[each.chain]
        row = [
            *(each.id, each.document, each.start, each.end, each.text, each.kind, each.type),
            *(chain.id, chain.name, len(chain.mentions), round(float(each.confidence), 4)),
            _sentence(each, documents[each.document]),
            *documents[each.document].citation,
        ]
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return "\ufeff" + buffer.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    cell = cell.replace("\0", "\ufffd")
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_formula else cell


def _sentence(mention: Mention, document: Document) -> str:
    tokens = document.tokens_between(mention.start, mention.end)
    if not tokens or not document.sentences:
        return ""
    start = document.sentences[document.sentence_of(tokens[0])][0][0]
    end = document.sentences[document.sentence_of(tokens[-1])][-1][1]
    text = document.text[max(start, mention.start - _CONTEXT) : min(end, mention.end + _CONTEXT)]
    return " ".join(text.split())
