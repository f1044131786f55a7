"""The input arguments that commands share."""

import argparse
import warnings

from graphcoref.data.dates import ORDERS
from graphcoref.errors import GraphcorefWarning
from graphcoref.formats import Collection, read_documents

_WARNINGS_SHOWN = 10


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds INPUT... (as `options.inputs`) and the options that say how to read it."""
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a file (txt, md, docx, rtf, pdf, html, mhtml, warc, rss, atom, jsonl, json, csv, "
        "tsv, xlsx, parquet, conllu, conll, ECB+ xml; a Nexis or Factiva export; also in gz or "
        "zip), a folder, or - for standard input",
    )
    add = parser.add_argument_group("reading the input").add_argument
    add("--strict", action="store_true", help="stop at an unreadable input, do not skip it")
    add("--text-column", metavar="NAME", help="the column or JSON field with the text")
    add("--id-column", metavar="NAME", help="the column or JSON field with the id")
    add("--date-column", metavar="NAME", help="the column or JSON field with the date")
    add("--date-order", choices=ORDERS, help="how to read a date such as 01/02/2024")
    add(
        "--mentions",
        action="append",
        metavar="FILE",
        help="use this list of mentions and detect none; may be repeated",
    )
    add(
        "--keep-mentions",
        action="store_true",
        help="use the mentions that CorefUD, CoNLL-2012 or ECB+ input marks and detect none",
    )


def read_inputs(options: argparse.Namespace) -> Collection:
    """Reads the input, with a warning for what was skipped or has no text."""
    collection = read_documents(
        options.inputs,
        strict=options.strict,
        text_column=options.text_column,
        id_column=options.id_column,
        date_column=options.date_column,
        date_order=options.date_order,
        mentions=options.mentions,
        keep_mentions=options.keep_mentions,
    )
    messages = [f"skipped {item.source}: {item.reason}" for item in collection.skipped]
    if (more := len(messages) - _WARNINGS_SHOWN) > 0:
        messages[_WARNINGS_SHOWN:] = [f"skipped {more:,} more; a JSON result lists them all."]
    if empty := [document for document in collection.documents if not document.text.strip()]:
        others = f", as are {len(empty) - 1:,} more" if len(empty) > 1 else ""
        messages.append(f"{empty[0].source}: the document is empty{others}.")
    for message in messages:
        warnings.warn(message, GraphcorefWarning, stacklevel=2)
    return collection
