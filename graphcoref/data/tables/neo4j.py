"""A result as the node and edge files of `neo4j-admin database import`."""

from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote

from graphcoref.data.lookup import Lookup
from graphcoref.data.tables.rows import Row

NODES = (
    "id:ID :LABEL name type status first_day:date last_day:date importance:float mentions:int "
    "date:date source url"
)
EDGES = ":START_ID :END_ID :TYPE count:int"


def nodes(lookup: Lookup) -> Iterator[Row]:
    """Events, entities, articles and stories. The importer takes no line breaks in a field."""
    for chain in lookup.result.chains:
        yield (
            *(chain.id, chain.kind.title(), _one_line(chain.name), chain.type, chain.status),
            *(*(chain.date or (None, None)), chain.importance, len(chain.mentions), *[None] * 3),
        )
    for document in lookup.result.documents:
        title, source, url = document.citation
        name = title or _one_line(document.id)
        yield _node(document.id), "Article", name, *[None] * 6, lookup.day(document), source, url
    for story in lookup.result.stories:
        yield story.id, "Story", _one_line(story.name), *[None] * 9


def edges(lookup: Lookup) -> Iterator[Row]:
    """Roles, reports, quotations and stories."""
    result = lookup.result
    for each in result.arguments:
        yield each.event.id, each.entity.id, each.role.upper(), len(each.evidence)
    counts = Counter((each.chain, each.document, "MENTIONED_IN") for each in result.mentions)
    counts.update(
        (each.speaker, each.document, "QUOTED_IN") for each in result.quotes if each.speaker
    )
    for (chain, article, relation), count in counts.items():
        yield chain, _node(article), relation, count
    for story in result.stories:
        for member in (*story.events, *map(_node, story.documents)):
            yield member, story.id, "PART_OF", None
    for document in result.documents:
        if document.copy_of:
            yield _node(document.id), _node(document.copy_of), "COPY_OF", None


def _node(document: str) -> str:
    return f"document:{quote(document)}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
