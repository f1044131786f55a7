"""A collection that lives on disk and grows."""

from graphcoref.collection.index.index import Addition, Index

__all__ = ["Addition", "Index"]
