"""How sure the model is of each mention's place in its chain."""

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref.graphs.candidate.columns.forms import Form
from graphcoref.graphs.cluster.articles import Antecedents
from graphcoref.graphs.cluster.clusterers import Step
from graphcoref.graphs.cluster.edges import CoreferenceEdges, highest
from graphcoref.graphs.cluster.graph import ClusterGraph

COLUMNS = (
    *("alone", "size", "mean_inside", "best_inside", "worst_inside", "share_scored", "chain_mean"),
    *("best_outside", "total_outside", "best_merge", "kind", "pronoun"),
)
ARTICLE_COLUMNS = (
    *("antecedents_inside", "antecedents_outside", "representative", "named", "speech_pronoun"),
    *("article_size", "article_share", "chain_named", "gendered", "article_mean"),
)


class Calibrator(nn.Module):
    """Predicts the share of its chain's other mentions that a mention really corefers with.

    For a singleton, it predicts the probability that the mention corefers with none.
    """

    def __init__(self, *, two_passes: bool) -> None:
        super().__init__()
        self.columns = (*COLUMNS, *(ARTICLE_COLUMNS if two_passes else ()))
        self.network = nn.Sequential(nn.Linear(len(self.columns), 16), nn.Tanh(), nn.Linear(16, 1))

    def inputs(self, scored: CoreferenceEdges, final: Step) -> Tensor:
        """How the scores of mention pairs bear out the final clusters (mentions, columns)."""
        found = _support(scored, final)
        if len(self.columns) > len(found):
            found |= _article_support(final.graph)
        return torch.from_numpy(np.array([found[name] for name in self.columns], np.float32).T)

    def forward(self, inputs: Tensor) -> Tensor:
        """Maps what `inputs` gives to logits (mentions,)."""
        return self.network(inputs).flatten()


def _support(scored: CoreferenceEdges, final: Step) -> dict[str, np.ndarray]:
    labels, sizes = final.graph.labels, final.graph.sizes
    ends, scores = scored.pairs.ravel(), scored.mean.repeat(2)
    inside = np.equal(*labels[scored.pairs].T).repeat(2)

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(ends, values, minlength=len(labels))

    mean_inside = total(scores * inside) / total(inside).clip(min=1)
    best_merge = highest(final.graph.edges.pairs.ravel(), final.scores.repeat(2), len(sizes))
    return {
        "alone": sizes[labels] == 1,
        "size": np.log(sizes.clip(max=50))[labels] / 2,
        "mean_inside": mean_inside,
        "best_inside": highest(ends, scores * inside, len(labels)),
        "worst_inside": highest(ends, (1 - scores) * inside, len(labels)),
        "share_scored": total(inside) / (sizes[labels] - 1).clip(1, 30).clip(min=total(inside)),
        "chain_mean": (np.bincount(labels, mean_inside, minlength=len(sizes)) / sizes)[labels],
        "best_outside": highest(ends, scores * ~inside, len(labels)),
        "total_outside": np.log1p(total(scores * ~inside)),
        "best_merge": best_merge[labels],
        "kind": final.graph.kinds[labels],
        "pronoun": final.graph.table["pronoun"] > 0,
    }


def _article_support(graph: ClusterGraph) -> dict[str, np.ndarray]:
    table, labels = graph.table, graph.labels
    antecedents = Antecedents.of(table)
    together = np.equal(*labels[antecedents.pairs].T)
    inside, outside = (
        np.bincount(antecedents.pairs[:, 1], antecedents.probabilities * where, len(table))
        for where in (together, ~together)
    )
    _, parts, sizes = np.unique(
        labels * table.document_count + table["document"], return_inverse=True, return_counts=True
    )
    return {
        "antecedents_inside": inside,
        "antecedents_outside": outside,
        "representative": table["representative"],
        "named": table["named"],
        "speech_pronoun": table["form"] == Form.SPEECH_PRONOUN,
        "article_size": np.log(sizes[parts]) / 2,
        "article_share": sizes[parts] / graph.sizes[labels],
        "chain_named": table["chain_name"][:, 0] > 0,
        "gendered": np.abs(table["gender"]),
        "article_mean": (np.bincount(parts, inside) / (sizes - 1).clip(min=1))[parts],
    }
