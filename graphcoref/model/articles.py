"""The network of the first pass: which mentions are names, and what each one refers back to."""

import numpy as np
import torch
from torch import Tensor, nn

from graphcoref import registry
from graphcoref.config import Config, build
from graphcoref.data import KINDS
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.columns.forms import Form, describe_forms
from graphcoref.graphs.candidate.columns.profiles import describe_profiles
from graphcoref.graphs.candidate.columns.words import THIRD_PERSON
from graphcoref.graphs.candidate.graph import candidate_graph
from graphcoref.graphs.candidate.retrieval import Retrieval
from graphcoref.graphs.candidate.scorers.base import edge_labels
from graphcoref.graphs.candidate.stories import Stories
from graphcoref.graphs.cluster.articles import Antecedents, article_steps
from graphcoref.graphs.cluster.clusterers.base import final
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.graph import RELATIONS
from graphcoref.graphs.layers import LayerStack
from graphcoref.graphs.table import MentionTable
from graphcoref.model.linking import Constraints
from graphcoref.model.networks import build_scorer
from graphcoref.threads import in_threads

BATCH_PAIRS = 40_000
# Among a mention's embedded rows: the logit that it is a proper name, and the log probability
# (THIRD_PERSON,) of each pronoun that could stand for it.
NAMED, TAKES = "named", "takes"


class ArticleNetwork(nn.Module):
    """Ranks each mention's candidates with a softmax that includes "none", whose logit is 0."""

    def __init__(self, config: Config, *, input_width: int) -> None:
        super().__init__()
        settings = config.article
        assert settings is not None
        self.kinds = [KINDS.index(kind) for kind in config.kinds]
        chosen = {str(kind): value for kind, value in settings.thresholds.items()}
        self.thresholds = np.array([chosen.get(kind, 0.5) for kind in KINDS])
        self.stack = LayerStack(
            settings, input_width=input_width, relations=len(RELATIONS), where="article"
        )
        self.retrieval: Retrieval = build(
            registry.retrieval,
            settings.retrieval,
            where="article.retrieval",
            settings=config.candidates,
        )
        widths = {"input_width": input_width, "width": self.stack.width}
        self.scorer, self.evidence = build_scorer(
            settings.scorer, settings.evidence, where="article.", **widths
        )
        self.traits = nn.Linear(input_width + self.stack.width, 1 + len(THIRD_PERSON))

    def describe(self, batch: MentionBatch) -> None:
        """Adds the untrained columns that this pass reads to the batch's table."""
        batch.table.columns.update(describe_forms(batch))
        batch.table.columns.update(self.evidence.describe(batch))

    def embed(self, batch: MentionBatch, inputs: Tensor) -> dict[str, Tensor]:
        """The scorer's rows for each mention, with NAMED and TAKES."""
        states = self.stack(batch.graph, inputs)
        traits = batch.span_mean(self.traits(torch.cat([inputs, states], dim=1)))
        own = {NAMED: traits[:, 0].contiguous(), TAKES: traits[:, 1:].log_softmax(dim=1)}
        return self.scorer.embed(batch, inputs, states) | own

    def forward(self, table: MentionTable, embedded: dict[str, Tensor]) -> dict[str, np.ndarray]:
        """For a table of whole articles, the columns of antecedents and of chains' profiles."""
        graph, odds = self._odds(table, embedded)
        pairs = torch.stack(graph.edges(), dim=1)
        probabilities = odds / (1 + dgl.ops.copy_e_sum(graph, odds))[pairs[:, 1]]
        columns = Antecedents(pairs.numpy(), probabilities.numpy()).columns(table)
        columns["named"] = (embedded[NAMED] > 0).numpy() & (table["name"][:, 0] > 0)
        table = table.with_columns(columns)
        chains = final(article_steps(table, self.thresholds, **vars(Constraints()))).graph.labels
        return columns | describe_profiles(table, chains)

    def loss(self, table: MentionTable, embedded: dict[str, Tensor], chains: Tensor) -> Tensor:
        """The negative log probability (mentions,) of all right antecedents, or else of none.

        To that comes the one of the pronouns that the mention's chain really has.
        """
        graph, odds = self._odds(table, embedded)
        right = dgl.ops.copy_e_sum(graph, odds * edge_labels(graph, chains)[0])
        ranking = dgl.ops.copy_e_sum(graph, odds).log1p() - (right + (right == 0)).log()
        used = torch.zeros(len(table), len(THIRD_PERSON)).index_add(0, chains, _pronouns(table))
        shares = nn.functional.normalize(used[chains], p=1, dim=1)
        return ranking - (shares * embedded[TAKES]).sum(dim=1)

    def _odds(self, table: MentionTable, embedded: dict[str, Tensor]) -> tuple[DGLGraph, Tensor]:
        """The candidate graph, and each edge's odds against "none"."""
        pairs, stories = self.retrieval(table, None), Stories(table.terms)
        pairs = pairs[np.isin(table["kind"][pairs[:, 0]], self.kinds)]

        def score(batch: np.ndarray) -> Tensor:
            return self.scorer(self.evidence(batch, table, stories), table, embedded)

        batches = np.array_split(pairs, 1 + len(pairs) // BATCH_PAIRS)
        # Two threads would draw their dropout in no fixed order.
        logits = list(in_threads(score, batches, most=1 if self.training else 2))
        graph = candidate_graph(pairs, len(table))
        # "She" is as much less likely to mean a mention as that mention is to take "she".
        takes = embedded[TAKES].detach().clamp(min=-6)
        agreement = dgl.ops.u_dot_v(graph, takes, _pronouns(table)).flatten()
        return graph, (torch.cat(logits) + agreement).clamp(-40, 40).exp()


def _pronouns(table: MentionTable) -> Tensor:
    """Which of THIRD_PERSON each mention is, if any (mentions, THIRD_PERSON)."""
    groups = table["pronoun"] * (table["form"] == Form.PRONOUN)
    return torch.from_numpy(groups[:, None] == THIRD_PERSON).float()
