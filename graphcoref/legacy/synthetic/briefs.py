"""Practice for the scorer on articles of one sentence, where only the cast ties a verb to a noun.

In ECB+ a whole article stands behind every mention.
"""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

from graphcoref.data import Document, LabelledDocument, MentionSpan
from graphcoref.data.dates import WEEKDAYS
from graphcoref.legacy.synthetic.inventing import TYPES, invent_name, read_lines

TOPICS = 40
# Each template comes with the words for its ASIDE, which is an event of its own.
WITH_VERB = (*[("AGENT VERB PATIENT.", "")] * 2, ("AGENT VERB PATIENT on DAY.", ""))
WITH_NOUN = (
    ("AGENT's NOUN PREPOSITION PATIENT ASIDE.", "ended succeeded mattered backfired"),
    ("AGENT's NOUN PREPOSITION PATIENT ASIDE many.", "surprised angered pleased worried"),
    ("The NOUN PREPOSITION PATIENT by AGENT ASIDE.", "ended succeeded mattered backfired"),
    (
        "Officials ASIDE AGENT's NOUN PREPOSITION PATIENT on DAY.",
        "confirmed described welcomed reported",
    ),
)
EVENTS = ("VERB", "NOUN", "ASIDE")


class Happening(NamedTuple):
    """One sort of event, and its wordings."""

    cast: tuple[str, str]  # the keys of TYPES for its agent and its patient
    verbs: list[str]
    nouns: list[str]  # each with its preposition


def synthetic_briefs() -> list[LabelledDocument]:
    """Topics of one to three stories, with a few briefs on each."""
    rows = (line.split(maxsplit=3) for line in read_lines("happenings.txt"))
    happenings = [
        Happening((a, p), verbs.split(","), nouns.split(",")) for a, p, verbs, nouns in rows
    ]
    chance = random.Random(0)
    return [
        brief
        for topic in range(TOPICS)
        for story in range(chance.randint(1, 3))
        for brief in _story(f"drill {topic}", story, happenings, chance)
    ]


def _story(
    topic: str, number: int, happenings: list[Happening], chance: random.Random
) -> Iterator[LabelledDocument]:
    """One event in several wordings, and often something else that the same two did."""
    main = chance.choice(happenings)
    others = [each for each in happenings if each.cast == main.cast and each is not main]
    tellings = [(main, WITH_VERB), (main, WITH_NOUN)]
    tellings += [(main, WITH_VERB + WITH_NOUN)] * chance.randint(0, 1)
    tellings += [(chance.choice(others), WITH_VERB + WITH_NOUN)] * chance.randint(0, 1)
    types = dict(zip(("AGENT", "PATIENT"), main.cast, strict=True))
    words = {slot: invent_name(label, chance) for slot, label in types.items()}
    words["DAY"], story = chance.choice(WEEKDAYS).title(), f"{topic}.{number}"

    for place, (happening, templates) in enumerate(tellings):
        template, asides = chance.choice(templates)
        words["VERB"] = chance.choice(happening.verbs)
        words["NOUN"], words["PREPOSITION"] = chance.choice(happening.nouns).split()
        words["ASIDE"] = chance.choice(asides.split(" "))
        event = happening.verbs[0]
        labels = {"VERB": event, "NOUN": event, "ASIDE": f"{words['ASIDE']} {event}"}
        text, mentions, chains = "", [], []
        for part in re.split(r"([A-Z]{3,})", template):
            start, text = len(text), text + words.get(part, part)
            if part in EVENTS:
                mentions.append(MentionSpan(start, len(text), "event"))
            elif part in types or part == "DAY":
                label = TYPES[types[part]] if part in types else "time"
                mentions.append(MentionSpan(start, len(text), "entity", label))
            else:
                continue
            chains.append(f"{story} {labels.get(part, part)}")
        document = Document(f"{story}.{place}", text, mentions=tuple(mentions))
        yield LabelledDocument(document, tuple(chains), topic, story)
