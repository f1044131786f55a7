"""A collection that lives on disk and grows."""

from graphcoref.index.collection import Addition, Index

__all__ = ["Addition", "Index"]
