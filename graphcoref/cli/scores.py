"""Scores and mistakes as tables for the terminal."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.table import Table
from rich.text import Text

from graphcoref.cli.terminal import Terminal

if TYPE_CHECKING:
    from graphcoref.evaluation import Evaluation
    from graphcoref.evaluation.metrics import Score, Scores
    from graphcoref.evaluation.mistakes import Mistakes, Quote

_METRICS = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "pairwise": "Pairwise",
}
PLURALS = {"event": "Events", "entity": "Entities"}


def score_table(scores: "Scores", *, heading: str, detection: "Score | None" = None) -> Table:
    """A row for each metric, in percent."""
    table = Table(heading, box=box.SIMPLE_HEAD)
    for column in ("Recall", "Precision", "F1"):
        table.add_column(column, justify="right")
    rows = {name: getattr(scores, metric) for metric, name in _METRICS.items()}
    if detection is not None:
        rows = {"Mention detection": detection, **rows}
    for name, score in rows.items():
        table.add_row(name, *map(_percent, (score.recall, score.precision, score.f1)))
    table.add_row("CoNLL", "", "", _percent(scores.conll), style="bold")
    return table


def print_scores(scores: "Scores", *, heading: str, detection: "Score | None" = None) -> None:
    """Prints a table with its notes."""
    console = Terminal()
    console.print(score_table(scores, heading=heading, detection=detection))
    for note in scores.notes:
        console.print(f"Note: {note}", soft_wrap=True)


def print_evaluation(evaluation: "Evaluation") -> None:
    """Prints the protocol, then a table for each kind and scope."""
    console = Terminal()
    console.print(f"Model: {evaluation.model}, on {len(evaluation.gold)} documents")
    console.print(f"Protocol: {evaluation.label}", soft_wrap=True)
    for kind, scores in evaluation.scores.items():
        heading = f"{PLURALS[kind]}, {evaluation.protocol}"
        if within := evaluation.within_document.get(kind):
            print_scores(within, heading=f"{heading}, within documents")
            heading += ", across documents"
        print_scores(scores, heading=heading, detection=evaluation.detection.get(kind))
    for note in evaluation.notes:
        console.print(f"Note: {note}", soft_wrap=True)


def print_mistakes(mistakes: Sequence["Mistakes"]) -> None:
    """Prints the count of each cause, then its examples."""
    console = Terminal()
    if not mistakes:
        console.print("No false or missed links.")
        return
    totals: Counter[tuple[str, str]] = Counter()
    for group in mistakes:
        totals[group.kind, group.error] += group.count
    table = Table("Kind", "Error", "Cause", box=box.SIMPLE_HEAD)
    table.add_column("Pairs", justify="right")
    table.add_column("Share", justify="right")
    for group in mistakes:
        share = group.count / totals[group.kind, group.error]
        table.add_row(group.kind, group.error, group.cause, f"{group.count:,}", f"{share:.0%}")
    console.print(table)
    for group in mistakes:
        heading = f"{PLURALS[group.kind]}, {group.error}s: {group.cause}"
        table = Table("Pairs", "Document", heading, box=box.SIMPLE_HEAD)
        for example in group.examples:
            first, second = example.first, example.second
            table.add_row(f"{example.count:,}", _printable(first.document), _marked(first))
            table.add_row("", _printable(second.document), _marked(second), end_section=True)
        console.print(table)


def _marked(quote: "Quote") -> Text:
    mention = (f"[{_printable(quote.text)}]", "bold")
    return Text.assemble(_printable(quote.before), mention, _printable(quote.after))


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def _percent(share: float) -> str:
    return f"{100 * share:.2f}"
