"""Pictures of the three graphs, of errors and of training. Each function returns a Figure.

A figure shows itself in Jupyter; elsewhere, call its `savefig`.
"""

try:
    import matplotlib  # noqa: F401
except ImportError as error:
    raise ImportError(
        "graphcoref.viz draws with matplotlib, which is not installed. "
        "Install it with: pip install matplotlib"
    ) from error

from graphcoref.viz.candidates import plot_candidates
from graphcoref.viz.chains import plot_chains
from graphcoref.viz.clusters import plot_clusters
from graphcoref.viz.dependencies import plot_dependencies
from graphcoref.viz.training import plot_training

__all__ = ["plot_candidates", "plot_chains", "plot_clusters", "plot_dependencies", "plot_training"]
