"""Lists of words, written as plain text."""


def word_set(text: str) -> frozenset[str]:
    """The words between the spaces."""
    return frozenset(text.split())
