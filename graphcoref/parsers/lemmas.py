"""Lemmas from a dictionary, and by analogy with it for the words that it lacks."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from os.path import commonprefix

_INFLECTED = ("NOUN", "VERB")
_NAMES = ("PROPN", "X", "SYM")
_LONGEST_ENDING = 6

Edit = tuple[str, str]  # the ending to remove, and the one to add


class Lemmatizer:
    """Inflects an unknown word like the known words of its tag that share its ending."""

    def __init__(self, entries: Mapping[str, Mapping[str, str]]) -> None:
        """`entries` maps a tag, then a word, to a lemma; Stanza files any-tag words under "*"."""
        self._entries = entries
        self._lemmas = {tag: set(entries.get(tag, {}).values()) for tag in _INFLECTED}
        self._edits: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
        for tag in _INFLECTED:
            for word, lemma in entries.get(tag, {}).items():
                stem = len(commonprefix([word, lemma]))  # noqa: RUF071 (words, not paths)
                if word.islower() and stem > 1:
                    for length in range(max(len(word) - stem, 1), _LONGEST_ENDING + 1):
                        if length < len(word):
                            self._edits[tag, word[-length:]][word[stem:], lemma[stem:]] += 1

    def __call__(self, word: str, tag: str) -> str:
        """The lemma of a word with a UPOS tag."""
        known = self._entries.get(tag, {})
        if lemma := known.get(word) or self._entries.get("*", {}).get(word):
            return lemma
        if tag in _NAMES:
            return word
        word = word.lower()
        return known.get(word) or self._by_analogy(word, tag)

    def is_common(self, word: str) -> bool:
        """Whether a lower-case word, or another form of it, is known as more than a name."""
        if any(word in words for tag, words in self._entries.items() if tag not in _NAMES):
            return True
        if word.capitalize() in self._entries.get("PROPN", {}):
            return False
        inflected = word.endswith(("ed", "ing"))
        return inflected or any(self(word, tag) in self._lemmas[tag] for tag in _INFLECTED)

    def _by_analogy(self, word: str, tag: str) -> str:
        guesses = [
            word.removesuffix(removed) + added
            for length in range(min(_LONGEST_ENDING, len(word) - 2), 0, -1)
            for (removed, added), count in self._common_edits(tag, word[-length:])
            if count > 1
        ]
        attested = (guess for guess in guesses if guess in self._lemmas[tag])
        return next(attested, guesses[0] if guesses else word)

    def _common_edits(self, tag: str, ending: str) -> list[tuple[Edit, int]]:
        return self._edits.get((tag, ending), Counter()).most_common(3)
