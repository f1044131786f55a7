"""ECB+ has tokens but no text. This puts the spaces back where a writer would."""

from collections.abc import Iterator, Sequence

from graphcoref.data import Span

_CLITICS = {"'s", "'S", "n't", "'re", "'ve", "'ll", "'d", "'m"}
_CLOSING = {*",.;:!?)]}%”’'", "''", "...", *_CLITICS, *(c.replace("'", "’") for c in _CLITICS)}
_OPENING = {*"([{$£€#“‘`", "``"}
_INFIXES = {*"-.,:/'’"}
_ENDINGS = {"s", "t", "re", "ve", "ll", "d", "m"}


def join_words(sentences: Sequence[Sequence[str]]) -> tuple[str, tuple[tuple[Span, ...], ...]]:
    """The text of the sentences, and the offsets of their words in it."""
    parts: list[str] = []
    offsets = []
    end = 0
    separator = ""
    for words in sentences:
        spans = []
        for word, gap in zip(words, [separator, *_gaps(words)], strict=True):
            start = end + len(gap)
            end = start + len(word)
            parts += gap, word
            spans.append((start, end))
        offsets.append(tuple(spans))
        # A headline has no full stop; a blank line keeps it from running into the next sentence.
        separator = " " if any(word in (".", "!", "?") for word in words[-2:]) else "\n\n"
    return "".join(parts), tuple(offsets)


def _gaps(words: Sequence[str]) -> Iterator[str]:
    """What stands before each word but the first."""
    inner = {
        index
        for index in range(1, len(words) - 1)
        if words[index] in _INFIXES and _is_one_word(*words[index - 1 : index + 2])
    }
    quotes = [index for index, word in enumerate(words) if word == '"']
    if len(quotes) % 2 and quotes[-1] == len(words) - 1:
        quotes.insert(-1, -1)  # it closes a quotation that an earlier sentence opened
    glued = inner | {index + 1 for index in (*inner, *quotes[::2])} | set(quotes[1::2])
    for index in range(1, len(words)):
        tight = index in glued or words[index] in _CLOSING or words[index - 1] in _OPENING
        yield "" if tight else " "


def _is_one_word(before: str, mark: str, after: str) -> bool:
    """Whether these look like the parts of "six-year", "6.1", "1,000", "U.S" or "Acme's"."""
    if mark == "-":
        return before[-1].isalnum() and (after[0].islower() or after[0].isdigit())
    if mark in "'’":
        return after in _ENDINGS
    if before.isdigit() and after.isdigit():
        return mark != "," or len(after) == 3
    return mark == "." and len(before) == len(after) == 1 and (before + after).isalpha()
