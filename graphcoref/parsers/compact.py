"""The compact English pack that ships with the package."""

from collections.abc import Sequence

from graphcoref.files import PACKAGE
from graphcoref.parsers.base import Window, Word
from graphcoref.parsers.stanza_parser import StanzaParser

COMPACT_PACK = PACKAGE / "weights" / "parser"


class CompactParser(StanzaParser):
    """Feeds the pack's networks directly: Stanza's data loaders would take most of the time.

    Unlike `StanzaParser` on the same folder, it lets a word keep two subjects or two objects.
    """

    def __init__(self) -> None:
        super().__init__(folder=COMPACT_PACK)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()  # another machine keeps the pack in another place

    def analyse(self, windows: Sequence[Window]) -> list[list[Word]]:
        from graphcoref.parsers.networks import predict_tags, predict_trees

        tagger, parser = (self._processors[name].trainer.model for name in ("pos", "depparse"))
        lemmatize = self._lemmatizer
        assert lemmatize is not None  # the pack's lemmatiser is a dictionary
        tags = predict_tags(tagger, windows)
        lemmas = [list(map(lemmatize, *pair)) for pair in zip(windows, tags, strict=True)]
        heads, relations = predict_trees(parser, words=windows, lemmas=lemmas, tags=tags)
        rows = zip(lemmas, tags, heads, relations, strict=True)
        return [list(map(Word, *columns)) for columns in rows]
