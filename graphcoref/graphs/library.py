"""Owns the import of DGL and its quirks. Every other module takes `dgl` from here."""

import os
import sys
import types
import warnings
from importlib.metadata import version

# Without this, the first import prints to stdout and writes to the home folder.
os.environ.setdefault("DGLBACKEND", "pytorch")

# DGL 2, the only one for Python 3.12, imports a sampler that current torch cannot load.
if not version("dgl").startswith("1.") and "dgl" not in sys.modules:
    sys.modules.setdefault("dgl.graphbolt", types.ModuleType("dgl.graphbolt"))

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import dgl
    import dgl.nn
    from dgl import DGLGraph

__all__ = ["DGLGraph", "dgl"]
