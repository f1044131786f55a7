"""graphcoref as a spaCy component: `nlp.add_pipe("graphcoref")`."""

from collections.abc import Iterable, Iterator
from typing import Literal

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.util import minibatch

import graphcoref

PREFIX = "coref_"

Scope = Literal["collection", "document"]


class Coreference:
    """Puts each chain in `doc.spans`, under "coref_" and its id, such as "coref_ev1".

    With the scope "collection", all texts of one `nlp.pipe` call are resolved together, and a key
    means the same chain in each of them. With "document", they are streamed.
    """

    def __init__(self, *, model: str, scope: Scope) -> None:
        self.resolver = graphcoref.load(model)
        self.scope = scope

    def __call__(self, doc: Doc) -> Doc:
        """Resolves one text alone."""
        return self._annotate([doc])[0]

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Resolves a stream of texts."""
        for batch in [list(docs)] if self.scope == "collection" else minibatch(docs, batch_size):
            yield from self._annotate(batch)

    def _annotate(self, docs: list[Doc]) -> list[Doc]:
        result = self.resolver.resolve(docs, scope=self.scope)
        by_id = {document.id: doc for document, doc in zip(result.documents, docs, strict=True)}
        for doc in docs:
            for key in [key for key in doc.spans if key.startswith(PREFIX)]:
                del doc.spans[key]
        for chain in result.chains:
            key, attributes = PREFIX + chain.id, {"kind": chain.kind, "name": chain.name}
            for mention in chain.mentions:
                doc, label = by_id[mention.document], mention.type or mention.kind
                if key not in doc.spans:
                    doc.spans[key] = SpanGroup(doc, name=key, attrs=attributes)
                doc.spans[key].append(
                    doc.char_span(mention.start, mention.end, label, alignment_mode="expand")
                )
        return docs


@Language.factory("graphcoref", default_config={"model": "default", "scope": "collection"})
def make_component(nlp: Language, name: str, model: str, scope: Scope) -> Coreference:
    """The factory that spaCy finds through the package's entry point."""
    return Coreference(model=model, scope=scope)
