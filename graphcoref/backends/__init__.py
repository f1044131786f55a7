"""Where the work runs: in this process, or on a Dask cluster."""

from graphcoref.backends.base import Backend, LocalBackend
from graphcoref.backends.cluster import DaskBackend

__all__ = ["Backend", "DaskBackend", "LocalBackend"]
