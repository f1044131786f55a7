"""Labelled articles cut down to a sentence or two, since users also bring headlines and briefs."""

import random
from collections.abc import Sequence
from dataclasses import replace

from graphcoref.evaluation.corpus import keep_mentions
from graphcoref.model.passages import keep_sentences
from graphcoref.training.examples import Example

OPENINGS = " openings"  # ends the name of the corpus that they make


def openings(examples: Sequence[Example], *, seed: int) -> list[Example]:
    """Of each example, one or two of its first three sentences, as a corpus of their own."""
    chance, cut = random.Random(seed), []
    for example in examples:
        count = len(example.document.sentences or ())
        first = chance.randrange(min(2, count))
        cut.append(_excerpt(example, range(first, min(first + chance.randint(1, 2), count))))
    return cut


def _excerpt(example: Example, sentences: range) -> Example:
    whole = example.document
    document = keep_sentences(whole, sentences)
    start, end = document.tokens[0][0], document.tokens[-1][1]
    # The rest of the text must not tell the story, and blanks keep the offsets.
    document = replace(document, text=whole.text[start:end].rjust(end), meta={})
    labelled = replace(
        example.labelled,
        document=document,
        validated=None,
        corpus=example.labelled.corpus + OPENINGS,
    )
    inside = [start <= mention.start < end for mention in whole.mentions or ()]
    tokens = slice(whole.sentence_starts[sentences.start], whole.sentence_starts[sentences.stop])
    return Example(keep_mentions(labelled, inside), [rows[tokens] for rows in example.prepared])
