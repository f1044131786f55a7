"""Lists of words, written as plain text, and what counts as a word in a story."""

import re

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


def word_set(text: str) -> frozenset[str]:
    """The words between the spaces."""
    return frozenset(text.split())
