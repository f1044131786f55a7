"""Where the work runs: in this process, or on a Dask cluster."""

from graphcoref.collection.backends.base import Backend, LocalBackend
from graphcoref.collection.backends.cluster import DaskBackend

__all__ = ["Backend", "DaskBackend", "LocalBackend"]
