"""How each mention refers: by a pronoun, or by words that may be a name."""

from enum import IntEnum

import numpy as np

from graphcoref.data import KINDS
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.names import name_column, plain_name
from graphcoref.graphs.candidate.columns.words import PRONOUNS, SPEECH_PERSON
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.parsers.heads import parse_of


class Form(IntEnum):
    """A mention takes its antecedent from the forms up to its own, so a noun never takes "he"."""

    NOUN, PRONOUN, SPEECH_PRONOUN = range(
        3
    )  # a verb counts as a noun; "I", "we" and "you" are last


def describe_forms(batch: MentionBatch) -> dict[str, np.ndarray]:
    """The columns `form`, `last_word`, `name` and `title`.

    Any entity with a capital has a name here. Its title is the key of a noun just before it, or 0.
    """
    forms, last_words, names, titles = [], [], [], []
    columns = (batch.table[name].tolist() for name in ("document", "kind", "first", "last", "end"))
    for index, kind, first, last, end in zip(*columns, strict=True):
        document = batch.documents[index]
        while first < last and parse_of(document).tags[first] in ("ADP", "DET"):
            first += 1
        text = document.text[document.tokens[first][0] : end]
        # "US", "IT" and "WHO" are names.
        group = None if len(text) > 1 and text.isupper() else PRONOUNS.get(text.lower())
        form = Form.SPEECH_PRONOUN if group in SPEECH_PERSON else Form.PRONOUN
        forms.append(form if group else Form.NOUN)
        last_words.append(bags.key(document.words[last].lower()))
        capitalised = KINDS[kind] == "entity" and not group and text != text.lower()
        names.append(plain_name(text) if capitalised else "")
        titled = (
            capitalised and first > 0 and parse_of(document).tags[first - 1] in ("NOUN", "PROPN")
        )
        titles.append(bags.key(document.words[first - 1].lower().strip(".")) if titled else 0)
    return {
        "form": np.array(forms, dtype=int),
        "last_word": np.array(last_words, dtype=int),
        "title": np.array(titles, dtype=int),
        "name": name_column(names),
    }
