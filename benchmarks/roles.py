"""Scores the shipped pipeline's roles: `python benchmarks/roles.py`.

roles.jsonl holds 50 invented sentences in newswire style, written and labelled by a language
model before it saw any output for them. A label is [trigger word, argument's head word, role],
and each labelled word occurs once in its sentence. Arguments are entities, never other events.

A prediction is right if its event mention covers the trigger, its entity mention covers the head
and the role is the same, so a missed mention counts against the roles. `other` is not scored.
"""

import json
import re
from collections import Counter
from pathlib import Path

import graphcoref
from graphcoref.data import Mention, Result

SCORED = ("agent", "patient", "time", "place")


def covers(mention: Mention, word: str, text: str) -> bool:
    """Whether the mention includes the one occurrence of a word."""
    (match,) = re.finditer(rf"\b{re.escape(word)}\b", text)
    return mention.start <= match.start() and match.end() <= mention.end


def count(result: Result, labels: dict[str, list[list[str]]]) -> Counter[tuple[str, str]]:
    """How many triples of each role were labelled, predicted and right; labels go by text."""
    texts = {document.id: document.text for document in result.documents}
    mentions = {mention.id: mention for mention in result.mentions}
    counts = Counter((role, "labelled") for triples in labels.values() for *_, role in triples)
    unmatched = {text: list(triples) for text, triples in labels.items()}
    for argument in result.arguments:
        for event_id, entity_id in argument.evidence:
            event, entity = mentions[event_id], mentions[entity_id]
            text = texts[event.document]
            counts[argument.role, "predicted"] += 1
            for trigger, head, role in unmatched[text]:
                found = covers(event, trigger, text) and covers(entity, head, text)
                if found and role == argument.role:
                    counts[role, "right"] += 1
                    unmatched[text].remove([trigger, head, role])
                    break
    return counts


def report(counts: Counter[tuple[str, str]]) -> None:
    """Prints precision, recall and F1 for each role, then for all of them."""
    print(f"{'role':8} {'labelled':>8} {'precision':>9} {'recall':>6} {'F1':>5}")
    for name, roles in [*((role, [role]) for role in SCORED), ("all", SCORED)]:
        labelled, predicted, right = (
            sum(counts[role, column] for role in roles)
            for column in ("labelled", "predicted", "right")
        )
        precision, recall = 100 * right / max(predicted, 1), 100 * right / labelled
        f1 = 200 * right / (predicted + labelled)
        print(f"{name:8} {labelled:8} {precision:9.1f} {recall:6.1f} {f1:5.1f}")


def main() -> None:
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    labels = {row["text"]: row["roles"] for row in map(json.loads, lines)}
    print(f"{len(labels)} model-labelled sentences, from raw text, with predicted mentions")
    report(count(graphcoref.load().resolve(list(labels)), labels))


if __name__ == "__main__":
    main()
