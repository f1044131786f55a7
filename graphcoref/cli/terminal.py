"""The console that every command prints its tables on."""

from rich.console import Console


class Terminal(Console):
    """Standard output. It takes no text for markup."""

    def __init__(self) -> None:
        super().__init__(markup=False, highlight=False, emoji=False)

    def on_broken_pipe(self) -> None:
        """Leaves a closed pipe to `main`; Rich itself would exit with status 1."""
        raise BrokenPipeError
