"""One article of ECB+, from its XML."""

import re
from itertools import groupby
from pathlib import PurePath
from xml.etree import ElementTree

import defusedxml.ElementTree
from defusedxml import DefusedXmlException

from graphcoref.data import Document, LabelledDocument, MentionSpan, Span
from graphcoref.errors import InputError
from graphcoref.formats.ecbplus_text import join_words

FILE_NAME = re.compile(r"(?P<topic>\d+)_(?P<number>\d+)(?P<part>ecb|ecbplus)\.xml")

# The first prefix that fits a tag gives its type. HUMAN_PART_GPE is a country as an actor.
_ENTITY_TYPES = {
    "HUMAN_PART_ORG": "organization",
    "HUMAN_PART_GPE": "organization",
    "HUMAN_PART_FAC": "organization",
    "HUMAN_PART_MET": "organization",
    "HUMAN_PART_VEH": "other",
    "HUMAN": "person",
    "LOC": "place",
    "TIME": "time",
}


def read_article(data: bytes, name: str, *, validated: set[int] | None = None) -> LabelledDocument:
    """Reads one article. `name` is its file's name or path, which gives the id and the topic.

    The URL that opens an `ecbplus` article gives its story away and is left out, so these
    articles' sentences are numbered one lower than in the XML. `validated` has the XML's numbers
    of the fully labelled sentences; None means all.
    """
    root = _parse(data, name)
    try:
        words = _words(root)
        sentences = [[word for _, word in sentence] for sentence in words.values()]
        text, spans = join_words(sentences)
        token_ids = [token_id for sentence in words.values() for token_id, _ in sentence]
        tokens = [token for sentence in spans for token in sentence]
        positions = {token_id: position for position, token_id in enumerate(token_ids)}
        article = PurePath(name).stem
        labelled = _mentions(root, positions, tokens, article)
    except (KeyError, ValueError) as error:
        raise InputError(
            f"{name}: an attribute is missing or wrong ({error}). Use the files of ECB+ unchanged."
        ) from error
    named = FILE_NAME.fullmatch(PurePath(name).name)
    mentions = tuple(mention for mention, _ in labelled)
    return LabelledDocument(
        Document(article, text, sentences=spans, mentions=mentions, source=name),
        chains=tuple(chain for _, chain in labelled),
        topic=named["topic"] if named else "",
        subtopic=named["topic"] + named["part"] if named else "",
        validated=None
        if validated is None
        else frozenset(index for index, number in enumerate(words) if number in validated),
    )


def _parse(data: bytes, name: str) -> ElementTree.Element:
    # Entities need a declaration ("<!", or NUL bytes if in UTF-16); without one, the much faster
    # C parser is safe.
    parser = defusedxml.ElementTree if b"<!" in data or b"\0" in data else ElementTree
    try:
        root = parser.fromstring(data)
    except DefusedXmlException as error:
        raise InputError(f"{name}: it declares XML entities. Remove its DOCTYPE.") from error
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name}: broken XML ({error}). Fetch the file again.") from error
    if root.tag != "Document":
        raise InputError(
            f"{name}: its root is <{root.tag}>. Of XML, only feeds and ECB+ articles, which have "
            "<Document>, are read. Save the articles as .csv or .jsonl."
        )
    return root


def _words(root: ElementTree.Element) -> dict[int, list[tuple[str, str]]]:
    """The (token id, word) pairs of each sentence number, without blanks and the opening URL."""
    sentences: dict[int, list[tuple[str, str]]] = {}
    for number, tokens in groupby(root.findall("token"), lambda token: token.attrib["sentence"]):
        words = [(token.attrib["t_id"], " ".join((token.text or "").split())) for token in tokens]
        if words := [pair for pair in words if pair[1]]:
            sentences.setdefault(int(number), []).extend(words)
    if 0 in sentences and sentences[0][0][1].startswith(("http", "www")):
        del sentences[0]
    return sentences


def _mentions(
    root: ElementTree.Element, positions: dict[str, int], tokens: list[Span], article: str
) -> list[tuple[MentionSpan, str]]:
    """Each mention with the label of its chain, in the order of the text."""
    chains: dict[str, str] = {}
    for relation in root.iterfind("Relations/*"):
        if relation.tag == "CROSS_DOC_COREF":
            label = relation.attrib["note"]
        elif relation.tag == "INTRA_DOC_COREF":
            label = f"{article}/r{relation.attrib['r_id']}"
        else:
            continue
        chains |= {source.attrib["m_id"]: label for source in relation.findall("source")}

    labelled = []
    for markable in root.iterfind("Markables/*"):
        anchors = {anchor.attrib["t_id"] for anchor in markable.findall("token_anchor")}
        # A markable with no anchors describes a chain.
        if covered := sorted(positions[anchor] for anchor in anchors if anchor in positions):
            number = markable.attrib["m_id"]
            mention = _mention(markable.tag, covered, tokens)
            labelled.append((mention, chains.get(number, f"{article}/m{number}")))
    return sorted(labelled, key=lambda pair: (pair[0].start, pair[0].end))


def _mention(tag: str, covered: list[int], tokens: list[Span]) -> MentionSpan:
    starts = [tokens[index][0] for index in covered if index - 1 not in covered]
    ends = [tokens[index][1] for index in covered if index + 1 not in covered]
    pieces = tuple(zip(starts, ends, strict=True)) if len(starts) > 1 else ()
    if tag.startswith(("ACTION", "NEG")):
        return MentionSpan(starts[0], ends[-1], "event", spans=pieces)
    types = (name for prefix, name in _ENTITY_TYPES.items() if tag.startswith(prefix))
    return MentionSpan(starts[0], ends[-1], "entity", next(types, "other"), pieces)
