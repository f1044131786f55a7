"""The public names of `graphcoref.collection.backends`."""

from graphcoref.collection.backends import Backend, DaskBackend, LocalBackend

__all__ = ["Backend", "DaskBackend", "LocalBackend"]
