"""Error analysis: the pairs that a model wrongly links or leaves apart, grouped by cause."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from graphcoref.data import Document, MentionSpan
from graphcoref.evaluation.comparison import Comparison, Place, chains_of
from graphcoref.evaluation.outcome import Evaluation
from graphcoref.parsers.heads import head_token

_PRONOUNS = {
    *("i", "me", "my", "we", "us", "our", "you", "your", "he", "him", "his", "she", "her"),
    *("it", "its", "they", "them", "their", "this", "that", "who", "whom", "whose", "which"),
}


@dataclass(frozen=True)
class Quote:
    """A mention in its sentence, which reads `before + text + after`."""

    document: str
    start: int
    end: int
    before: str
    text: str
    after: str


@dataclass(frozen=True)
class Example:
    """A wrong pair. It stands for the `count` pairs of its group with the same two head lemmas."""

    first: Quote
    second: Quote
    count: int


@dataclass(frozen=True)
class Mistakes:
    """The wrong pairs that share a kind, an error and a cause."""

    kind: str
    error: str  # "false link" or "missed link"
    cause: str  # the first that fits: detection, other story, pronoun, same or different lemma
    count: int
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class _Traits:
    story: str
    lemma: str
    pronoun: bool
    matched: bool  # in both the key and the response


def find_mistakes(evaluation: Evaluation, *, examples: int | None = 3) -> list[Mistakes]:
    """Counts every pair that costs pairwise precision or recall.

    Each group shows its commonest pairs of lemmas: as many as `examples`, or all for None.
    """
    documents = {labelled.document.id: labelled.document for labelled in evaluation.gold}
    documents |= {document.id: document for document in evaluation.result.documents}  # parsed
    stories = {each.document.id: each.subtopic or each.topic for each in evaluation.gold}
    found = []
    for kind, comparisons in evaluation.comparisons.items():
        traits = {
            place: _Traits(
                stories[place.document],
                *_head(documents[place.document], place, kind),
                matched=place in comparison.key and place in comparison.response,
            )
            for comparison in comparisons
            for place in (*comparison.key, *comparison.response)
        }
        for error in ("false link", "missed link"):
            counts: defaultdict[str, Counter[frozenset[str]]] = defaultdict(Counter)
            samples: dict[tuple[str, frozenset[str]], tuple[Place, Place]] = {}
            for pair in _wrong_pairs(comparisons, error):
                first, second = traits[pair[0]], traits[pair[1]]
                cause, lemmas = _cause(first, second), frozenset((first.lemma, second.lemma))
                counts[cause][lemmas] += 1
                samples.setdefault((cause, lemmas), pair)
            for cause, tally in sorted(counts.items(), key=lambda item: -item[1].total()):
                commonest = tally.most_common(examples)
                shown = (_example(samples[cause, both], n, documents) for both, n in commonest)
                found.append(Mistakes(kind, error, cause, tally.total(), tuple(shown)))
    return found


def _wrong_pairs(comparisons: Sequence[Comparison], error: str) -> Iterator[tuple[Place, Place]]:
    """The pairs that one side links and the other does not."""
    for each in comparisons:
        one, other = each.key, each.response
        if error == "false link":
            one, other = other, one
        for chain in chains_of(one):
            for first, second in combinations(chain, 2):
                if first not in other or other[first] != other.get(second):
                    yield first, second


def _cause(first: _Traits, second: _Traits) -> str:
    if not (first.matched and second.matched):
        return "detection"
    if first.story != second.story:
        return "other story"
    if first.pronoun or second.pronoun:
        return "pronoun"
    return "same lemma" if first.lemma == second.lemma else "different lemma"


def _head(document: Document, place: Place, kind: str) -> tuple[str, bool]:
    """The lemma of a mention's head and whether it is a pronoun. Unparsed, the words stand in."""
    tokens, parse = document.tokens_between(place.start, place.end), document.parse
    if parse is None or not tokens:
        text = document.text[place.start : place.end]
        return text.lower(), text.lower() in _PRONOUNS and text != "US"
    head = head_token(document, MentionSpan(place.start, place.end, kind))
    return parse.lemmas[head].lower(), parse.tags[head] == "PRON"


def _example(pair: tuple[Place, Place], count: int, documents: Mapping[str, Document]) -> Example:
    first, second = (_quote(documents[place.document], place) for place in pair)
    return Example(first, second, count)


def _quote(document: Document, place: Place) -> Quote:
    text, (_, start, end) = document.text, place
    left, right = max(start - 100, 0), end + 100  # where sentences are unknown
    if document.sentences and (tokens := document.tokens_between(start, end)):
        left = document.sentences[document.sentence_of(tokens[0])][0][0]
        right = document.sentences[document.sentence_of(tokens[-1])][-1][1]
    return Quote(*place, before=text[left:start], text=text[start:end], after=text[end:right])
