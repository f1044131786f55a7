"""What is kept of documents once their token states are gone: a row for each mention."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class MentionTable:
    """Mentions, ordered by document and then by position."""

    columns: MutableMapping[str, np.ndarray]  # each (mentions, ...); "document" is a row of `terms`
    arguments: np.ndarray  # (arguments, 3): the event's row, the entity's row, the role
    terms: sparse.csr_array  # (documents, buckets): weighted words, names, dates and numbers

    def __len__(self) -> int:
        return len(self.columns["document"])

    def __getitem__(self, name: str) -> np.ndarray:
        return self.columns[name]

    @property
    def document_count(self) -> int:
        """The number of documents, with or without mentions."""
        return self.terms.shape[0]

    def with_columns(self, columns: Mapping[str, np.ndarray]) -> "MentionTable":
        """The same mentions, with more columns or other ones."""
        return MentionTable({**self.columns, **columns}, self.arguments, self.terms)

    def select(self, rows: np.ndarray, *, copy: bool = True) -> "MentionTable":
        """The given rows, in ascending order. All documents stay.

        Without `copy`, they take no room of their own, and each use of a column gathers it anew.
        """
        chosen = _Rows(self.columns, rows)
        columns = dict(chosen) if copy else ChainMap({}, chosen)  # type: ignore[arg-type]
        new_row = np.full(len(self), -1)
        new_row[rows] = np.arange(len(rows))
        arguments = np.column_stack([new_row[self.arguments[:, :2]], self.arguments[:, 2]])
        return MentionTable(columns, arguments[(arguments >= 0).all(axis=1)], self.terms)

    def select_documents(self, documents: np.ndarray, *, copy: bool = True) -> "MentionTable":
        """The given documents, in ascending order, with their mentions."""
        table = self.select(np.flatnonzero(np.isin(self["document"], documents)), copy=copy)
        table.columns["document"] = np.searchsorted(documents, table["document"])
        return MentionTable(table.columns, table.arguments, self.terms[documents])

    @staticmethod
    def concatenate(tables: Sequence["MentionTable"]) -> "MentionTable":
        """One table for the documents of several."""
        columns = {
            name: np.concatenate([table[name] for table in tables]) for name in tables[0].columns
        }
        lengths = [len(table) for table in tables]
        first_documents = np.cumsum([0, *(table.document_count for table in tables)])
        columns["document"] += np.repeat(first_documents[:-1], lengths)
        arguments = [
            table.arguments + np.array([first, first, 0])
            for table, first in zip(tables, np.cumsum([0, *lengths]), strict=False)
        ]
        terms = sparse.vstack([table.terms for table in tables], format="csr")
        return MentionTable(columns, np.concatenate(arguments), terms)


@dataclass(frozen=True, eq=False)
class _Rows(Mapping[str, np.ndarray]):
    columns: Mapping[str, np.ndarray]
    rows: np.ndarray

    def __getitem__(self, name: str) -> np.ndarray:
        return self.columns[name][self.rows]

    def __contains__(self, name: object) -> bool:
        return name in self.columns  # Mapping's own would gather the column

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self.columns)


def distinct(codes: np.ndarray) -> np.ndarray:
    """The sorted values, each once. `np.unique` hashes them, which is many times slower."""
    codes = np.sort(codes)
    return codes[np.diff(codes, prepend=codes[:1] - 1) > 0]


def ranks(codes: np.ndarray) -> np.ndarray:
    """For each item, how many equal ones come before it."""
    order = codes.argsort(kind="stable")
    ranks = np.empty(len(codes), dtype=int)
    ranks[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return ranks
