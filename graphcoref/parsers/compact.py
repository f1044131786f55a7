"""The compact English pack that ships with the package."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from graphcoref.files import PACKAGE
from graphcoref.parsers.base import Window, Word
from graphcoref.parsers.lemmas import Lemmatizer
from graphcoref.parsers.stanza_parser import StanzaParser
from graphcoref.threads import in_threads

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

        tagger, parser = self._networks
        tags = predict_tags(tagger, windows)
        lemmas = [list(map(self._lemmatizer, *pair)) for pair in zip(windows, tags, strict=True)]
        heads, relations = predict_trees(parser, words=windows, lemmas=lemmas, tags=tags)
        rows = zip(lemmas, tags, heads, relations, strict=True)
        return [list(map(Word, *columns)) for columns in rows]

    def _analyse_each(self, batches: Iterable[list[Window]]) -> Iterator[list[list[Word]]]:
        return in_threads(self.analyse, batches)

    @cached_property
    def _networks(self) -> tuple[Any, Any]:
        """Stanza's pipeline would build optimisers too, which import torch's compiler."""
        import torch
        from stanza.models.depparse.model import GraphParser
        from stanza.models.pos.model import Tagger
        from stanza.models.pos.tag_columns import tag_columns_from_config
        from stanza.models.pos.vocab import MultiVocab

        from graphcoref.parsers.fused_lstm import fuse_lstms

        def network(name: str, make: Callable[..., Any]) -> Any:
            stored = _stored(name)
            columns = {"tag_columns": tag_columns_from_config(stored["config"].get("tag_columns"))}
            made = make(stored["config"] | columns, MultiVocab.load_state_dict(stored["vocab"]))
            made.load_state_dict(stored["model"])
            fuse_lstms(made)
            return made.eval()

        # Building the networks draws random numbers, which a seeded caller must not notice.
        with torch.random.fork_rng(devices=[]):
            return network("pos", partial(Tagger, share_hid=True)), network("depparse", GraphParser)

    @cached_property
    def _lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(json.loads(gzip.decompress(_stored("lemma")["dicts"])))


def _stored(name: str) -> dict[str, Any]:
    import torch

    return torch.load(COMPACT_PACK / "en" / name / "compact.pt", weights_only=True)
