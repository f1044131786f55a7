"""An invented corpus, labelled and parsed by construction. Its scores say nothing about news."""

import itertools
import json
import random
from pathlib import Path
from typing import Any

from graphcoref.files import write_text

# Each token is word/tag/head/relation. A word in capitals is a slot, and so a mention.
SENTENCES = (
    "AGENT/PROPN/1/nsubj VERB/VERB/-1/root PATIENT/PROPN/1/obj on/ADP/4/case DAY/PROPN/1/obl",
    "PATIENT/PROPN/2/nsubj:pass was/AUX/2/aux:pass VERB/VERB/-1/root by/ADP/4/case "
    "AGENT/PROPN/2/obl:agent",
    "The/DET/1/det NOUN/NOUN/4/nsubj of/ADP/3/case PATIENT/PROPN/1/nmod REACTION/VERB/-1/root "
    "TOWN/PROPN/4/obj",
    "In/ADP/1/case TOWN/PROPN/3/obl AGENT/PROPN/3/nsubj STATEMENT/VERB/-1/root the/DET/5/det "
    "NOUN/NOUN/3/obj of/ADP/7/case PATIENT/PROPN/5/nmod",
)
HAPPENINGS = (
    {"VERB": ("bought", "acquired"), "NOUN": ("purchase", "takeover")},
    {"VERB": ("inspected", "audited"), "NOUN": ("inspection", "audit")},
    {"VERB": ("rescued", "saved"), "NOUN": ("rescue", "bailout")},
    {"VERB": ("closed", "shut"), "NOUN": ("closure", "shutdown")},
)
ASIDES = {"REACTION": ("surprised", "stunned"), "STATEMENT": ("announced", "confirmed")}
TYPES = {"AGENT": "organization", "PATIENT": "organization", "TOWN": "place", "DAY": "time"}
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
SYLLABLES = (
    ("Bel", "Cor", "Dun", "Fal", "Gar", "Hol", "Kes", "Lum", "Mar", "Tor", "Vel", "Zan"),
    ("brook", "dex", "field", "gate", "mont", "net", "ridge", "ton", "wick", "worth"),
)


def toy_corpus(*, topics: int = 10, seed: int = 0) -> list[dict[str, Any]]:
    """Records as in labelled JSON Lines: two stories a topic, two short articles a story.

    A topic's stories use the same verbs, so only the participants tell them apart.
    """
    chance, records = random.Random(seed), []
    names = list(map("".join, itertools.product(*SYLLABLES)))
    for topic in range(topics):
        cast = iter(chance.sample(names, 6))
        for letter, day in zip("ab", chance.sample(DAYS, 2), strict=True):
            slots = {**HAPPENINGS[topic % len(HAPPENINGS)], **ASIDES, "DAY": (day,)}
            slots |= {slot: (next(cast),) for slot in ("AGENT", "PATIENT", "TOWN")}
            story = f"toy{topic + 1}{letter}"
            for number in (1, 2):
                labels = {"id": f"{story}-{number}", "topic": story[:-1], "subtopic": story}
                records.append(labels | _article(slots, story, chance))
    return records


def write_toy_corpus(path: str | Path, *, topics: int = 10, seed: int = 0) -> Path:
    """Writes `toy_corpus` as JSON Lines, ready for `graphcoref train --corpus`."""
    records = toy_corpus(topics=topics, seed=seed)
    write_text(path, "".join(json.dumps(record) + "\n" for record in records))
    return Path(path)


def _article(
    slots: dict[str, tuple[str, ...]], story: str, chance: random.Random
) -> dict[str, Any]:
    text, mentions = "", []
    sentences: list[list[list[int]]] = []
    rows: list[tuple[str, str, int, str]] = []
    for template in (chance.choice(SENTENCES[:2]), *chance.sample(SENTENCES[2:], 2)):
        tokens = [token.split("/") for token in template.split()]
        root, first = [token[2] for token in tokens].index("-1"), len(rows)
        sentences.append([])
        for slot, tag, head, relation in [*tokens, [".", "PUNCT", str(root), "punct"]]:
            word = chance.choice(slots.get(slot, (slot,)))
            text += word if not text or word == "." else f" {word}"
            start, end = len(text) - len(word), len(text)
            sentences[-1].append([start, end])
            rows.append((word.lower(), tag, -1 if head == "-1" else first + int(head), relation))
            if slot in slots:
                mentions.append({"start": start, "end": end, **_labels(slot, story)})
    columns = map(list, zip(*rows, strict=True))
    parse = dict(zip(("lemmas", "tags", "heads", "relations"), columns, strict=True))
    return {"text": text, "sentences": sentences, "parse": parse, "mentions": mentions}


def _labels(slot: str, story: str) -> dict[str, str]:
    if slot in TYPES:
        return {"kind": "entity", "type": TYPES[slot], "chain": f"{story} {slot.lower()}"}
    return {"kind": "event", "chain": f"{story} {slot.lower() if slot in ASIDES else 'main'}"}
