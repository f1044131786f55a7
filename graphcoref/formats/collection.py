"""Reads the documents behind paths, folders and standard input."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from graphcoref.data import Document, Skipped
from graphcoref.data.dates import ORDERS, infer_order
from graphcoref.data.documents import Origin
from graphcoref.data.records import document_from_record, plain
from graphcoref.data.validation import check_unique_ids
from graphcoref.errors import ConfigError, GraphcorefWarning, InputError, suggest
from graphcoref.formats.detection import read_records
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import STANDARD_INPUT, File, find_files

Paths = str | Path | Iterable[str | Path]

_REPEATED = "it repeats an earlier document, with the same id and content, and is skipped."


@dataclass
class Collection:
    """The documents that were read, and the inputs that could not be."""

    documents: list[Document] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def read_documents(
    inputs: Paths,
    *,
    strict: bool = False,
    text_column: str | None = None,
    id_column: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    mentions: Paths | None = None,
    keep_mentions: bool = False,
) -> Collection:
    """Reads files, folders and "-". A bad file, line or row is skipped unless `strict`.

    `mentions` names mention lists for these documents. `keep_mentions` keeps those that a
    CorefUD, CoNLL-2012 or ECB+ file marks. No chain label is ever read.
    """
    if date_order not in (None, *ORDERS):
        raise ConfigError(f'unknown date order "{date_order}". {suggest(str(date_order), ORDERS)}')
    options = ReadOptions(
        text_column=text_column,
        id_column=id_column,
        date_column=date_column,
        date_order=date_order,
        keep_mentions=keep_mentions,
        keep_text=bool(mentions),
    )
    paths, lists = as_paths(inputs), as_paths(mentions or [])
    documents, errors, skipped = [], [], []
    cautions = defaultdict(list)  # the places that each is about
    for file in find_files(paths):
        if any(Path(file.source).resolve() == Path(path).resolve() for path in lists):
            continue
        for outcome in read_file(file, options):
            if not isinstance(outcome, InputError):
                record, document = outcome
                documents.append(document)
                for caution in record.cautions:
                    cautions[caution].append(record.source)
            elif strict:
                raise outcome
            else:
                errors.append(outcome)
                skipped.append(_as_skipped(outcome, file))
    if not documents:
        raise nothing_read(paths, errors)
    documents, cautions[_REPEATED] = _without_repeats(documents)
    check_unique_ids(documents)
    _warn(cautions)
    warn_of_unread_dates(documents)
    if lists:
        from graphcoref.formats.mention_lists import add_mentions

        documents = add_mentions(documents, lists)
    return Collection(documents, skipped)


def read_file(file: File, options: ReadOptions) -> Iterator[tuple[Record, Document] | InputError]:
    """Each document of a file with the record that it was made from, or what is wrong with it."""
    for member, records in read_records(file, options):
        dates = [record.fields.get("date") for record in records if isinstance(record, Record)]
        order = options.date_order or infer_order(dates)
        for record in records:
            if isinstance(record, InputError):
                yield record
                continue
            try:
                document = document_from_record(
                    record.fields,
                    default_id=record.default_id,
                    source=record.source,
                    date_order=order,
                )
            except InputError as error:
                yield error
            else:
                yield record, replace(document, origin=_origin(record, document, member))


def as_paths(inputs: Paths) -> list[str | Path]:
    """One path or several, as a list."""
    return [inputs] if isinstance(inputs, str | Path) else list(inputs)


def nothing_read(paths: Sequence[str | Path], errors: Sequence[InputError]) -> InputError:
    """The one message for an input without a readable document."""
    if len(errors) > 1:
        return InputError(f"{errors[0]} Nothing else could be read ({len(errors) - 1:,} more).")
    if errors:
        return errors[0]
    names = ", ".join(STANDARD_INPUT if str(path) == "-" else str(path) for path in paths)
    return InputError(
        f"{names or 'the input'}: it is empty: no documents were found. "
        "Give articles as .txt, .docx, .pdf, .html, .jsonl, .csv or .xlsx files."
    )


def warn_of_unread_dates(documents: Iterable[Document]) -> None:
    """One warning for all the dates that stayed in `meta` as they were spelled."""
    unread = [each for each in documents if each.date is None and each.meta.get("date")]
    if unread:
        others = f" (and {len(unread) - 1:,} more)" if len(unread) > 1 else ""
        warnings.warn(
            f"{unread[0].source or unread[0].id}: the date {unread[0].meta['date']!r:.60}{others} "
            "is ambiguous or no whole date, and is not used. Write it as 2024-05-31, or give "
            "--date-order dmy or mdy.",
            GraphcorefWarning,
            stacklevel=3,
        )


def _origin(record: Record, document: Document, file: File) -> Origin | None:
    if plain(record.fields.get("id"), record.source) not in (None, ""):
        return None
    if file.source == STANDARD_INPUT:  # it has something else each time, as a row may have
        return Origin(document.id, STANDARD_INPUT, document.id)
    part = record.default_id.removeprefix(file.name)
    return Origin(document.id, os.path.realpath(file.source), part)


def _without_repeats(documents: Iterable[Document]) -> tuple[list[Document], list[str]]:
    """The documents less those that equal an earlier one, and the places of those."""
    firsts: dict[str, Document] = {}
    kept, repeats = [], []
    for document in documents:
        if (first := firsts.setdefault(document.id, document)) is document or first != document:
            kept.append(document)
        else:
            repeats.append(document.source)
    return kept, repeats


def _warn(cautions: Mapping[str, Sequence[str]]) -> None:
    for caution, places in cautions.items():
        if places:
            others = f" (and {len(places) - 1:,} more)" if len(places) > 1 else ""
            warnings.warn(f"{places[0]}{others}: {caution}", GraphcorefWarning, stacklevel=3)


def _as_skipped(error: InputError, file: File) -> Skipped:
    """Splits a message after its place. The file's own name may hold a colon."""
    message, name = str(error), file.source
    start = len(name) if message.startswith(name) else 0
    place, _, reason = message[start:].partition(": ")
    return Skipped(message[:start] + place, reason)
