"""Puts Title Case and CAPITALS back into sentence case, or a tagger sees nothing but names."""

from collections.abc import Callable, Sequence
from itertools import pairwise

_SMALL_WORDS = 4  # the longest word that a title may leave in lower case: "with", "from"
_LONGEST_HEADLINE = 30


def is_headline(words: Sequence[str]) -> bool:
    """Whether nearly every word of a short sentence is capitalised."""
    if len(words) > _LONGEST_HEADLINE:
        return False
    lower = [word for word in words if word.isalpha() and word.islower()]
    capitalised = sum(word[0].isupper() for word in words)
    return capitalised >= max(3, 2 * len(lower)) and all(len(w) <= _SMALL_WORDS for w in lower)


def in_sentence_case(
    sentences: Sequence[tuple[str, ...]], *, is_common: Callable[[str], bool]
) -> list[tuple[str, ...]]:
    """A document's sentences, with each headline's words spelt as its prose spells them.

    A word that the prose lacks is lowered if `is_common` knows it in lower case.
    """
    headlines = [is_headline(sentence) for sentence in sentences]
    if not any(headlines):
        return list(sentences)
    spellings: dict[str, str] = {}
    for sentence, headline in zip(sentences, headlines, strict=True):
        for before, word in pairwise(sentence):
            # A capital says nothing at the start of a sentence or quotation; lower case wins.
            if not headline and before != '"' and (word.islower() or word.lower() not in spellings):
                spellings[word.lower()] = word

    def respell(word: str, *, shouted: bool) -> str:
        lower = word.lower()
        if word.islower() or word == "I" or (len(word) > 1 and word.isupper() and not shouted):
            return word
        if lower in spellings:
            return spellings[lower]
        return lower if is_common(lower) else word.capitalize() if shouted else word

    def recase(sentence: tuple[str, ...]) -> tuple[str, ...]:
        shouted = "".join(sentence).isupper()
        first, *rest = (respell(word, shouted=shouted) for word in sentence)
        return (sentence[0][0] + first[1:], *rest)

    return [recase(s) if headline else s for s, headline in zip(sentences, headlines, strict=True)]
