"""A result with all the findings, written by hand."""

from dataclasses import replace
from datetime import date

from graphcoref.data import Argument, Figure, Quote, Result, Story
from graphcoref.data.days import Days
from tests.formats.results import marked

OUTLETS = {
    "a": ("2024-03-06", "Herald"),
    "b": ("2024-03-05T08:00:00+01:00", "Post"),
    "c": (None, ""),
}


def fire(outlet=None):
    """Article b is the earliest, and c is undated. `outlet` renames every outlet."""
    base = marked(
        '{José Núñez:en1} was {arrested:ev1}. "I did not {lie:ev2}," {he:en1} said. 30 {died:ev3}.',
        "{Police:en2} said 12 {died:ev3} and that {the owner:en1} {lied:ev2}.",
        "{Leo Núñez:en3} {resigned:ev4}.",
        names={"ev1": "Núñez was arrested", "ev2": "Núñez lied", "ev3": "People died"},
    )
    documents = [
        replace(
            each,
            date=OUTLETS[each.id][0],
            meta={"source": outlet or OUTLETS[each.id][1], "url": f"https://example.org/{each.id}"},
            story="st2" if each.id == "c" else "st1",
        )
        for each in base.documents
    ]
    said = {"m3": ("negated", "en1"), "m7": ("stated", "en2"), "m9": ("stated", "en2")}
    mentions = {each.id: each for each in base.mentions}
    for name, (status, speaker) in said.items():
        mentions[name] = replace(mentions[name], status=status, speaker=speaker)
    chains = {each.id: each for each in base.chains}
    for chain in base.chains:
        chain.mentions = [mentions[each.id] for each in chain.mentions]
    arrest, lie, deaths = chains["ev1"], chains["ev2"], chains["ev3"]
    arrest.date, arrest.importance = Days(date(2024, 3, 5), date(2024, 3, 5)), 0.9
    deaths.date, deaths.importance = Days(date(2024, 3, 4), date(2024, 3, 4)), 0.5
    deaths.figures = (Figure(30, "people", "m5"), Figure(12, "people", "m7"))
    lie.status = "disputed"
    return Result(
        documents,
        list(mentions.values()),
        base.chains,
        [
            Argument(arrest, chains["en1"], "patient", (("m2", "m1"),)),
            Argument(lie, chains["en1"], "agent", (("m9", "m8"),)),
        ],
        stories=[
            Story("st1", "Fire at the mill", ("b", "a"), ("ev1", "ev3", "ev2")),
            Story("st2", "Resignation", ("c",), ("ev4",)),
        ],
        quotes=[Quote("a", 25, 41, "en1", direct=True)],
    )
