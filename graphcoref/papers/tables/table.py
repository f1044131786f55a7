"""A table of our figures beside the published ones, for the terminal and as Markdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import mean, stdev
from typing import Any

from rich import box
from rich import table as rich_table

# Columns that only go into another, whose order is the one to remark on.
DETAILS = ("Precision", "Recall", "MUC", "B³", "CEAF-m", "CEAF-e", "BLANC")


@dataclass(frozen=True)
class Row:
    """One model's figures, in percent."""

    name: str
    runs: Sequence[Sequence[float]]  # for each seed, a figure for each column; none if only cited
    published: Sequence[float | None] = ()

    def cited(self, column: int) -> float | None:
        """The published figure, if there is one."""
        return self.published[column] if self.published else None

    def cells(self, column: int) -> tuple[str, str, str]:
        """Ours (with its standard deviation, if there are several runs), theirs and the gap."""
        values = [run[column] for run in self.runs]
        ours = f"{mean(values):.1f}" if values else ""
        theirs = str(self.cited(column) or "")
        gap = f"{round(float(ours) - float(theirs), 1) + 0:+.1f}" if ours and theirs else ""
        return f"{ours} ± {stdev(values):.1f}" if len(values) > 1 else ours, theirs, gap


@dataclass(frozen=True)
class Table:
    """Rows that were measured under one protocol."""

    title: str
    protocol: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
    draw: Callable[[Any], None] | None = None  # draws the table's plot on a Matplotlib figure

    @property
    def remarks(self) -> str:
        """The note, and our order of the rows wherever it goes against the published one."""
        remarks = [self.note]
        for index, column in enumerate(self.columns):
            theirs = {r.name: cited for r in self.rows if r.runs and (cited := r.cited(index))}
            rows = (row for row in self.rows if row.name in theirs)
            ours = {row.name: round(mean(run[index] for run in row.runs), 1) for row in rows}
            if column not in DETAILS and any(
                theirs[one] > theirs[other] and ours[one] <= ours[other]
                for one, other in permutations(theirs, 2)
            ):
                ranked = sorted(set(ours.values()), reverse=True)
                order = " > ".join(" = ".join(n for n in ours if ours[n] == v) for v in ranked)
                remarks.append(f'The published order does not hold for "{column}". Here: {order}.')
        return "\n\n".join(filter(None, remarks))

    def for_terminal(self) -> rich_table.Table:
        """Ours, the published figure and the difference, one above the other."""
        cited = any(row.published for row in self.rows)
        table = rich_table.Table("", *[""] * cited, box=box.SIMPLE_HEAD, collapse_padding=True)
        for column in self.columns:
            table.add_column(column, justify="right")
        for row in self.rows:
            lines = zip(*map(row.cells, range(len(self.columns))), strict=True)
            name = row.name
            for label, cells in zip(("ours", "published", "difference"), lines, strict=True):
                if any(cells):
                    table.add_row(name, *[label] * cited, *cells, style="" if name else "dim")
                    name = ""
        return table

    def markdown(self) -> str:
        """Each cell reads: ours (published, difference)."""
        lines = [["", *self.columns], ["---", *["--:"] * len(self.columns)]]
        for row in self.rows:
            lines.append([row.name])
            for ours, *cited in map(row.cells, range(len(self.columns))):
                beside = f"({', '.join(filter(None, cited))})" if any(cited) else ""
                lines[-1].append(f"{ours} {beside}".strip())
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        parts = [f"### {self.title}", f"Protocol: {self.protocol}.", grid, self.remarks]
        return "\n\n".join(filter(None, parts)) + "\n"
