"""A small network that turns a row of comparisons into a logit."""

from torch import Tensor, nn


class HeadPerKind(nn.Module):
    """A perceptron with two hidden layers for each kind: events and entities agree differently."""

    def __init__(self, *, input_width: int, hidden: int, kinds: int) -> None:
        super().__init__()
        self.width = hidden // 2
        self.networks = nn.ModuleList(
            nn.Sequential(
                nn.Linear(input_width, hidden),
                nn.SiLU(),
                nn.Linear(hidden, hidden // 2),
                nn.SiLU(),
                nn.Linear(hidden // 2, 1),
            )
            for _ in range(kinds)
        )

    def zeroed(self) -> "HeadPerKind":
        """Makes every logit zero, until training finds a use for it."""
        for network in self.networks:
            assert isinstance(network, nn.Sequential)
            for parameter in network[-1].parameters():
                nn.init.zeros_(parameter)
        return self

    def forward(self, rows: Tensor, kinds: Tensor) -> Tensor:
        """Maps rows (rows, input_width) of the given kinds (rows,) to logits (rows,)."""
        return self.with_states(rows, kinds)[0]

    def with_states(self, rows: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, and the last hidden layer (rows, hidden / 2) that they are read from."""
        logits, states = rows.new_zeros(len(rows)), rows.new_zeros(len(rows), self.width)
        for kind, network in enumerate(self.networks):
            assert isinstance(network, nn.Sequential)
            chosen = (kinds == kind).nonzero().flatten()
            hidden = network[:-1](rows.index_select(0, chosen))
            logits = logits.index_copy(0, chosen, network[-1](hidden).flatten())
            states = states.index_copy(0, chosen, hidden)
        return logits, states
