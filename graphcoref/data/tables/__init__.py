"""A result as tables, for CSV files, workbooks and pandas."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from graphcoref.data.chains import Chains
from graphcoref.data.lookup import Lookup
from graphcoref.data.tables import neo4j, rows
from graphcoref.errors import ConfigError, suggest

if TYPE_CHECKING:
    import pandas


class Table(NamedTuple):
    """The names of the columns, and what gives the rows."""

    columns: list[str]
    rows: Callable[[Lookup], Iterator[rows.Row]]


TABLES = {
    "stories": Table(rows.STORIES.split(), rows.stories),
    "events": Table(rows.EVENTS.split(), rows.events),
    "entities": Table(rows.ENTITIES.split(), rows.entities),
    "quotes": Table(rows.QUOTES.split(), rows.quotes),
    "mentions": Table(rows.MENTIONS.split(), rows.mentions),
}
NEO4J_TABLES = {
    "nodes": Table(neo4j.NODES.split(), neo4j.nodes),
    "edges": Table(neo4j.EDGES.split(), neo4j.edges),
}
_DAYS = ("date", "first_day", "last_day", "last_date")


def find_table(name: str, among: Mapping[str, Table]) -> Table:
    """The table of that name."""
    if name not in among:
        raise ConfigError(f'unknown table "{name}". {suggest(name, among)}')
    return among[name]


def to_pandas(result: Chains, name: str) -> "pandas.DataFrame":
    """One of `TABLES`, with its days as timestamps and its text unchanged."""
    table = find_table(name, TABLES)
    try:
        import pandas
    except ImportError:
        raise ConfigError('to_pandas needs pandas. Run: pip install "graphcoref[pandas]"') from None
    frame = pandas.DataFrame(list(table.rows(Lookup(result))), columns=table.columns)
    return frame.astype({column: "datetime64[s]" for column in _DAYS if column in frame})
