"""The subjects around each mention, which are the likeliest antecedents of a pronoun."""

import numpy as np

from graphcoref.data import Document
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.parsers.heads import name_end, parse_of

SUBJECTS = ("own_clause", "higher_clause", "own_sentence", "last_sentence", "earlier_sentence")


def describe_subjects(batch: MentionBatch) -> dict[str, np.ndarray]:
    """`subjects` (mentions, SUBJECTS): the offset of a word of each one's name or head, or -1."""
    rows = []
    for index, document in enumerate(batch.documents):
        heads, subjects = parse_of(document).heads, _subjects(document)
        main = [-1, -1, *(subjects.get(token, -1) for token, head in enumerate(heads) if head < 0)]
        for token in batch.table["head"][batch.table["document"] == index].tolist():
            sentence, above = document.sentence_of(token), []
            while (token := heads[token]) >= 0:
                above += [subjects[token]] if token in subjects else []
            rows.append([*[*above, -1, -1][:2], *main[sentence : sentence + 3][::-1]])
    return {"subjects": np.array(rows, dtype=int).reshape(-1, len(SUBJECTS))}


def _subjects(document: Document) -> dict[int, int]:
    """For each word that has a subject, that subject's offset."""
    parse = parse_of(document)
    return {
        parse.heads[token]: document.tokens[name_end(document, token)][0]
        for token, relation in enumerate(parse.relations)
        if relation.startswith("nsubj")
    }
