"""The shipped models' scorer: a conjoined CNN whose head also weighs arguments and evidence."""

from functools import partial

import torch
from torch import Tensor, nn

from graphcoref.data import KINDS, ROLES
from graphcoref.graphs import DGLGraph, dgl
from graphcoref.graphs.candidate.scorers.base import PairScorer
from graphcoref.graphs.candidate.scorers.conjoined import ConjoinedCNN
from graphcoref.graphs.candidate.scorers.heads import HeadPerKind
from graphcoref.graphs.dependency.batch import MentionBatch
from graphcoref.graphs.dependency.features.whitening import KEPT
from graphcoref.graphs.table import MentionTable
from graphcoref.registry import scorers

CONTEXT = 2  # words on each side of a mention
VIEWS, VIEW_SCALE = ("shallow", "span", "window"), 4.5  # the table has them as unit vectors


@scorers.register("ccnn")
class CCNN(PairScorer):
    """logit = MLP [a ⊙ b ; a + b ; cos of the states of heads and arguments ; evidence]

    a and b are the CNN's embeddings of the two mentions with their neighbouring words. The
    states are the encoder's: with a TreeLSTM, each sums up a whole phrase. `kernels: 0` leaves
    the CNN out. Both would learn the training chains by heart, so training blurs them by `noise`,
    and then also judges a share of the pairs, `hiding`, on their evidence alone.

    With `views`, the CNN's rows are the mention's whitened VIEWS and the state of its head. With
    `difference`, |a − b| takes the place of a + b. With `residual`, the MLP reads only the
    evidence, and a second one, which starts at zero, adds to its logit from all that is learned.
    If that one is `informed`, it also reads the first one's last layer: what two wordings mean
    for a merge depends on whether their articles tell one story. With `shortcut`, a linear map
    of the span's vector is added to the CNN's embedding.
    """

    reads_evidence = True

    def __init__(
        self,
        *,
        input_width: int,
        width: int,
        evidence_width: int,
        kernels: int = 8,
        row_width: int = 32,
        size: int = 4,
        hidden: int = 64,
        noise: float = 0.5,
        hiding: float = 0.4,
        views: bool = False,
        difference: bool = False,
        residual: bool = False,
        informed: bool = False,
        shortcut: bool = False,
    ) -> None:
        super().__init__()
        self.noise, self.hiding, self.views, self.difference = noise, hiding, views, difference
        self.twin = None
        if kernels and views:
            self.rows = nn.Sequential(nn.Dropout(0.3), nn.Linear(KEPT, row_width))
            self.head_row = nn.Linear(width, row_width)
            self.twin = ConjoinedCNN(
                rows=len(VIEWS) + 1, width=row_width, kernels=kernels, size=size, dropout=0
            )
        elif kernels:
            self.rows = nn.Sequential(nn.Linear(input_width, row_width), nn.Dropout(0.3))
            self.twin = ConjoinedCNN(
                rows=3, width=row_width, kernels=kernels, size=size, dropout=0.3
            )
        self.shortcut = None
        if kernels and shortcut:
            self.shortcut = nn.Sequential(nn.Dropout(0.3), nn.Linear(KEPT, size))
        learned, head = (
            1 + len(ROLES) + (2 * size if kernels else 0),
            partial(HeadPerKind, kinds=len(KINDS)),
        )
        self.head = head(input_width=evidence_width + (0 if residual else learned), hidden=hidden)
        self.informed = informed
        learned += self.head.width if informed else 0
        self.residual = head(input_width=learned, hidden=hidden // 2).zeroed() if residual else None

    def embed(self, batch: MentionBatch, inputs: Tensor, states: Tensor) -> dict[str, Tensor]:
        """Unit `states` (mentions, 1 + roles, width), and the CNN's `twin` (mentions, size)."""
        states = self._blur(states, scale=2 * float(states.detach().square().mean().sqrt()))
        own = states.index_select(0, batch.tokens("head")).unsqueeze(1)
        phrases = torch.cat([own, batch.argument_means(states)], dim=1)
        embedded = {"states": nn.functional.normalize(phrases, dim=2, eps=1e-3)}
        if self.twin is not None:
            matrices = self._views(batch, own) if self.views else self._words(batch, inputs)
            twin = self.twin(matrices)
            if self.shortcut is not None:
                twin = twin + self.shortcut(_view(batch, "span"))
            embedded["twin"] = self._blur(twin.tanh(), scale=1)
        return embedded

    def forward(self, graph: DGLGraph, table: MentionTable, embedded: dict[str, Tensor]) -> Tensor:
        """A logit for each edge (edges,)."""
        states = embedded["states"]
        parts = [dgl.ops.u_dot_v(graph, states, states).squeeze(2)]
        if (twin := embedded.get("twin")) is not None:
            parts.append(dgl.ops.u_mul_v(graph, twin, twin))
            if self.difference:
                parts.append(dgl.ops.u_sub_v(graph, twin, twin).abs())
            else:
                parts.append(dgl.ops.u_add_v(graph, twin, twin))
        learned, evidence = torch.cat(parts, dim=1), graph.edata["evidence"]
        heard = torch.ones(len(learned))
        if self.training and self.noise:
            heard = torch.rand(len(learned)) > self.hiding
        kinds = torch.from_numpy(table["kind"])[graph.edges()[0]]
        if self.residual is None:
            return self.head(torch.cat([evidence, learned * heard[:, None]], dim=1), kinds)
        logits, gist = self.head.with_states(evidence, kinds)
        learned = torch.cat([learned, gist], dim=1) if self.informed else learned
        return logits + self.residual(learned, kinds) * heard

    def _words(self, batch: MentionBatch, inputs: Tensor) -> Tensor:
        words, first, last = self.rows(inputs), batch.tokens("first"), batch.tokens("last")
        stretches = [(first - CONTEXT, first - 1), (first, last), (last + 1, last + CONTEXT)]
        return torch.stack([batch.mean_between(words, *ends) for ends in stretches], dim=1)

    def _views(self, batch: MentionBatch, heads: Tensor) -> Tensor:
        views = torch.stack([_view(batch, name) for name in VIEWS], dim=1)
        heads = self.head_row(nn.functional.normalize(heads, dim=2))
        return torch.cat([self.rows(views), heads], dim=1)

    def _blur(self, vectors: Tensor, *, scale: float) -> Tensor:
        return (
            vectors + self.noise * scale * torch.randn_like(vectors) if self.training else vectors
        )


def _view(batch: MentionBatch, name: str) -> Tensor:
    """One of the VIEWS (mentions, KEPT). A small encoder's are padded."""
    vectors = VIEW_SCALE * torch.from_numpy(batch.table[name]).float()
    return nn.functional.pad(vectors, (0, KEPT - vectors.shape[1]))
