"""Reads corpora with gold chains, for training and evaluation."""

from dataclasses import replace
from pathlib import Path

from graphcoref.data import Document, LabelledDocument
from graphcoref.data.validation import check_unique_ids
from graphcoref.errors import InputError
from graphcoref.formats.collection import nothing_read, read_file
from graphcoref.formats.readers.record import ReadOptions, Record
from graphcoref.formats.sources import File, find_files

_LABELLED_SUFFIXES = (".jsonl", ".ndjson", ".json", ".conllu", "conll", ".xml", ".zip")


def read_labelled(path: str | Path) -> list[LabelledDocument]:
    """Reads JSON Lines with `chain`, CorefUD, CoNLL-2012 or ECB+, from a file or a folder.

    Nothing is skipped: a score on part of a corpus would be a wrong score.
    """
    from graphcoref.formats import ecbplus

    files = find_files([path])
    if ecbplus.is_ecbplus(Path(path)):
        return ecbplus.read_ecbplus(Path(path))
    labelled = []
    for file in filter(_may_have_labels, files):
        for outcome in read_file(file, ReadOptions(keep_mentions=True)):
            if isinstance(outcome, InputError):
                raise outcome
            labelled.append(_label(*outcome))
    if not labelled and not Path(path).is_dir():
        raise nothing_read([path], [])
    unlabelled = [each.document for each in labelled if each.document.mentions is None]
    if len(unlabelled) == len(labelled):
        raise InputError(
            f"{path}: there are no labelled mentions. Give ECB+, CorefUD, CoNLL-2012, or "
            'JSON Lines whose "mentions" have a "chain".'
        )
    if unlabelled:
        raise InputError(
            f'{unlabelled[0].source}: it has no labels. Add its "mentions" ([] if it has none), '
            "or leave it out."
        )
    check_unique_ids(each.document for each in labelled)
    return labelled


def _may_have_labels(file: File) -> bool:
    """A corpus's folder also holds its README and licence."""
    return not file.in_folder or file.suffix.endswith(_LABELLED_SUFFIXES)


def _label(record: Record, document: Document) -> LabelledDocument:
    chains = []
    for number, mention in enumerate(record.fields.get("mentions") or (), 1):
        chain = mention.get("chain")
        if not isinstance(chain, str | int) or chain == "":
            raise InputError(
                f'{record.source}, mention {number}: it has no "chain". Give mentions of one '
                "thing the same label, and a singleton a label of its own."
            )
        chains.append(str(chain) if record.cross_document else f"{document.id}/{chain}")
    # Topics are gold labels too, so they leave the document.
    meta = dict(document.meta)
    topic, subtopic = (meta.pop(name, None) for name in ("topic", "subtopic"))
    return LabelledDocument(
        replace(document, meta=meta),
        tuple(chains),
        topic="" if topic is None else str(topic),
        subtopic="" if subtopic is None else str(subtopic),
        cross_document=record.cross_document,
    )
