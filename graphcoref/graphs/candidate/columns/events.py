"""What tells one event from another like it: its day, its figures and the words of its clause."""

from collections.abc import Iterable, Iterator

import numpy as np

from graphcoref.data.dates import day_of
from graphcoref.data.days import Reading, mention_readings
from graphcoref.data.figures import mention_figures
from graphcoref.graphs.candidate.columns import bags
from graphcoref.graphs.candidate.columns.wording import CONTENT
from graphcoref.graphs.candidate.columns.words import as_date, as_number
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.roles.tree import Tree
from graphcoref.parsers.lexicon import SPEECH_VERBS

# Sets of 64 bits. The first two are read against the article's date; the others are as spelled.
CALENDAR = ("days", "months", "weekday", "month", "year")
CLAUSE_BAGS = ("figures", "clause_words", "clause_names", "clause_numbers")
LONGEST = 31  # a longer stretch has no set of `days`
PHRASAL = ("nsubj", "obj", "iobj", "obl", "nmod", "compound", "amod", "nummod", "flat", "appos")


def describe_events(batch: MentionBatch) -> dict[str, np.ndarray]:
    """The CALENDAR and CLAUSE_BAGS columns, `speech`, and `published`: the day's ordinal, or 0."""
    table, clauses, published, speech = batch.table, [], [], []
    calendar: list[list[int]] = []
    for index, document in enumerate(batch.documents):
        tree, heads = Tree(document), table["head"][table["document"] == index].tolist()
        calendar += map(_calendar, mention_readings(document))
        for head, figures in zip(heads, mention_figures(document), strict=True):
            clauses.append([{str(each.value) for each in figures}, *_clause_bags(tree, head)])
            speech.append(tree.lemmas[head] in SPEECH_VERBS and tree.tags[head] == "VERB")
        day = day_of(document.date)
        published += [day.toordinal() if day else 0] * len(heads)
    masks = np.array(calendar, dtype=np.uint64)
    return {
        **{name: masks[:, [place]] for place, name in enumerate(CALENDAR)},
        **dict(zip(CLAUSE_BAGS, map(bags.pack, zip(*clauses, strict=True)), strict=True)),
        "speech": np.array(speech),
        "published": np.array(published),
    }


def _calendar(reading: Reading | None) -> list[int]:
    if reading is None:
        return [0] * len(CALENDAR)
    days, time = reading.days, reading.time
    each_day = months = range(0)
    if days:
        each_day = range(days.start.toordinal(), days.end.toordinal() + 1)
        months = range(
            12 * days.start.year + days.start.month, 12 * days.end.year + days.end.month + 1
        )
    spelled = ([] if part is None else [part] for part in (time.weekday, time.month, time.year))
    return list(map(_bits, (each_day if len(each_day) <= LONGEST else [], months, *spelled)))


def _bits(numbers: Iterable[int]) -> int:
    return sum({1 << number % 64 for number in numbers})


def _clause_bags(tree: Tree, head: int) -> list[set[str]]:
    """The words, names and numbers of a head's phrases. They need no entity mentions."""
    phrases = [*tree.dependents(head, *PHRASAL), *map(tree.referent, tree.subjects(head))]
    tokens = [token for phrase in phrases if phrase != head for token in _below(tree, phrase)]
    tokens = [t for t in tokens if tree.tags[t] in CONTENT and not as_date(tree.words[t])]
    return [
        {tree.lemmas[token] for token in tokens},
        {tree.lemmas[token] for token in tokens if tree.tags[token] == "PROPN"},
        set(filter(None, (as_number(tree.words[token]) for token in tokens))),
    ]


def _below(tree: Tree, token: int, depth: int = 3) -> Iterator[int]:
    yield token
    for child in tree.dependents(token, *PHRASAL, "conj") if depth else ():
        yield from _below(tree, child, depth - 1)
