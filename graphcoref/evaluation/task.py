"""What a protocol gives the model, and the key that it is held to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from graphcoref.data import Document, LabelledDocument
from graphcoref.errors import InputError
from graphcoref.evaluation.corpus import keep_mentions, validated_only
from graphcoref.evaluation.protocols import Protocol, has_splits
from graphcoref.formats import yang2015 as yang


@dataclass(frozen=True)
class Task:
    """One split of a corpus under one protocol."""

    protocol: Protocol  # as it applies to this split
    split: str
    gold: Sequence[LabelledDocument]
    inputs: Mapping[str, Document]  # by id
    notes: tuple[str, ...] = ()


def make_task(
    corpus: Sequence[LabelledDocument],
    protocol: Protocol,
    split: str,
    *,
    yang2015: str | Path | None = None,
) -> Task:
    """Selects the documents, the mentions to give and the mentions to score."""
    gold = [validated_only(labelled) for labelled in protocol.split(corpus, split)]
    inputs = task_of(gold, protocol, split).inputs
    if len(inputs) < len(gold):
        raise InputError("two documents of the corpus have the same id. Rename one.")
    if not any(s.kind in protocol.kinds for each in gold for s in each.document.mentions or ()):
        topics = ", ".join(sorted(protocol.topics[split], key=int))
        where = f" in the {split} split (ECB+ topics {topics})" if has_splits(corpus) else ""
        raise InputError(
            f"the corpus has no labelled {' or '.join(protocol.kinds)} mentions{where}. "
            "Choose another corpus, split or protocol."
        )
    if not protocol.yang_key:
        return Task(protocol, split if has_splits(corpus) else "all", gold, inputs)
    if split == "test":
        return _yang_task(corpus, protocol, yang2015)
    note = f"Yang et al. 2015 cover only the test topics, so {split} uses the labels of ECB+."
    plain = replace(protocol, mentions="gold", yang_key=False, drop_spurious=protocol.repeated)
    return Task(plain, split, _key(gold, protocol), inputs, (note,))


def _key(gold: Sequence[LabelledDocument], protocol: Protocol) -> Sequence[LabelledDocument]:
    """The documents with just the mentions that the protocol's key keeps."""
    return list(map(_repeated, gold)) if protocol.repeated else gold


def _repeated(labelled: LabelledDocument) -> LabelledDocument:
    sizes = Counter(labelled.chains)
    return keep_mentions(labelled, [sizes[chain] > 1 for chain in labelled.chains])


def task_of(gold: Sequence[LabelledDocument], protocol: Protocol, split: str) -> Task:
    """The task of scoring just these documents."""
    inputs = {labelled.document.id: _input(labelled.document, protocol) for labelled in gold}
    return Task(protocol, split, _key(gold, protocol), inputs)


def _input(document: Document, protocol: Protocol) -> Document:
    if protocol.mentions == "detected":
        return replace(document, mentions=None)
    given = tuple(span for span in document.mentions or () if span.kind in protocol.kinds)
    return replace(document, mentions=given)


def _yang_task(
    corpus: Sequence[LabelledDocument], protocol: Protocol, folder: str | Path | None
) -> Task:
    key = given = _read_yang(yang.KEY, corpus, folder)
    notes = [_describe_alignment("key", key)]
    if protocol.mentions == "hddcrp":
        given = _read_yang(yang.OUTPUT, corpus, folder)
        notes.append(_describe_alignment("predicted", given))
    inputs = {each.document.id: _input(each.document, protocol) for each in given.documents}
    return Task(protocol, "test", _key(key.documents, protocol), inputs, tuple(notes))


def _read_yang(
    name: str, corpus: Sequence[LabelledDocument], folder: str | Path | None
) -> yang.Alignment:
    above_corpus = Path(corpus[0].document.source).absolute().parents
    for candidate in [folder] if folder else [parent / "yang2015" for parent in above_corpus]:
        if path := yang.find_file(candidate, name):
            return yang.read_yang2015(path, corpus)
    raise InputError(
        f"the tanner protocols need {name}, which is not in {folder or 'a folder yang2015'}. "
        f"Put that folder beside ECB+, or name it with --yang2015. {yang.ORIGIN}"
    )


def _describe_alignment(name: str, alignment: yang.Alignment) -> str:
    left = [f'"{words}" in {subtopic}' for subtopic, words in alignment.unaligned]
    note = f"{alignment.total - len(left)} of {alignment.total} {name} mentions were found in ECB+."
    return f"{note} Left out: {', '.join(left)}." if left else note
