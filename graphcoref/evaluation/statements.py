"""Whether a chain of statements keeps to one speaker, by the labelled quotes."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode

from graphcoref.data import Document, LabelledDocument, Mention, MentionSpan, Result
from graphcoref.evaluation.alignment import align
from graphcoref.evaluation.identity import Share
from graphcoref.parsers.heads import head_token, parse_of
from graphcoref.parsers.lexicon import SPEECH_VERBS


def statements_by_one_speaker(gold: Sequence[LabelledDocument], result: Result) -> Share:
    """Of the event chains with two or more statements, those whose statements have one speaker.

    A statement is a verb of speech in a sentence with a labelled quote that does not contain it.
    Its speaker is that of the nearest such quote. That can be someone else's, so the statements
    that are labelled as one event, and thus have one speaker, all get their commonest.
    """
    labelled = {item.document.id: item for item in gold}
    parsed = {document.id: document for document in result.documents}
    acts: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for label, found in align(gold, result, kind="event"):
        if found and (speaker := _speaker(found, parsed[found.document], labelled[found.document])):
            acts[label.chain if label else found.id].append((found.chain, speaker))
    speakers = defaultdict(list)
    for statements in acts.values():
        commonest = mode(speaker for _, speaker in statements)
        for chain, _ in statements:
            speakers[chain].append(commonest)
    return Share.of(len(set(own)) == 1 for own in speakers.values() if len(own) > 1)


def _speaker(mention: Mention, document: Document, item: LabelledDocument) -> str | None:
    parse = parse_of(document)
    head = head_token(document, MentionSpan(mention.start, mention.end, mention.kind))
    if parse.tags[head] != "VERB" or parse.lemmas[head].lower() not in SPEECH_VERBS:
        return None
    sentence = (document.sentences or ())[document.sentence_of(head)]
    beside = [
        (gap, speaker)
        for start, end, speaker in item.quotes
        if start < sentence[-1][1] and sentence[0][0] < end
        if (gap := max(start - mention.end, mention.start - end)) >= 0
    ]
    return min(beside, key=lambda each: each[0])[1] if beside else None
